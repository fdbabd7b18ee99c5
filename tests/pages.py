from lxml import html


def texts(response, selector):
    """The text of each element of a page that an XPath selects."""
    return [
        " ".join(element.text_content().split())
        for element in html.fromstring(response.content.decode()).xpath(selector)
    ]


def frames_on(response):
    """Each frame's slots, without the names of their forms."""
    page = html.fromstring(response.content.decode())
    for name in page.xpath('//*[@class="slot"]/small'):
        name.drop_tree()
    return [" ".join(one.text_content().split()) for one in page.xpath('//*[@class="slots"]')]


def of_class(response, name):
    return texts(response, f'//*[contains(concat(" ", @class, " "), " {name} ")]')
