"""A frame with all its uses added up, as pages and exports show it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from apps.lexicon.grammar.arguments import CIRCUMSTANCES
from apps.lexicon.grammar.complements import form_order
from apps.lexicon.grammar.frames import Variant, split_frame
from apps.lexicon.grammar.wording import Part, WordedSlot, worded
from apps.lexicon.models import FrameCount, Lemma, Occurrence, Role
from apps.lexicon.tallies import FrameTally

UNEXPRESSED = "0"
FORMS_IN_LABEL = 3
Counts = Iterable[Mapping[str, int]]  # for each role, the uses of each form


def main_forms(forms: Mapping[str, int]) -> list[str]:
    expressed = forms.keys() - {UNEXPRESSED}
    return sorted(expressed, key=lambda form: (-forms[form], form))


def forms_label(forms: Mapping[str, int]) -> str:
    """The forms as VALLEX lists them, most frequent first; "0/1" for an actor that may be left out."""
    expressed = main_forms(forms)
    shown = ",".join(expressed[:FORMS_IN_LABEL])
    if len(expressed) > FORMS_IN_LABEL:
        shown += ",…"
    return f"0/{shown or 1}" if UNEXPRESSED in forms else shown


@dataclass
class SlotSummary:
    role: Role
    forms: Counter[str] = field(default_factory=Counter)
    basic_forms: Counter[str] = field(default_factory=Counter)

    @cached_property
    def label(self) -> str:
        return forms_label(self.forms)

    @property
    def main_form(self) -> str:
        """An actor that is never expressed would be a nominative."""
        return next(iter(main_forms(self.forms)), "1")

    @property
    def worded(self) -> WordedSlot:
        """In its usual basic forms."""
        forms = main_forms(self.basic_forms) or ["1"]
        most = self.basic_forms[forms[0]]
        usual = [form for form in forms[:FORMS_IN_LABEL] if 5 * self.basic_forms[form] >= most]
        return WordedSlot(self.role.code, usual, question=self.role.question)


class Summary:
    def __init__(
        self, lemma: Lemma, key: str, roles: Mapping[str, Role], *, folded: bool = False
    ) -> None:
        self.lemma = lemma
        self.key = key
        self.folded = folded
        self.clitic, codes = split_frame(key)
        self.slots = [SlotSummary(roles.get(code) or Role(code=code)) for code in codes]
        self.uses = 0
        self.variants: Counter[Variant] = Counter()

    def add_count(self, count: FrameCount | FrameTally) -> None:
        self._add(count.variant, count.uses, count.forms, count.basic_forms)

    def add_use(self, use: Occurrence) -> None:
        forms = [{argument.form: 1} for argument in use.arguments]
        self._add(use.variant, 1, forms, [{one.basic_form: 1} for one in use.arguments])

    def _add(self, variant: Variant, uses: int, forms: Counts, basic_forms: Counts) -> None:
        self.uses += uses
        self.variants[variant] += uses
        first = self.first_slot(variant)
        if first:
            self.slots[0].forms[UNEXPRESSED] += uses
        for slot, met, basic in zip(self.slots[first:], forms, basic_forms, strict=True):
            slot.forms.update(basic if self.folded else met)
            slot.basic_forms.update(basic)

    def first_slot(self, variant: Variant) -> int:
        """The slot of a use's first argument, which is the second if folding added an actor."""
        return 1 if self.folded and variant.hides_actor else 0

    @property
    def pattern(self) -> list[Part]:
        """In the active voice, like its basic forms."""
        passives = sum(uses for one, uses in self.variants.items() if one.is_reflexive_passive)
        headword = self.lemma.with_clitic("" if 2 * passives > self.uses else self.clitic)
        slots = [slot.worded for slot in self.slots]
        order = sorted(range(len(slots)), key=lambda place: _word_order(slots[place]))
        shown = [slots[place] for place in order]
        places: list[int | None] = [*order]
        hidden = sum(uses for one, uses in self.variants.items() if one.hides_actor)
        if 2 * hidden > self.uses and not self.folded:
            shown.insert(0, WordedSlot("ACT", ["1"]))
            places.insert(0, len(slots))
        return [
            part if part.slot is None else Part(part.text, places[part.slot])
            for part in worded(headword, shown)
        ]


def _word_order(slot: WordedSlot) -> tuple[object, ...]:
    is_subject = slot.forms[0] == "1" and slot.role in ("ACT", "PAT")
    return not is_subject, slot.role in CIRCUMSTANCES, form_order(slot.forms[0])


def by_frequency(summary: Summary) -> tuple[int, str]:
    return -summary.uses, summary.key
