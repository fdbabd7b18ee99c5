"""Turning an empty site into a real one: the parser, the open data and the trained models."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

from apps.common.errors import FileError, UserError, gettext_noop
from apps.common.files import replacing
from apps.corpora import parsing
from apps.jobs.progress import Progress, stretch
from apps.operations.open_data import catalogue, loading
from apps.operations.open_data.downloads import Store

Outcomes = Iterator[str | UserError]  # what is done, and the failures that the work goes on past

PARSER_SHARE, DOWNLOAD_SHARE = 0.05, 0.1  # where each ends on the progress bar
NOT_PUBLISHED = gettext_noop(
    "This is none of the published files, or it is damaged: its checksum matches none of theirs."
)


def store() -> Store:
    return Store(settings.VALENCY_HOME / "downloads", catalogue.DOWNLOADS)


def last_folder() -> Path | None:
    """The folder that the last run read in place of the downloads."""
    name = _note().read_text("utf-8") if _note().exists() else ""
    return Path(name) if name else None


def has_run_since(time: datetime) -> bool:
    return _note().exists() and _note().stat().st_mtime > time.timestamp()


def wanted_addresses() -> list[str]:
    """What the site would download."""
    parser = [] if parsing.has_parser() else [parsing.PARSER.url]
    return parser + ([] if last_folder() else [source.url for source in store().lacking()])


def set_up(
    progress: Progress, folder: Path | None = None, uploaded: Sequence[Path] = ()
) -> Outcomes:
    """With a `folder`, no data is downloaded. A refused upload stops the work before it starts."""
    failures = set()
    with _alone(progress):
        for outcome in _set_up(progress, folder, uploaded):
            if isinstance(outcome, str):
                yield outcome
            elif str(outcome) not in failures:  # several steps may lack the same thing
                failures.add(str(outcome))
                yield outcome
        if not failures:
            loading.start_afresh()


def check_folder(folder: Path) -> None:
    try:
        os.scandir(folder).close()
    except OSError as error:
        cause = gettext_noop("%(folder)s is not a folder that the site can read.")
        raise UserError(cause, {"folder": folder}) from error


def get_parser(progress: Progress) -> Outcomes:
    progress(0, gettext_noop("Getting the parser"))
    try:
        parsing.site_analyser(progress).analyse(["Razčlenjevalnik deluje."])
    except UserError as error:
        if (
            settings.PARSER
        ):  # the steps would count on it, and load a corpus again without its roles
            raise
        yield error
    else:
        yield f"Parser: {settings.PARSER or f'{parsing.PARSER.name}, {parsing.PARSER.licence}'}."


def _set_up(progress: Progress, folder: Path | None, uploaded: Sequence[Path]) -> Outcomes:
    lacking = store().lacking()
    refusals = list(_take(uploaded, progress))
    if store().lacking() != lacking:  # whoever uploads data means it to be used
        folder = None
    if folder:
        check_folder(folder)
    is_laid_out = bool(folder and loading.files_in(folder))
    handed_in = _published_files(folder, is_laid_out) if folder else []
    with replacing(_note()) as note:
        note.write_text(str(folder.resolve()) if folder and is_laid_out else "", "utf-8")
    if refusals:
        yield from refusals
        return
    yield from _take(handed_in, progress)
    yield from get_parser(stretch(progress, 0, PARSER_SHARE))
    if not folder:
        yield from store().download(stretch(progress, PARSER_SHARE, DOWNLOAD_SHARE))
    elif not is_laid_out and store().lacking():
        yield UserError(gettext_noop("%(folder)s lacks some of the files."), {"folder": folder})
    source = last_folder() or store().folder
    if loading.files_in(source):
        yield from loading.load(source, stretch(progress, DOWNLOAD_SHARE, 1))


def _published_files(folder: Path, is_laid_out: bool) -> list[Path]:
    """The files that lie in a folder as they were fetched, among any others."""
    wheels = [path for path in [folder / parsing.PARSER.file] if path.is_file()]
    if is_laid_out:
        return wheels
    data = [path for path in sorted(folder.glob("*")) if path.is_file() and store().recognise(path)]
    if not wheels and not data:
        cause = gettext_noop("%(folder)s holds none of the open data's files.")
        raise UserError(cause, {"folder": folder})
    return wheels + data


def _take(files: Sequence[Path], progress: Progress) -> Iterator[UserError]:
    """Check and keep files that were fetched elsewhere."""
    for file in files:
        progress(0, gettext_noop("Checking the files"))
        try:
            if file.suffix == ".whl":
                parsing.install_parser(file)
            elif source := store().recognise(file):
                store().take(source, file)
            else:
                yield FileError(file.name, None, NOT_PUBLISHED)
        except UserError as error:
            yield error


def _note() -> Path:
    """Each run, whether a job's or a command's, writes its folder here as it starts."""
    return Path(settings.VALENCY_HOME, "set-up.txt")


@contextmanager
def _alone(progress: Progress) -> Iterator[None]:
    """A command and a job, or two jobs, take turns. The one that waits can be cancelled."""
    lock = FileLock(settings.VALENCY_HOME / "set-up.lock", timeout=1)
    while True:
        with suppress(Timeout):
            lock.acquire()
            break
        progress(0, gettext_noop("Waiting for another set-up to end"))
    try:
        yield
    finally:
        lock.release()
