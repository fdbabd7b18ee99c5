"""What every method takes and gives.

A method is prepared once for a word, with a sample of its uses, and then answers for any number of
uses, a batch at a time. So time is linear and memory is bounded however common the word is.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from apps.common.errors import UserError, gettext_noop
from apps.corpora.sentences import Sentence
from apps.senses.formats.patterns import PatternRecord
from apps.senses.wordnet import Wordnet

if TYPE_CHECKING:  # pages import this module, and should not wait for NumPy and scikit-learn
    from apps.wsd.methods.model import Model
    from apps.wsd.methods.spaces import Space

SAMPLE_SIZE = 2000
NO_WORDNET = gettext_noop(
    "sloWNet is not loaded. Get it on the set-up page, or run valency load_resources."
)


class Sense(NamedTuple):
    id: str
    gloss: str
    examples: tuple[str, ...] = ()
    companions: tuple[str, ...] = ()  # the rest of its headword: ("se",) for “bati se”
    patterns: tuple[PatternRecord, ...] = ()  # as a dictionary or an edited entry states them


class Use(NamedTuple):
    sentence: Sentence
    position: int


class Word(NamedTuple):
    lemma: str
    tag: str  # the first letter of its MULTEXT-East tag
    senses: Sequence[Sense] = ()
    labelled: Sequence[tuple[Use, str]] = ()  # with the id of each one's sense


class Answer(NamedTuple):
    label: str  # a sense's id, a synset or a group
    confidence: float
    evidence: bool = True


class NotCovered(UserError):
    """The method has nothing to go on for this word."""


Types = Callable[[str], Mapping[str, float]]  # a noun's semantic types, with their shares


@dataclass
class Resources:
    wordnet: Wordnet | None = None
    glosses: Callable[[str], Sequence[str]] = lambda lemma: ()  # of any word in the inventory
    encoder: "Space | None" = None
    model: "Model | None" = None
    vectors: "Space | None" = None  # the parser's
    types: Types = lambda lemma: {}

    def need_wordnet(self) -> Wordnet:
        if not self.wordnet:
            raise NotCovered(NO_WORDNET)
        return self.wordnet


Answerer = Callable[[Sequence[Use]], list[Answer]]
Method = Callable[[Word, Sequence[Use], Resources], Answerer]


def need_senses(word: Word) -> None:
    if not word.senses:
        raise NotCovered(gettext_noop("The inventory has no senses for it."))


def spread(count: int, most: int) -> list[int]:
    """Up to `most` evenly spaced places among `count`."""
    return [place * count // min(count, most) for place in range(min(count, most))]
