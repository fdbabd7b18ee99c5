"""Sentences labelled as definitions or not. A weak definition's label is None."""

from io import StringIO
from pathlib import Path

from apps.common.decoding import read_text
from apps.common.errors import FileError, gettext_noop
from apps.common.file_kinds import check_file_kind
from apps.corpora.formats.sources import readable

LABELS = {"yes": True, "weak": None, "no": False}
LABEL_OF_FILE = {"Y.lndoc": True, "N1.lndoc": False}


def read_labelled(path: Path) -> list[tuple[str, bool | None]]:
    """A table of `label` and `sentence`, or Wikipedia's folder, which has a file for each label.

    A sentence with conflicting labels is left out.
    """
    rows: list[tuple[str, bool | None]]
    if path.is_dir():
        rows = [
            (line, label) for name, label in LABEL_OF_FILE.items() for line in _lines(path / name)
        ]
    else:
        header, *lines = _lines(path) or [""]
        if header.split() != ["label", "sentence"]:
            raise FileError(
                str(path), 1, gettext_noop("The columns are not “label” and “sentence”.")
            )
        cells = (line.partition("\t") for line in lines)
        rows = [
            (sentence, LABELS[word.strip()])
            for word, _, sentence in cells
            if word.strip() in LABELS
        ]
    rows = [(" ".join(sentence.split()), label) for sentence, label in rows]
    given = set(rows)
    return [row for row in rows if not {(row[0], True), (row[0], False)} <= given]


def _lines(path: Path) -> list[str]:
    with readable(str(path)):
        check_file_kind(path, str(path), [".tsv"])
        text = read_text(path, str(path))
    return [line for line in StringIO(text, None) if line.strip()]
