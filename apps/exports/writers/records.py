"""What an export holds. The JSON export is these records as they are."""

from dataclasses import dataclass, field


@dataclass
class Source:
    name: str
    kind: str  # "corpus" or "inventory"
    licence: str
    credit: str
    labels: str  # "gold", "automatic" or "model"
    labeller_f1: float | None = None
    automatic_layers: list[str] = field(default_factory=list)  # of "tags" and "trees"

    def __str__(self) -> str:
        labels = f"{self.labels} labels" if self.labels not in ("", "gold") else ""
        score = f"F1 {self.labeller_f1}" if self.labeller_f1 else ""
        layers = f"automatic {' and '.join(self.automatic_layers)}" if self.automatic_layers else ""
        facts = [f"{self.name} ({self.kind})", layers, labels, score, self.licence, self.credit]
        return " ".join(", ".join(filter(None, facts)).split())


@dataclass
class Span:
    role: str
    start: int  # in code points
    end: int


@dataclass
class Document:
    """What its corpus does not say of it is ""."""

    id: str
    title: str
    author: str
    date: str  # as the corpus has it
    genre: str


@dataclass
class Example:
    text: str
    corpus: str
    sentence_id: str
    predicate: Span
    arguments: list[Span]
    document: Document


@dataclass
class RoleForms:
    role: str
    forms: dict[str, int]


@dataclass
class Frame:
    frame: str  # "" for the uses of a sense that have no roles
    pattern: str
    uses: int
    slots: list[RoleForms]
    examples: list[Example] = field(default_factory=list)

    @property
    def government(self) -> str:
        """ "ACT:1 PAT:4,da"."""
        return " ".join(f"{slot.role}:{','.join(slot.forms)}" for slot in self.slots)


@dataclass
class CountedSlot:
    role: str
    forms: dict[str, int]  # basic ones
    uses: int
    subject: bool
    optional: bool
    animacy: str  # "person", "thing" or "either"


@dataclass
class CountedPattern:
    """As the corpora give it, with its alternatives and optional slots."""

    pattern: str
    forms: str  # its commonest set, without the subject: "3 da"
    uses: int
    slots: list[CountedSlot]
    examples: list[Example] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.pattern} [{self.forms or 0}] {self.uses}"


@dataclass
class Sense:
    id: str
    parent: str
    inventory: str
    headword: str
    number: str
    labels: str
    gloss: str
    examples: list[str]
    curated_slots: list[dict[str, str]]
    uses: int
    frames: list[Frame]
    patterns: list[CountedPattern] = field(default_factory=list)
    curated_patterns: str = ""  # a dictionary's or a curator's, in the notation that imports read


@dataclass
class Entry:
    headword: str  # with its se or si
    lemma: str
    part_of_speech: str  # "V" or "A"
    aspect: str
    uses: int
    uses_with_roles: int
    frames: list[Frame] = field(default_factory=list)
    patterns: list[CountedPattern] = field(default_factory=list)
    senses: list[Sense] = field(default_factory=list)

    @property
    def word_class(self) -> str:
        return "verb" if self.part_of_speech == "V" else "adjective"

    def parent_places(self) -> list[int | None]:
        """For each sense, the place of the one that it is a subsense of."""
        places = {(sense.inventory, sense.id): place for place, sense in enumerate(self.senses)}
        return [places.get((sense.inventory, sense.parent)) for sense in self.senses]
