"""Which files are read as texts, and how large they may be."""

from apps.common.errors import FileError
from apps.common.files import check_size
from apps.corpora.formats.text_kinds import OTHER_KIND, OTHER_TEXT_SUFFIXES, TEXT_SUFFIXES

MOST_BYTES = 100 * 2**20  # one file
MOST_CHARACTERS = 20_000_000  # one text, and one collection
TAGGED_SUFFIXES = (".xml", ".tei", ".conllu", ".conll", ".gz", ".zip")
SUFFIXES = (*TEXT_SUFFIXES, *TAGGED_SUFFIXES)
OTHER_DOCUMENTS = (*OTHER_TEXT_SUFFIXES, ".xlsx", ".pptx")


def is_readable(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def check_file(name: str, size: int) -> None:
    """Refuse a file by its name and size. One of an unknown kind is tried as plain text."""
    if name.lower().endswith(OTHER_DOCUMENTS):
        raise FileError(name, None, OTHER_KIND)
    check_size(name, size, MOST_BYTES)
