"""Raised numbers: a power stays, and a reference to a note or a source is no part of the text."""

import re

NUMBER = re.compile(r"[-−]?[0-9]+")
NUMBERS = re.compile(r"\[?[-−]?[0-9]+([,–-] ?[0-9]+)*\]?")
SUPERSCRIPTS = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻", "[]")
RAISED_NUMBER = "[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
RAISED_NUMBERS = re.compile(rf"{RAISED_NUMBER}(?:[,–⁻] ?{RAISED_NUMBER})*")
BEFORE_A_REFERENCE = re.compile(r"([^\W\d]{3}(?<!sin|cos|tan)|[.,;:!?«»“”\"])$")


def as_raised(text: str) -> str:
    """What is set above the line. Only numbers can be written so."""
    return text.translate(SUPERSCRIPTS) if NUMBERS.fullmatch(text.strip()) else text


def without_references(text: str) -> str:
    """They follow a word or a punctuation mark, and powers a number, a unit or a variable."""

    def kept(found: re.Match[str]) -> str:
        before = text[max(0, found.start() - 3) : found.start()]
        return "" if BEFORE_A_REFERENCE.search(before) else found[0]

    return RAISED_NUMBERS.sub(kept, text)
