from django.core.exceptions import BadRequest


def number(text: str | None) -> int:
    if not (text and text.isdecimal() and int(text[:20]) < 2**63):
        raise BadRequest("A number was expected.")
    return int(text)
