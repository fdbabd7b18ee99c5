"""What the writing page's buttons do. A button's value is an action's name and its arguments."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from inspect import signature

from django.core.exceptions import BadRequest

from apps.accounts.models import User
from apps.common.errors import UserError, gettext_noop
from apps.entries import drafting, editing
from apps.entries.forms import EntryForm, number
from apps.entries.queries.evidence import Evidence
from apps.entries.queries.partners import partners_of
from apps.entries.records import EditedSense, EntryContent, Example, Phrase
from apps.senses.formats.notation import read_patterns
from apps.senses.formats.patterns import PatternRecord, SlotRecord

ACTOR, PATIENT = SlotRecord("ACT", ("1",)), SlotRecord("PAT", ("4",))
STEPS = {"up": -1, "down": 1}
CHOOSE_SENSE = gettext_noop("Choose a sense from the list first.")
GONE = gettext_noop("That is no longer on offer: the corpus or the other entry has changed.")


@dataclass
class Desk:
    """An entry's content while a button changes it, and where the author goes on."""

    user: User
    form: EntryForm
    content: EntryContent
    open_id: str
    focus: str = ""  # the id of an element of the page

    def do(self, order: str) -> None:
        """What was typed is saved with every action, and with none."""
        if not order.strip():
            return
        name, *arguments = order.split()
        try:
            action = ACTIONS[name]
            signature(action).bind(self, *arguments)
        except (KeyError, TypeError) as error:
            raise BadRequest("No such action.") from error
        action(self, *arguments)

    def evidence(self) -> Evidence:
        return Evidence(self.content, self.user)

    @property
    def part(self) -> EditedSense | Phrase:
        return self.named(self.open_id)

    @property
    def sense(self) -> EditedSense:
        if not isinstance(part := self.part, EditedSense):
            raise BadRequest("No sense is open.")
        return part

    def named(self, part_id: str) -> EditedSense | Phrase:
        if not (part := self.content.part(part_id)):
            raise BadRequest("No such sense or phrase.")
        return part

    def chosen_sense(self, field: str) -> EditedSense:
        other = self.content.part(self.form.text(field))
        if not isinstance(other, EditedSense) or other.id == self.open_id:
            raise UserError(CHOOSE_SENSE)
        return other

    def put(self, part: EditedSense | Phrase, focus: str) -> None:
        self.content, self.open_id, self.focus = self.content.with_part(part), part.id, focus

    def add_patterns(self, *patterns: PatternRecord) -> None:
        own = self.sense.patterns
        self.put(replace(self.sense, patterns=(*own, *patterns)), f"pattern-{len(own)}")

    def set_slots(self, place: int, slots: tuple[SlotRecord, ...], focus: str) -> None:
        pattern = editing.with_slots(self.sense.patterns[place], slots)
        patterns = editing.replaced(self.sense.patterns, place, pattern)
        self.put(replace(self.sense, patterns=patterns), focus)

    def change_slot(
        self, pattern: str, place: str, change: Callable[[SlotRecord], SlotRecord]
    ) -> None:
        at = _place(pattern, self.sense.patterns)
        slots = self.sense.patterns[at].slots
        own = _place(place, slots)
        changed = editing.replaced(slots, own, change(slots[own]))
        self.set_slots(at, changed, f"pattern-{at}-slot-{own}-fillers")


def _place(text: str, items: tuple[object, ...]) -> int:
    if number(text) >= len(items):
        raise BadRequest("No such place.")
    return int(text)


def _step(direction: str) -> int:
    if direction not in STEPS:
        raise BadRequest("No such direction.")
    return STEPS[direction]


def save(desk: Desk) -> None:
    """Enter presses this button, in whichever field."""
    if desk.form.text("typed_pattern").strip():
        add_pattern(desk)


def open_part(desk: Desk, part_id: str = "") -> None:
    desk.focus = "gloss" if part_id else f"open-{desk.open_id}"
    desk.open_id = part_id


def move_part(desk: Desk, part_id: str, direction: str) -> None:
    desk.content = editing.shift_part(desk.content, desk.named(part_id).id, _step(direction))
    desk.focus = f"{direction}-{part_id}"


def remove_part(desk: Desk, part_id: str) -> None:
    ids = [part.id for part in desk.content.parts]
    following = ids[ids.index(desk.named(part_id).id) + 1 :]
    desk.content = editing.remove_part(desk.content, part_id)
    desk.focus = f"open-{following[0]}" if following else "add-sense"


def add_sense(desk: Desk) -> None:
    desk.put(EditedSense(patterns=drafting.usual_pattern(desk.evidence())), "gloss")


def add_phrase(desk: Desk) -> None:
    desk.put(Phrase(), "phrase-text")


def take_phrase(desk: Desk, *words: str) -> None:
    evidence = desk.evidence()
    for candidate in evidence.phrase_candidates:
        if candidate.wording.split() == list(words):
            desk.content = editing.without_filler(desk.content, candidate.form, candidate.filler)
            return desk.put(drafting.phrase(evidence, candidate), "gloss")
    raise UserError(GONE)


def copy_sense(desk: Desk) -> None:
    if not (chosen := desk.form.text("partner_sense")):
        raise UserError(CHOOSE_SENSE)
    for partner in partners_of(desk.content, desk.user):
        for value, sense in partner.senses.items():
            if value == chosen:
                return desk.put(editing.copy_for_partner(sense), "gloss")
    raise UserError(GONE)


def _leaving(desk: Desk) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The places of the ticked patterns, and of the ticked examples or else of those patterns'."""
    patterns, examples = desk.form.numbers("ticked_patterns"), desk.form.numbers("ticked_examples")
    return patterns, examples or desk.evidence().examples_of(desk.sense, patterns)


def split(desk: Desk) -> None:
    desk.content, new = editing.split(desk.content, desk.sense, *_leaving(desk))
    desk.open_id, desk.focus = new.id, "gloss"


def hand_over(desk: Desk) -> None:
    ticked = _leaving(desk)
    if not any(ticked):
        raise UserError(gettext_noop("Tick the patterns and examples to move first."))
    desk.content = editing.hand_over(desk.content, desk.sense, desk.chosen_sense("other"), *ticked)
    desk.focus = "other"


def merge(desk: Desk) -> None:
    desk.content = editing.merge(desk.content, desk.sense, desk.chosen_sense("other"))
    desk.focus = "gloss"


def add_pattern(desk: Desk) -> None:
    typed = read_patterns(desk.form.text("typed_pattern"), desk.content.headword)
    if not typed:
        typed = [PatternRecord((ACTOR,) if desk.content.part_of_speech == "V" else ())]
    evidence = desk.evidence()
    desk.add_patterns(*(drafting.with_roles(pattern, evidence) for pattern in typed))


def take_pattern(desk: Desk, *name: str) -> None:
    """One of the corpus's, into the open sense or else into a new one."""
    evidence = desk.evidence()
    if not isinstance(desk.content.part(desk.open_id), EditedSense):
        desk.put(EditedSense(), "gloss")
    if not (sense := drafting.with_corpus_pattern(evidence, desk.sense, " ".join(name))):
        raise UserError(GONE)
    desk.put(sense, f"pattern-{len(sense.patterns) - 1}" if sense.gloss else "gloss")


def move_pattern(desk: Desk, place: str, direction: str) -> None:
    patterns = desk.sense.patterns
    at, step = _place(place, patterns), _step(direction)
    moved = replace(desk.sense, patterns=editing.shifted(patterns, at, step))
    desk.put(moved, f"pattern-{at + step}")


def remove_pattern(desk: Desk, place: str) -> None:
    patterns = editing.without(desk.sense.patterns, [number(place)])
    desk.put(replace(desk.sense, patterns=patterns), "typed-pattern")


def add_slot(desk: Desk, pattern: str) -> None:
    at = _place(pattern, desk.sense.patterns)
    slots = desk.sense.patterns[at].slots
    desk.set_slots(at, (*slots, PATIENT), f"pattern-{at}-slot-{len(slots)}-role")


def move_slot(desk: Desk, pattern: str, place: str, direction: str) -> None:
    at = _place(pattern, desk.sense.patterns)
    slots = desk.sense.patterns[at].slots
    own, step = _place(place, slots), _step(direction)
    focus = f"pattern-{at}-slot-{own + step}-role"
    desk.set_slots(at, editing.shifted(slots, own, step), focus)


def remove_slot(desk: Desk, pattern: str, place: str) -> None:
    at = _place(pattern, desk.sense.patterns)
    slots = editing.without(desk.sense.patterns[at].slots, [number(place)])
    desk.set_slots(at, slots, f"add-slot-{at}")


def take_types(desk: Desk, pattern: str, place: str, *codes: str) -> None:
    desk.change_slot(pattern, place, lambda slot: replace(slot, types=(*slot.types, *codes)))


def take_filler(desk: Desk, pattern: str, place: str, word: str) -> None:
    desk.change_slot(pattern, place, lambda slot: replace(slot, fillers=(*slot.fillers, word)))


def star(desk: Desk, key: str, place: str) -> None:
    """`place` is the sentence's among those on offer. The next one moves up into it."""
    examples = (*desk.part.examples, Example("", use=number(key)))
    desk.put(replace(desk.part, examples=examples), f"star-{number(place)}")


def add_example(desk: Desk) -> None:
    examples = desk.part.examples
    desk.put(replace(desk.part, examples=(*examples, Example(""))), f"example-{len(examples)}-text")


def move_example(desk: Desk, place: str, direction: str) -> None:
    examples = desk.part.examples
    at, step = _place(place, examples), _step(direction)
    moved = replace(desk.part, examples=editing.shifted(examples, at, step))
    desk.put(moved, f"example-{at + step}-text")


def remove_example(desk: Desk, place: str) -> None:
    examples = editing.without(desk.part.examples, [number(place)])
    desk.put(replace(desk.part, examples=examples), "add-example")


def find(desk: Desk) -> None:
    desk.focus = "find"


ACTIONS: dict[str, Callable[..., None]] = {
    action.__name__: action
    for action in (
        save, open_part, move_part, remove_part, add_sense, add_phrase, take_phrase, copy_sense,
        split, hand_over, merge, add_pattern, take_pattern, move_pattern, remove_pattern,
        add_slot, move_slot, remove_slot, take_types, take_filler,
        star, add_example, move_example, remove_example, find,
    )
}  # fmt: skip
