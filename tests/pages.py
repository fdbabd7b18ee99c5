from lxml import html


def texts(response, selector):
    """The text of each element of a page that an XPath selects."""
    return [
        " ".join(element.text_content().split())
        for element in html.fromstring(response.content.decode()).xpath(selector)
    ]


def of_class(response, name):
    return texts(response, f'//*[contains(concat(" ", @class, " "), " {name} ")]')
