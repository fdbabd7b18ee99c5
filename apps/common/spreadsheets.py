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
    line = StringIO()
    writer = csv.writer(line, delimiter=";")
    for row in rows:
        writer.writerow(
            [
                f"{cell:.4f}".replace(".", ",") if isinstance(cell, float) else as_text(cell)
                for cell in row
            ]
        )
        yield line.getvalue()
        line.seek(0)
        line.truncate()
