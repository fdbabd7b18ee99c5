"""Writing a file whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from apps.errors import FileError, gettext_noop


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` if the block ends well."""
    try:
        if path.exists() and not path.is_file():
            raise OSError(errno.EINVAL, "Not a regular file")
        target = path.resolve()
        unfinished = target.with_name(f".{uuid4().hex}.part")
        file = unfinished.open("xb")
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, unfinished)
                yield file
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        cause = gettext_noop("The file cannot be written: %(cause)s.")
        raise FileError(str(path), None, cause, {"cause": error.strerror or error}) from error
