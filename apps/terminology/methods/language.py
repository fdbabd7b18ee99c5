"""What the methods know of Slovene beyond the texts that they are given."""

from dataclasses import dataclass, field

from apps.senses.wordnet import Wordnet
from apps.terminology.methods.concepts import Concepts


@dataclass
class Language:
    general: dict[str, int] = field(default_factory=dict)  # lemmas' frequencies in general language
    concepts: Concepts = field(default_factory=lambda: Concepts(Wordnet({}, {})))

    def commonness(self, lemma: str) -> int:
        """A step for each fourfold frequency."""
        return self.general.get(lemma, 0).bit_length() // 2
