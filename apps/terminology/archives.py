"""A zip of texts, taken apart by the corpus import's own reader and within its limits."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from django.core.files import File
from django.core.files.base import ContentFile

from apps.common.errors import FileError, UserError, gettext_noop
from apps.corpora.formats.sources import Source, Sources
from apps.corpora.formats.text_kinds import OTHER_KIND
from apps.terminology.formats import limits

Warn = Callable[[UserError], None]
MOST_NAMED = 10


def unpacked(files: Iterable[File], warn: Warn) -> Iterator[File]:
    """A zip's texts come one by one. A tagged corpus stays packed, as its files may include others."""
    for file in files:
        name = PurePath(file.name or "").name
        limits.check_file(name, file.size)
        if name.lower().endswith(".zip"):
            yield from _members(file, name, warn)
        else:
            yield file


def _members(file: File, name: str, warn: Warn) -> Iterator[File]:
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        with path.open("wb") as copy:
            copy.writelines(file.chunks())
        sources = Sources([(path, PurePath(name))])
        failures, taken = list(sources.unreadable), 0
        if sources.texts:
            for source in [*sources.texts, *sources.files]:
                try:
                    yield _member(source)
                    taken += 1
                except FileError as error:
                    failures.append(error)
        elif sources.files:
            file.seek(0)
            yield file
            taken += 1
    if not taken:
        raise (
            failures[0]
            if failures
            else FileError(name, None, gettext_noop("The zip holds no texts."))
        )
    for failure in failures[:MOST_NAMED]:
        warn(failure)
    if left_out := [*(failure.file for failure in failures[MOST_NAMED:]), *sources.skipped]:
        cause = gettext_noop("Files that are left out (%(count)s): %(names)s.")
        names = ", ".join([*left_out[:MOST_NAMED], "…"] if left_out[MOST_NAMED:] else left_out)
        warn(UserError(cause, {"count": len(left_out), "names": names}))


def _member(source: Source) -> File:
    name = source.name[: len(source.name) - len(source.packing)]
    if not limits.is_readable(name):
        raise FileError(source.name, None, OTHER_KIND)
    limits.check_file(source.name, source.size)
    content = bytearray()
    for block, _position in source.blocks():
        content += block
        limits.check_file(source.name, len(content))
    return ContentFile(bytes(content), name)
