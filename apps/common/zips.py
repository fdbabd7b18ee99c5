"""Opening a zip so that its files have the names that they were given."""

from pathlib import Path
from typing import IO
from zipfile import ZipFile


def open_zip(file: Path | IO[bytes]) -> ZipFile:
    """A zip need not name its encoding: macOS writes UTF-8, and a Slovene Windows code page 852."""
    try:
        return ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(file, metadata_encoding="cp852")
