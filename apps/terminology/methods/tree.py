"""The paper's classifier: a decision tree on the most frequent lemmas and tags."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from apps.corpora.tags import read_tag
from apps.terminology.methods.parses import Parse


class Variant(NamedTuple):
    reduced: bool  # tags without gender, number and the like
    binary: bool

    def __str__(self) -> str:
        return (
            f"{'reduced' if self.reduced else 'full'} tags, {'binary' if self.binary else 'counts'}"
        )


VARIANTS = [Variant(reduced, binary) for reduced in (True, False) for binary in (False, True)]
BEST_ON_TEXTS = Variant(reduced=True, binary=False)  # in the paper's second table


@cache
def _attribute(code: str, reduced: bool) -> str:
    if not reduced:
        return f"#{code}"
    tag = read_tag(code)
    return f"#{tag.kind}{tag.verb_form}" if tag.is_verb else f"#{tag.part_of_speech}{tag.case}"


def attributes(parsed: Parse, variant: Variant) -> dict[str, int]:
    found = parsed.lemmas + [_attribute(tag, variant.reduced) for tag in parsed.sentence.tags]
    return dict.fromkeys(found, 1) if variant.binary else Counter(found)


@dataclass
class Tree:
    variant: Variant
    # An attribute, the most of it that leads left, the two children (-1 in a leaf), and the
    # share of definitions.
    nodes: list[tuple[str, float, int, int, float]]

    def score(self, parsed: Parse) -> float:
        counts = attributes(parsed, self.variant)
        attribute, limit, left, right, share = self.nodes[0]
        while left >= 0:
            child = left if counts.get(attribute, 0) <= limit else right
            attribute, limit, left, right, share = self.nodes[child]
        return share
