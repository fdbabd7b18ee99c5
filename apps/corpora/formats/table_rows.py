"""The rows of a table whose cells make sense only together."""

import re

from apps.corpora.formats.cut_words import CUT_MARK
from apps.corpora.formats.text_kinds import TERM

EXPLANATION = re.compile(r"[^\W\d]\S* \S+ \S")  # of three words or more


def is_of_figures(cells: list[str]) -> bool:
    return sum(not any(map(str.isalpha, cell)) for cell in cells) > len(cells) / 2


def as_one_line(cells: list[str]) -> str:
    """A row of figures, or a term with its explanation as a glossary's line. Of any other, ""."""
    filled = [" ".join(cell.split()) for cell in cells if cell.strip()]
    if is_of_figures(filled):
        return " ".join(filled)
    if (
        len(filled) == 2
        and TERM.fullmatch(filled[0].replace(CUT_MARK, ""))
        and EXPLANATION.match(filled[1])
    ):
        return " – ".join(filled)
    return ""
