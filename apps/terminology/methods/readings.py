"""The ways to take each sentence of a text for a definition, and how likely each is."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from apps.common.iterables import batched
from apps.terminology.methods.features import describe
from apps.terminology.methods.language import Language
from apps.terminology.methods.parses import Parse
from apps.terminology.methods.patterns import Match
from apps.terminology.methods.ranker import Ranker, benefit_of_doubt

if TYPE_CHECKING:
    from apps.terminology.methods.neural import NeuralRanker

SENTENCES_AT_ONCE = 500

WithMatches = tuple[Parse, Sequence[Match]]


class Reading(NamedTuple):
    margin: float
    match: Match | None


def read(
    parsed: Parse, matches: Sequence[Match], ranker: Ranker, language: Language
) -> list[Reading]:
    """The best first."""
    options: Sequence[Match | None] = matches or [None]
    return _best_first(Reading(ranker.margin(describe(parsed, m, language)), m) for m in options)


def read_text(
    sentences: Iterable[WithMatches],
    ranker: Ranker,
    language: Language,
    neural: "NeuralRanker | None" = None,
) -> Iterator[list[Reading]]:
    """Each sentence's readings, with the benefit of the doubt that the whole text gives it."""
    text: list[list[Reading]] = []
    for batch in batched(sentences, SENTENCES_AT_ONCE):
        found = [(parsed, read(parsed, matches, ranker, language)) for parsed, matches in batch]
        text += _reconsidered(found, neural) if neural else (readings for _, readings in found)
    benefit = benefit_of_doubt([readings[0].margin for readings in text])
    for readings in text:
        yield [Reading(margin + benefit, match) for margin, match in readings]


def _reconsidered(
    found: Sequence[tuple[Parse, list[Reading]]], neural: "NeuralRanker"
) -> Iterator[list[Reading]]:
    """The two rankers count alike: on running text, each alone does worse than their mean."""
    matched = [(parsed, match) for parsed, readings in found for _, match in readings if match]
    opinions = iter(neural.margins(matched))
    for _, readings in found:
        yield _best_first(
            Reading((margin + next(opinions)) / 2 if match else margin, match)
            for margin, match in readings
        )


def _best_first(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda reading: -reading.margin)
