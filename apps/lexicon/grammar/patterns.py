"""A word's patterns: its uses, added up by the basic forms of their complements."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from apps.lexicon.grammar.animacy import BODY, EITHER, LIKELY_THING, PERSON, THING
from apps.lexicon.grammar.arguments import FIXED, SUBJECT
from apps.lexicon.grammar.complements import ENOUGH, Forms, Governed, form_order, forms_of, in_order
from apps.lexicon.grammar.frames import role_order
from apps.lexicon.grammar.subjects import NONE
from apps.lexicon.grammar.wording import Headword, Part, WordedSlot, as_text, worded

NO_FORMS = "0"  # the name of the pattern that has no complement
THINGS_AMONG_PEOPLE, PEOPLE_AMONG_THINGS = 0.2, 0.1  # that may be overlooked
NEARLY_ALL = 0.8  # of a pattern's uses; any slot may be left out where the context has it
CANDIDATES = 12  # for its example
ODD_FILLER = 3
LACKING_SLOT = 8  # what an example costs that lacks a slot's main form
Example = tuple[int, int]  # an occurrence's penalty and id


@dataclass
class Filling:
    """What some uses have in one slot."""

    roles: Counter[str] = field(default_factory=Counter)
    animacy: Counter[str] = field(default_factory=Counter)
    fillers: Counter[str] = field(default_factory=Counter)
    fixed_words: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Filling") -> None:
        self.roles.update(other.roles)
        self.animacy.update(other.animacy)
        self.fillers.update(other.fillers)
        self.fixed_words.update(other.fixed_words)


@dataclass
class SlotsTally:
    """The uses of a headword that have the same slots."""

    slots: str
    uses: int = 0
    actors: Counter[str] = field(default_factory=Counter)  # by animacy, or NONE
    fillings: dict[str, Filling] = field(default_factory=dict)  # by slot
    examples: list[Example] = field(default_factory=list)  # the best few


@dataclass
class Slot(Filling):
    forms: Counter[str] = field(default_factory=Counter)  # the uses of each basic form
    uses: int = 0
    is_subject: bool = False
    is_optional: bool = False
    by_form: dict[str, "Slot"] = field(default_factory=dict)  # of a complement

    @property
    def alternatives(self) -> list["Slot"]:
        """One for each form, the commonest first."""
        return [self.by_form[form] for form in self.main_forms] if self.by_form else [self]

    @property
    def role(self) -> str:
        """The commonest."""
        if self.is_subject:
            return "PAT" if self.roles["PAT"] > self.roles["ACT"] else "ACT"
        return min(
            self.roles, key=lambda role: (-self.roles[role], role_order(role)), default="PAT"
        )

    @property
    def main_forms(self) -> list[str]:
        return sorted(self.forms, key=lambda form: (-self.forms[form], form))

    @property
    def kind(self) -> str:
        """PERSON, THING or EITHER. Names and pronouns, which do not tell, are people more often."""
        people, bodies = self.animacy[PERSON], self.animacy[BODY]
        things, likely = self.animacy[THING], self.animacy[LIKELY_THING]
        if self.is_subject or "3" in self.forms:
            people += bodies
        if people and things + likely / 2 <= THINGS_AMONG_PEOPLE * people:
            return PERSON
        if not things and likely < ENOUGH:
            return EITHER
        things += likely
        if things > self.animacy[EITHER] + bodies and people <= PEOPLE_AMONG_THINGS * things:
            return THING
        return EITHER

    @property
    def fixed_word(self) -> str:
        """The word of an idiom, if one fills the slot in most uses."""
        for word, uses in self.fixed_words.most_common(1):
            if 2 * uses > self.uses:
                return word
        return ""

    @property
    def worded(self) -> WordedSlot:
        kinds = [alone.kind for alone in self.alternatives]
        return WordedSlot(
            self.role, self.main_forms, self.kind, self.is_optional, self.fixed_word, kinds
        )


class Pattern:
    """The uses of one set of forms or, as an entry shows them, of several."""

    def __init__(
        self,
        headword: Headword,
        tallies: Mapping[Forms, Sequence[SlotsTally]],
        governed: Governed,
        alternatives: Mapping[str, str],
    ) -> None:
        """`alternatives` has, for a form that shares a slot with others, the slot's main form."""
        self.headword, self.tallies = headword, tallies
        self.governed, self.alternatives = governed, alternatives
        self.uses = sum(tally.uses for tally in self.all_tallies)

    @property
    def forms(self) -> Forms:
        """Its commonest set."""
        return next(iter(self.tallies))

    @property
    def name(self) -> str:
        return name_of(self.tallies)

    @property
    def all_tallies(self) -> list[SlotsTally]:
        return [tally for own in self.tallies.values() for tally in own]

    @cached_property
    def has_subject(self) -> bool:
        return 2 * sum(tally.actors[NONE] for tally in self.all_tallies) <= self.uses

    @cached_property
    def subject(self) -> Slot | None:
        if not self.has_subject:
            return None
        subject = Slot(forms=Counter({"1": self.uses}), uses=self.uses, is_subject=True)
        actors: Counter[str] = Counter()
        for tally in self.all_tallies:
            actors.update(tally.actors)
            if SUBJECT in tally.fillings:
                subject.add(tally.fillings[SUBJECT])
        subject.animacy, subject.is_optional = actors, actors[NONE] > (1 - NEARLY_ALL) * self.uses
        return subject

    @cached_property
    def complements(self) -> list[Slot]:
        slots: defaultdict[str, Slot] = defaultdict(Slot)
        for form, alone in self._by_form().items():
            slot = slots[self.slot_name(form)]
            slot.add(alone)
            slot.forms[form], slot.by_form[form] = alone.uses, alone
        for forms, own in self.tallies.items():
            for name in set(map(self.slot_name, forms)):
                slots[name].uses += sum(tally.uses for tally in own)
        for slot in slots.values():
            slot.is_optional = slot.uses < NEARLY_ALL * self.uses
        return sorted(slots.values(), key=lambda slot: form_order(slot.main_forms[0]))

    def _by_form(self) -> dict[str, Slot]:
        slots: defaultdict[str, Slot] = defaultdict(Slot)
        for forms, own in self.tallies.items():
            for form in forms:
                slots[form].uses += sum(tally.uses for tally in own)
                slots[form].forms[form] = slots[form].uses
            for tally in own:
                for name in tally.fillings.keys() & self.governed.keys() & set(tally.slots.split()):
                    slots[self.governed[name]].add(tally.fillings[name])
        return slots

    def name_with(self, form: str) -> str:
        """Of those of its uses that have a form."""
        return name_of(forms for forms in self.tallies if form in forms)

    def slot_name(self, form: str) -> str:
        return self.alternatives.get(form, form)

    @property
    def slots(self) -> list[Slot]:
        return [self.subject, *self.complements] if self.subject else self.complements

    def place_of(self, argument_slot: str) -> int | None:
        """Among `slots`, of an argument of one of its uses."""
        for place, slot in enumerate(self.slots):
            if slot.is_subject:
                if argument_slot == SUBJECT:
                    return place
            elif self.governed.get(argument_slot) in slot.forms:
                return place
        return None

    @cached_property
    def parts(self) -> list[Part]:
        return worded(self.headword, [slot.worded for slot in self.slots])

    @property
    def text(self) -> str:
        return as_text(self.parts)

    @cached_property
    def candidates(self) -> list[Example]:
        """The best first."""
        main = {slot.main_forms[0] for slot in self.complements}
        ranked = [
            (penalty + LACKING_SLOT * len(main.difference(forms)), pk)
            for forms, own in self.tallies.items()
            for tally in own
            for penalty, pk in tally.examples
        ]
        return sorted(ranked)[:CANDIDATES]

    @property
    def examples(self) -> list[int]:
        return [pk for _, pk in self.candidates]

    def oddness(self, arguments: Iterable[tuple[str, str]]) -> int:
        """What an example costs for slots that no typical word fills. Each is a slot and a filler."""
        typical = set()
        for name, filler in arguments:
            place = self.place_of(name.partition(FIXED)[0])
            if place is not None and (not filler or self.slots[place].fillers[filler] > 1):
                typical.add(place)
        return ODD_FILLER * (len(self.slots) - len(typical))


def name_of(patterns: Iterable[Forms]) -> str:
    """For addresses: "3|3 pri+5"."""
    return "|".join(" ".join(forms) or NO_FORMS for forms in patterns)


def read_name(name: str) -> set[Forms]:
    return {in_order(set(forms.split()) - {NO_FORMS}) for forms in name.split("|")}


def plain_patterns(
    headword: Headword, tallies: Iterable[SlotsTally], governed: Governed
) -> list[Pattern]:
    """One for each set of forms, the commonest first."""
    by_forms = defaultdict(list)
    for tally in tallies:
        by_forms[forms_of(tally.slots, governed)].append(tally)
    patterns = [Pattern(headword, {forms: own}, governed, {}) for forms, own in by_forms.items()]
    return sorted(patterns, key=by_frequency)


def by_frequency(pattern: Pattern) -> tuple[int, Forms]:
    return -pattern.uses, pattern.forms
