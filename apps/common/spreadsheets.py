"""Tables that open in a Slovene Excel with their letters intact and no cell run as a formula."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_text(cell: object) -> object:
    """Text that a spreadsheet would take for a formula gets an apostrophe in front."""
    if isinstance(cell, str) and (
        cell.startswith(FORMULA_STARTS) or cell.lstrip().startswith(FORMULA_STARTS)
    ):
        return f"'{cell}"
    return cell


def as_typed(cell: str) -> str:
    """Without the apostrophe that `as_text` gave it."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """A byte order mark, semicolons and decimal commas, to be encoded as UTF-8."""
    yield "\ufeff"
    yield from _lines(([_slovene(cell) for cell in row] for row in rows), ";", "\r\n")


def _slovene(cell: object) -> object:
    return f"{cell:.4f}".replace(".", ",") if isinstance(cell, float) else as_text(cell)


def tsv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """For R and pandas, whose defaults it follows: no byte order mark, and quotes only at need."""
    return _lines(([_plain(cell) for cell in row] for row in rows), "\t", "\n")


def _plain(cell: object) -> object:
    return f"{cell:.4f}" if isinstance(cell, float) else as_text(cell)


def _lines(rows: Iterable[Sequence[object]], delimiter: str, end: str) -> Iterator[str]:
    line = StringIO()
    writer = csv.writer(line, delimiter=delimiter, lineterminator=end)
    for row in rows:
        writer.writerow(row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()
