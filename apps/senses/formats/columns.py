"""Which column of a table holds what."""

import re
from collections import defaultdict
from dataclasses import dataclass

from apps.common.spreadsheets import as_typed
from apps.lexicon.grammar.headwords import search_key
from apps.senses.formats.records import clean, sense_number
from apps.senses.formats.sheets import Row

# Of two columns for one thing, the one whose name comes first here is read.
COLUMN_NAMES = {
    "headword": "lemma headword iztocnica lema geslo verb glagol word beseda",
    "gloss": "gloss razlaga razlagapomena definition definicija opispomena meaning pomen sense opis",
    "number": """sensenumber senseno stpomena stevilkapomena number stevilka st no n
        zapst zaporednastevilka""",
    "id": "senseid idpomena id",
    "part_of_speech": "pos upos partofspeech besednavrsta vrsta",
    "homograph": "homograph homonym homonim homograf hom",
    "labels": "label labels usage kvalifikator kvalifikatorji oznaka oznake",
    "examples": "example examples zgled zgledi zgledrabe zgledirabe primer primeri primerrabe primerirabe",
    "patterns": """vezljivost valency valenca vezljivostnivzorec vezljivostnivzorci vezava rekcija government
        pattern patterns vzorec vzorci""",
    "aspect_partner": "vidskipar vidskipari vidskipartner aspectpartner aspectpair aspectualpair",
}
COLUMNS = {name: column for column, names in COLUMN_NAMES.items() for name in names.split()}
RANKS = {name: rank for rank, name in enumerate(COLUMNS)}
NEEDED = {"headword", "gloss"}
REPEATABLE = {"labels", "examples", "patterns"}
GLOSS_OR_NUMBER = {"pomen", "sense"}
NUMBER = re.compile(r"\d[\d.]*[a-z]?|[ivx]+")


def _key(cell: str) -> str:
    return re.sub(r"[\W_\d]", "", search_key(clean(cell[:100])))


def named_columns(cells: list[str]) -> set[str]:
    return {COLUMNS[key] for key in map(_key, cells) if key in COLUMNS}


def is_header(cells: list[str]) -> bool:
    return named_columns(cells) >= NEEDED


@dataclass
class Header:
    names: list[str]
    places: dict[str, list[int]]  # of the cells that are read for each column

    def cells(self, row: Row, column: str) -> list[str]:
        places = (place for place in self.places.get(column, ()) if place < len(row.cells))
        return [as_typed(row.cells[place]) for place in places]

    def text(self, row: Row, column: str) -> str:
        return ", ".join(filter(None, map(clean, self.cells(row, column))))

    def unread(self, rows: list[Row]) -> list[int]:
        """The places of the other columns, if they have a name or hold something."""
        read = {place for places in self.places.values() for place in places}
        used = {place for place, name in enumerate(self.names) if name}
        used.update(place for row in rows for place, cell in enumerate(row.cells) if cell.strip())
        return sorted(used - read)


def read_header(cells: list[str], rows: list[Row]) -> Header:
    keys = list(map(_key, cells))
    known = [place for place, key in enumerate(keys) if key in COLUMNS]
    places: dict[str, list[int]] = defaultdict(list)
    for place in sorted(known, key=lambda place: (not _values(rows, place), RANKS[keys[place]])):
        column = COLUMNS[keys[place]]
        if keys[place] in GLOSS_OR_NUMBER and _are_numbers(_values(rows, place)):
            column = "number"
        if column in REPEATABLE or not places[column]:
            places[column] = sorted([*places[column], place])
    return Header(list(map(clean, cells)), dict(places))


def _values(rows: list[Row], place: int) -> list[str]:
    return [cell for row in rows for cell in row.cells[place : place + 1] if cell.strip()]


def _are_numbers(values: list[str]) -> bool:
    """Subsenses may be bare letters, and outnumber the senses."""
    numbers = [sense_number(value) for value in values]
    longer = [number for number in numbers if len(number) > 1 or not number.isalpha()]
    return 2 * sum(bool(NUMBER.fullmatch(number)) for number in longer) > len(longer)
