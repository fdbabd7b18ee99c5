"""The site's parser: where it is, and how it gets there at first need."""

import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from django.conf import settings
from filelock import FileLock

from apps.common.errors import FileError, MissingModel, gettext_noop
from apps.common.files import writable
from apps.corpora.analysis.analyser import Analyser
from apps.corpora.formats.sources import readable
from apps.jobs.progress import Progress, ignore_progress


class Release(NamedTuple):
    name: str
    version: str
    url: str
    size: int  # in bytes, roughly
    licence: str
    sha256: str

    @property
    def file(self) -> str:
        return self.url.rpartition("/")[2]


PARSER = Release(
    "sl_core_news_md",
    "3.8.0",
    "https://github.com/explosion/spacy-models/releases/download/"
    "sl_core_news_md-3.8.0/sl_core_news_md-3.8.0-py3-none-any.whl",
    64_000_000,
    "CC BY-SA 4.0",
    "5f1000c8bdc00044f69c25f6be0747778e6377ee13c236821caeb5ed8f9c932e",
)
UNREACHABLE = gettext_noop(
    "The parser could not be downloaded. %(cause)s Fetch %(url)s on another computer, "
    "and put it in the folder %(folder)s."
)


def has_parser() -> bool:
    """Whether text can be analysed with no download."""
    return bool(settings.PARSER) or _pipeline().is_dir() or (_folder() / PARSER.file).is_file()


def pipeline_name() -> str:
    """Without unpacking or loading it."""
    return Analyser(settings.PARSER or str(_pipeline())).name


def site_analyser(progress: Progress = ignore_progress) -> Analyser:
    if settings.PARSER:
        return Analyser(settings.PARSER)
    if not _pipeline().is_dir():
        with _lock():
            if not _pipeline().is_dir():
                _get_parser(progress)
    return Analyser(str(_pipeline()))


def install_parser(wheel: Path) -> None:
    """Take the parser from its published wheel. Any other file raises a FileError."""
    with _lock():
        _unpack(wheel, wheel.name)


def _folder() -> Path:
    """Not among the trained models, so that backups do not carry it."""
    return settings.VALENCY_HOME / "parser"


def _pipeline() -> Path:
    return _folder() / f"{PARSER.name}-{PARSER.version}"


def _lock() -> FileLock:
    with writable(_folder()):
        _folder().mkdir(exist_ok=True)
    return FileLock(_folder() / ".lock")


def _get_parser(progress: Progress) -> None:
    from apps.common.fetching import fetch  # noqa: PLC0415 - slow to import, and needed once

    if (put_there := _folder() / PARSER.file).is_file():
        _unpack(put_there, str(put_there))
        return
    stage = gettext_noop("Downloading the parser")
    with writable(_folder()), TemporaryDirectory(dir=_folder()) as scratch:
        try:
            wheel = fetch(PARSER.url, PARSER.sha256, Path(scratch), lambda s: progress(s, stage))
        except FileError as error:
            values = {"cause": error, "url": PARSER.url, "folder": _folder()}
            raise MissingModel(UNREACHABLE, values) from error
        _unpack(wheel, PARSER.url)


def _unpack(wheel: Path, name: str) -> None:
    """The pipeline appears under its name only once it is whole."""
    with readable(name), wheel.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != PARSER.sha256:
            cause = gettext_noop("This is not the parser's published file, %(url)s.")
            raise FileError(name, None, cause, {"url": PARSER.url})
    if _pipeline().is_dir():
        return
    with writable(_pipeline()), TemporaryDirectory(dir=_folder()) as scratch:
        with ZipFile(wheel) as archive:
            archive.extractall(scratch)
        Path(scratch, PARSER.name, _pipeline().name).rename(_pipeline())
