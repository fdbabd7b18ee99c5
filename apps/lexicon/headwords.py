"""Slovene spelling: stress marks, alphabetical order and forgiving search."""

import re
from unicodedata import combining, normalize

ALPHABET = "abcčćdđefghijklmnopqrsštuvwxyzž"
OTHER_LETTER = "#"
RANKS = {letter: f"{rank}" for rank, letter in enumerate("0123456789" + ALPHABET, 10)}
# Marks on vowels and on r are stress; those of č, ć, š and ž belong to the letter.
STRESS = re.compile(r"(?<=[aeiour])[\u0300\u0301\u0302\u0304\u030f\u0311\u0323]+", re.IGNORECASE)
DICTIONARY_LETTERS = str.maketrans("əł", "el")  # how SSKJ's tonemic spelling writes e and l
CLITIC = re.compile(r"\s+\(?(s[ei])\)?$")


def unstressed(word: str) -> str:
    """*napísati* as *napisati*."""
    return normalize("NFC", STRESS.sub("", normalize("NFD", word))).translate(DICTIONARY_LETTERS)


def search_key(word: str) -> str:
    """*Čákati se* as *cakati*: without case, marks or a clitic."""
    letters = normalize("NFD", unstressed(word).lower().replace("đ", "d"))
    return CLITIC.sub(
        "", "".join(c for c in letters if c.isprintable() and not combining(c)).strip()
    )


def sort_key(word: str) -> str:
    """Digits only, so that every database collation gives Slovene alphabetical order."""
    return "".join(RANKS.get(_plain(letter), "") for letter in unstressed(word).lower())


def initial(word: str) -> str:
    letter = _plain(unstressed(word).lower()[:1])
    return letter if letter and letter in ALPHABET else OTHER_LETTER


def _plain(letter: str) -> str:
    return letter if letter in RANKS else normalize("NFD", letter)[:1]
