"""A pattern as a lexicographer states it: its slots, and what it notes of them."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from apps.common.errors import UserError, gettext_noop
from apps.corpora.formats.limits import BAD_ROLE, ROLE_CODE
from apps.lexicon.grammar.known_forms import KNOWN_FORMS, PREPOSITIONS

OBLIGATORY, OPTIONAL, TYPICAL = STATUSES = ("obligatory", "optional", "typical")
PASSIVES = ("biti", "se")  # “hiša je zgrajena”, “hiša se gradi”
PATTERN_SLOTS = 30


@dataclass(frozen=True)
class SlotRecord:
    role: str = ""  # empty where a dictionary gives only forms
    forms: tuple[str, ...] = ()
    status: str = ""  # one of STATUSES, or empty if nobody has judged it
    types: tuple[str, ...] = ()  # codes of semantic types
    fillers: tuple[str, ...] = ()

    @property
    def unknown_forms(self) -> tuple[str, ...]:
        """Slots that were marked before forms were checked may have some."""
        return tuple(form for form in self.forms if form not in KNOWN_FORMS)

    def joined(self, other: "SlotRecord") -> "SlotRecord":
        """With the other's forms, types and fillers too."""
        return replace(
            self,
            forms=tuple(dict.fromkeys(self.forms + other.forms)),
            types=tuple(dict.fromkeys(self.types + other.types)),
            fillers=tuple(dict.fromkeys(self.fillers + other.fillers)),
        )

    def check(self, kept_forms: Collection[str] = ()) -> None:
        if not (self.role or self.forms):
            raise UserError(gettext_noop("A slot needs a role or a form."))
        if self.role and not ROLE_CODE.fullmatch(self.role):
            raise UserError(BAD_ROLE, {"role": self.role[:40]})
        for form in self.forms:
            if form not in kept_forms:
                check_form(form)
        if self.status:
            _check_choice(self.status, STATUSES)


@dataclass(frozen=True)
class PatternRecord:
    slots: tuple[SlotRecord, ...] = ()  # in the author's order; two may share a role
    control: str = ""  # the role that is also the subject of the pattern's infinitive
    reciprocity: tuple[str, ...] = ()  # the roles that can act on each other
    passive: tuple[str, ...] = ()  # those of PASSIVES that it forms

    @property
    def forms(self) -> set[str]:
        return {form for slot in self.slots for form in slot.forms}

    @property
    def named_slots(self) -> dict[str, SlotRecord]:
        """By role. A second PAT is "PAT.2", and the first slot with no role is ".1"."""
        named, seen = {}, Counter[str]()
        for slot in self.slots:
            seen[slot.role] += 1
            is_plain = slot.role and seen[slot.role] == 1
            named[slot.role if is_plain else f"{slot.role}.{seen[slot.role]}"] = slot
        return named

    def with_slots(self, slots: Iterable[SlotRecord]) -> "PatternRecord":
        """It keeps the notes on the roles that are still there."""
        slots = tuple(slots)
        roles = {slot.role for slot in slots}
        control = self.control if self.control in roles else ""
        reciprocity = self.reciprocity if roles.issuperset(self.reciprocity) else ()
        return PatternRecord(slots, control, reciprocity, self.passive)

    def check(self, kept_forms: Collection[str] = ()) -> None:
        """`kept_forms` pass though they are not known, as they were stored before."""
        for slot in self.slots:
            slot.check(kept_forms)
        if len(self.slots) > PATTERN_SLOTS:
            raise UserError(gettext_noop("A pattern can have up to 30 slots."))
        roles = {slot.role for slot in self.slots}
        for role in filter(None, (self.control, *self.reciprocity)):
            if role not in roles:
                cause = gettext_noop("The pattern's note names “%(role)s”, but no slot has it.")
                raise UserError(cause, {"role": role[:40]})
        if len(self.reciprocity) == 1:
            raise UserError(gettext_noop("Reciprocity needs two roles, such as ACT and PAT."))
        for passive in self.passive:
            _check_choice(passive, PASSIVES)


def check_form(form: str) -> None:
    if form in KNOWN_FORMS:
        return
    values = {"form": form[:40]}
    preposition, plus, _ = form.partition("+")
    if plus and preposition in PREPOSITIONS:
        cause = gettext_noop("“%(form)s” is not a form. With this preposition there is: %(forms)s.")
        known = ", ".join(f"{preposition}+{case}" for case in PREPOSITIONS[preposition])
        raise UserError(cause, values | {"forms": known})
    cause = gettext_noop(
        "“%(form)s” is not a form. Write a case (1 to 6), a preposition with its case (na+4), "
        "a conjunction (da), or inf, sup, clause, adj1, adj4 or adv."
    )
    raise UserError(cause, values)


def _check_choice(value: str, choices: Collection[str]) -> None:
    if value not in choices:
        cause = gettext_noop("“%(value)s” is not one of: %(choices)s.")
        raise UserError(cause, {"value": value[:40], "choices": ", ".join(choices)})
