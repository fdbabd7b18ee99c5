"""From a typed or printed word to its lemma; alphabetical order; forgiving search."""

import re
from unicodedata import combining, normalize

from apps.corpora.analysis.spelling import plain

ALPHABET = "abcčćdđefghijklmnopqrsštuvwxyzž"
OTHER_LETTER = "#"
RANKS = {letter: f"{rank}" for rank, letter in enumerate("0123456789" + ALPHABET, 10)}
DICTIONARY_LETTERS = str.maketrans("əł", "el")  # how SSKJ's tonemic spelling writes e and l
CLITICS = ("se", "si")
CLITIC = re.compile(r"\s+\(?(s[ei])\)?$")


def unstressed(word: str) -> str:
    """*napísati* as *napisati*."""
    return plain(word).translate(DICTIONARY_LETTERS)


def spelling(word: str) -> str:
    """*Báti se* as *bati se*: without stress or capitals."""
    return unstressed(word).lower().strip()


def headword_of(lemma: str, part_of_speech: str) -> str:
    """A corpus's lemma as the lexicon lists it. Only adjectives keep a capital: *Prešernov*."""
    if part_of_speech == "V":
        return spelling(lemma)
    return unstressed(lemma).strip()


def lemma_of(word: str, part_of_speech: str = "V") -> str:
    """*Báti (se)* as *bati*: a verb's se or si belongs to a use, and not to its lemma."""
    headword = headword_of(word, part_of_speech)
    if part_of_speech == "V":
        return CLITIC.sub("", headword)
    return headword


def clitic_of(word: str) -> str:
    """The se or si that a word is written with, or ""."""
    written = CLITIC.search(word.lower().strip())
    return written[1] if written else ""


def split_headword(headword: str) -> tuple[str, str]:
    """A verb as it is written, and its se or si."""
    verb, _, clitic = headword.rpartition(" ")
    return (verb, clitic) if verb and clitic in CLITICS else (headword, "")


def search_key(word: str) -> str:
    """*Čákati se* as *cakati*: without case, marks or a clitic."""
    letters = normalize("NFD", spelling(word).replace("đ", "d"))
    bare = "".join(c for c in letters if c.isprintable() and not combining(c))
    return CLITIC.sub("", bare.strip())


def sort_key(word: str) -> str:
    """Digits only, so that every database collation gives Slovene alphabetical order."""
    return "".join(RANKS.get(_plain(letter), "") for letter in unstressed(word).lower())


def initial(word: str) -> str:
    letter = _plain(unstressed(word).lower()[:1])
    return letter if letter and letter in ALPHABET else OTHER_LETTER


def _plain(letter: str) -> str:
    return letter if letter in RANKS else normalize("NFD", letter)[:1]
