"""What an edition does to the senses of some headwords, and writing that."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from apps.accounts.models import User
from apps.common import bulk
from apps.common.iterables import batched
from apps.senses.formats.notation import write_patterns
from apps.senses.formats.patterns import PatternRecord
from apps.senses.formats.records import EntryRecord, SenseRecord
from apps.senses.matching import Marks, marks_of, match
from apps.senses.models import Entry, Inventory, Sense
from apps.senses.new_headwords import add_headwords, edition_of, printed_values
from apps.senses.new_rows import ENTRY_COLUMNS, SENSE_COLUMNS, insert_entries, insert_senses
from apps.senses.pattern_services import print_patterns
from apps.senses.services import PRINTED_FIELDS, keep_first_versions, next_number

TEXT_FIELDS = {"labels", "gloss", "examples"}
BATCH = 2000


@dataclass
class Step:
    """Planning it writes nothing, so it serves the preview too."""

    inventory: Inventory
    is_part: bool
    positional_ids: set[str]  # in either edition
    new_headwords: list[EntryRecord] = field(default_factory=list)  # they take no planning
    entries: list[Entry] = field(default_factory=list)  # new or changed
    added: list[Sense] = field(default_factory=list)
    changed: list[tuple[str, Sense]] = field(default_factory=list)  # each with how it read before
    retired: list[Sense] = field(default_factory=list)
    overruled: list[Sense] = field(default_factory=list)  # where a curator's edit is kept
    unpaired: list[Sense] = field(default_factory=list)  # old ones that a new one may continue
    unchanged: int = 0
    has_new_text: bool = False
    _marked: list[Sense] = field(default_factory=list)  # old ones that give up their id
    _parents: list[tuple[Sense, Sense | None]] = field(default_factory=list)
    _patterns: list[tuple[Sense, tuple[PatternRecord, ...]]] = field(default_factory=list)

    def plan_headword(
        self, known: list[Sense], new: list[EntryRecord], entries: dict[tuple[str, str, int], Entry]
    ) -> None:
        old = [sense for sense in known if sense.edition]
        homes = [sense.entry for sense in old]
        pairs = _pairs(old, new, self.positional_ids)
        matched = set(pairs.values())
        left = [sense for place, sense in enumerate(old) if place not in matched]
        # An id names one sense: a part leaves it where it is, and a whole edition takes it over.
        kept_ids = {sense.source_id for sense in left if self.is_part and is_in_print(sense)}
        printed: list[Sense] = []
        for record in new:
            entry = entries.get(identity_of(record)) or Entry(
                inventory=self.inventory,
                part_of_speech=record.part_of_speech,
                homograph=record.homograph,
            )
            partner = record.aspect_partner or entry.aspect_partner
            if (entry.headword, entry.aspect_partner) != (record.headword, partner):
                self.has_new_text |= partner != entry.aspect_partner
                entry.headword, entry.aspect_partner = record.headword, partner
                self.entries.append(entry.index())
            senses: list[Sense] = []
            for order, source in enumerate(record.senses, 1):
                parent = None if source.parent is None else senses[source.parent]
                place = len(printed) + len(senses)
                if source.source_id in kept_ids:
                    source = replace(source, source_id="")
                senses.append(
                    self._plan_sense(
                        old[pairs[place]] if place in pairs else None, entry, source, order, parent
                    )
                )
            printed += senses
        if self.is_part:
            _number_after(left, printed)
        # A curator's merge made its target stand for the other sense too.
        stand_ins = {old[place].survivor.pk for place in matched if old[place].merged_into_id}
        self._plan_left(left, printed, stand_ins)
        moves = {homes[place].pk: old[place].entry for place in sorted(matched, reverse=True)}
        self._plan_additions([sense for sense in known if not sense.edition], moves, printed)

    def _plan_left(self, left: list[Sense], printed: list[Sense], stand_ins: set[int]) -> None:
        """The old senses that the file is not sure to have."""
        added = [sense for sense in printed if not sense.pk]
        given_ids = {sense.source_id for sense in printed} - {""}
        for sense in left:
            was_in_print = is_in_print(sense)
            if sense.source_id in given_ids:
                sense.source_id = ""
                self._marked.append(sense)
            if sense.pk in stand_ins and not self.is_part:
                self.overruled.append(sense)
            elif was_in_print and not self.is_part:
                sense.retired = sense.edition["retired"] = True
                sense.withheld = sense.withheld or not self.inventory.public
                self.retired.append(sense)
            if was_in_print and (added or sense.retired) and not sense.merged_into_id:
                self.unpaired.append(sense)
        for sense in added if left else ():
            sense.pairing = Sense.Pairing.NEW

    def _plan_additions(
        self, additions: list[Sense], moves: dict[int, Entry], printed: list[Sense]
    ) -> None:
        """The team's own senses follow their entry if it is renumbered, and give up taken numbers."""
        for sense in additions:
            before, entry = sense.full_text, moves.get(sense.entry_id, sense.entry)
            beside = [s for s in (*printed, *additions) if s.entry is entry and s is not sense]
            clashes = any(other.number == sense.number for other in beside)
            if clashes:
                _put_last(sense, beside)
            if clashes or entry is not sense.entry:
                sense.entry = entry
                self.changed.append((before, sense))
                self._parents.append((sense, sense.parent))

    def _plan_sense(
        self,
        sense: Sense | None,
        entry: Entry,
        source: SenseRecord,
        order: int,
        parent: Sense | None,
    ) -> Sense:
        values = printed_values(source, order)
        edition = edition_of(values, source)
        if not sense:
            sense = Sense(entry=entry, source_id=source.source_id, edition=edition, **values)
            if source.patterns:
                self._patterns.append((sense, source.patterns))
            self.added.append(sense)
            self.has_new_text = True
            if parent:
                self._parents.append((sense, parent))
            return sense
        has_new_parent = parent and not parent.pk
        is_in_place = sense.entry is entry and sense.source_id == source.source_id
        if sense.edition == edition and is_in_place and not has_new_parent:
            self.unchanged += 1
            return sense
        self.changed.append((sense.full_text, sense))
        renewed = [name for name in PRINTED_FIELDS if values[name] != sense.edition[name]]
        if "retired" in renewed:  # it is back in print
            sense.pairing = ""
        edited = [
            name
            for name in renewed
            if getattr(sense, name) not in (sense.edition[name], values[name])
        ]
        for name in set(renewed) - set(edited):
            setattr(sense, name, values[name])
        is_repatterned = sense.edition.get("patterns") != edition.get("patterns")
        keeps_patterns = is_repatterned and self._plan_patterns(sense, source.patterns)
        if edited or keeps_patterns:
            self.overruled.append(sense)
        has_new_patterns = is_repatterned and bool(source.patterns)
        is_unseen = sense.withheld or has_new_patterns or not TEXT_FIELDS.isdisjoint(renewed)
        sense.withheld = is_unseen and sense.retired
        self.has_new_text |= is_unseen and not sense.retired
        sense.entry, sense.source_id, sense.edition = entry, source.source_id, edition
        self._parents.append((sense, parent))
        return sense

    def _plan_patterns(self, sense: Sense, new: tuple[PatternRecord, ...]) -> bool:
        """Whether a curator's are kept in place of the new ones."""
        stored = sense.patterns.prefetch_related("slots")
        now = write_patterns(pattern.record for pattern in stored)
        if now == write_patterns(new):
            return False
        if now != sense.edition.get("patterns", "") or not all(one.printed for one in stored):
            return True
        self._patterns.append((sense, new))
        return False

    def apply(self, user: User | None) -> None:
        """Write the plan. The caller holds the inventory's lock."""
        Entry.objects.bulk_update(
            [entry for entry in self.entries if entry.pk], ["headword", "aspect_partner"], BATCH
        )
        parents = {id(sense): parent for sense, parent in self._parents}
        self._insert_new(parents)
        add_headwords(self.inventory, self.new_headwords, user)
        for _, sense in self.changed:
            sense.parent = parents[id(sense)]
        touched = list({*(sense for _, sense in self.changed), *self.retired, *self._marked})
        keep_first_versions(touched)
        bulk.update(
            touched,
            [*PRINTED_FIELDS, "entry", "parent", "source_id", "edition", "pairing", "withheld"],
        )
        Sense.history.bulk_history_create(
            touched, BATCH, update=True, default_user=user, default_change_reason="edition"
        )
        print_patterns(self._patterns, user, "edition")
        for senses in batched(sense.pk for sense in self.unpaired):
            Sense.objects.filter(pk__in=senses).update(pairing=Sense.Pairing.OLD)

    def _insert_new(self, parents: dict[int, Sense | None]) -> None:
        entries = [entry for entry in self.entries if not entry.pk]
        rows = list(map(attrgetter(*ENTRY_COLUMNS), entries))
        for entry, pk in zip(entries, insert_entries(self.inventory, rows), strict=True):
            entry.pk = pk
        for sense in self.added:
            sense.entry_id = sense.entry.pk
        _insert([sense for sense in self.added if not parents.get(id(sense))])
        while waiting := [sense for sense in self.added if not sense.pk]:
            for sense in waiting:
                sense.parent = parents[id(sense)]
            _insert([sense for sense in waiting if sense.parent_id])


def _insert(senses: Sequence[Sense]) -> None:
    """Either all have a parent, or none."""
    rows = list(map(attrgetter(*SENSE_COLUMNS), senses))
    parent_ids = [sense.parent_id for sense in senses if sense.parent_id]
    ids = insert_senses(rows, [sense.edition for sense in senses], parent_ids)
    for sense, pk in zip(senses, ids, strict=True):
        sense.pk = pk


def in_order_of_print(senses: list[Sense]) -> list[Sense]:
    """In the order of their edition."""
    printed = filter(is_in_print, senses)
    return sorted(printed, key=lambda sense: (sense.entry.homograph, sense.edition["order"]))


def _pairs(old: list[Sense], new: list[EntryRecord], positional_ids: set[str]) -> dict[int, int]:
    """Each incoming sense's place in `old`. Those in print go first, then those that may return."""
    if not old:
        return {}
    before = _marks_as_printed(old)
    now = [
        marks
        for record in new
        for marks in marks_of(record.senses, [record.homograph] * len(record.senses))
    ]
    places = {sense: place for place, sense in enumerate(old)}
    in_print = [places[sense] for sense in in_order_of_print(old)]
    found = match([before[place] for place in in_print], now, positional_ids)
    pairs = {place: in_print[was] for place, was in found.items()}
    retired = {before[place].text: place for place, s in enumerate(old) if not is_in_print(s)}
    times = Counter(marks.text for marks in before)
    for place, marks in enumerate(now):
        if place not in pairs and marks.text in retired and times[marks.text] == 1:
            pairs[place] = retired.pop(marks.text)
    return pairs


def _marks_as_printed(senses: list[Sense]) -> list[Marks]:
    """As their last edition had them, without curators' edits."""
    places: dict[int | None, int] = {sense.pk: place for place, sense in enumerate(senses)}
    records = [
        SenseRecord(
            sense.source_id,
            sense.edition["number"],
            sense.edition["labels"],
            sense.edition["gloss"],
            sense.edition["examples"].splitlines(),
            places.get(sense.parent_id),
        )
        for sense in senses
    ]
    return marks_of(records, [sense.entry.homograph for sense in senses])


def _number_after(kept: list[Sense], printed: list[Sense]) -> None:
    """A supplement counts from 1, so its senses give way to those whose numbers they have."""
    for sense in printed:
        beside = [other for other in kept if other.entry is sense.entry and not other.retired]
        if any(other.number == sense.number for other in beside):
            beside += [other for other in printed if other.entry is sense.entry]
            _put_last(sense, beside)


def _put_last(sense: Sense, beside: list[Sense]) -> None:
    sense.number = next_number(other.number for other in beside)
    sense.order = 1 + max(other.order for other in beside)


def is_in_print(sense: Sense) -> bool:
    return bool(sense.edition) and not sense.edition["retired"]


def identity_of(record: EntryRecord) -> tuple[str, str, int]:
    return record.spelling, record.part_of_speech, record.homograph
