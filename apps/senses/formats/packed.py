"""A dictionary's entries in little more memory than their text takes."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from apps.common.errors import UserError
from apps.senses.formats.records import EntryRecord, SenseRecord

Family = tuple[str, bool]  # a spelling, and whether it is a verb's


def family_of(entry: EntryRecord) -> Family:
    """Homographs go together, as an edition may number them otherwise."""
    return entry.spelling, entry.part_of_speech == "V"


class PackedEntries(Sequence[EntryRecord]):
    """Each is made anew when it is asked for."""

    def __init__(self) -> None:
        self.families: dict[Family, list[int]] = {}  # the places of each one's entries
        self.has_ids = False
        self._parts: list[str] = []
        self._homographs: list[int] = []
        self._packed: list[bytes] = []

    def add(self, entry: EntryRecord) -> None:
        self.families.setdefault(family_of(entry), []).append(len(self._packed))
        self.has_ids = self.has_ids or any(sense.source_id for sense in entry.senses)
        self._parts.append(entry.part_of_speech)
        self._homographs.append(entry.homograph)
        senses = [tuple(vars(sense).values()) for sense in entry.senses]
        self._packed.append(pickle.dumps((entry.headword, entry.aspect_partner, senses)))

    def number_homographs(self) -> None:
        """Those that only stress or order tells apart. Numbers past 9 only count the entries."""
        if max(self._homographs) > 9:
            self._homographs = [0] * len(self)
        for places in self.families.values():
            taken: set[tuple[str, int]] = set()
            for place in places:
                while (identity := (self._parts[place], self._homographs[place])) in taken:
                    self._homographs[place] = max(2, self._homographs[place] + 1)
                taken.add(identity)

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[one] for one in range(len(self))[place]]
        headword, partner, senses = pickle.loads(self._packed[place])
        records = [SenseRecord(*values) for values in senses]
        part, homograph = self._parts[place], self._homographs[place]
        return EntryRecord(headword, part, homograph, None, records, partner)

    def __iter__(self) -> Iterator[EntryRecord]:
        return map(self.__getitem__, range(len(self)))


@dataclass
class InventoryFile:
    entries: PackedEntries
    unread: list[UserError] = field(default_factory=list)  # what of the file was left out
