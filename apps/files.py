import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from apps.errors import FileError, gettext_noop

# What no text holds; then č, š and ž of damaged UTF-8, and še and že of ISO 8859-2.
GARBLED = re.compile(r"\0|ÄŤ|Ĺˇ|Ĺľ|\b[ąľ]e\b")


@contextmanager
def replacing(target: Path, *, private: bool = False) -> Iterator[Path]:
    """A file to write, which takes the target's place only if all goes well."""
    if target.exists() and not target.is_file() and not target.is_dir():  # such as /dev/stdout
        yield target
        return
    real = target.resolve()  # a link stays a link
    unfinished = real.with_name(f".{target.name}.{uuid4().hex[:8]}")
    try:
        unfinished.touch(0o600 if private else 0o666)
        if real.is_file() and not private:
            shutil.copymode(real, unfinished)
        yield unfinished
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        unfinished.replace(real)
    except OSError as error:
        cause = gettext_noop("The file cannot be written: %(cause)s.")
        raise FileError(str(target), None, cause, {"cause": error.strerror}) from error
    finally:
        with suppress(OSError):
            unfinished.unlink()


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        cause = gettext_noop("The file is over the limit of %(limit)s MiB. Split it.")
        raise FileError(name, None, cause, {"limit": limit // 2**20})


def read_text(path: Path, name: str) -> str:
    """In UTF-8, in UTF-16 with its mark, or in Windows-1250, as a Slovene Windows saves it."""
    from bs4.dammit import UnicodeDammit  # noqa: PLC0415 - slow to import

    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1250"]).unicode_markup or ""
    if garbled := GARBLED.search(text):
        line = text.count("\n", 0, garbled.start()) + 1
        raise FileError(name, line, gettext_noop("The text is not in UTF-8. Save it as UTF-8."))
    return text
