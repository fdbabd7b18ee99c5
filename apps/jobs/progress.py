"""How long work reports on itself, whether a command or a job runs it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sys import stderr

# Takes the share done, from 0 to 1, and an untranslated stage. It raises to stop the work.
Progress = Callable[[float, str], None]


def ignore_progress(share: float, stage: str) -> None:
    pass


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    if not stderr.isatty():
        yield ignore_progress
        return
    from rich import console, progress  # noqa: PLC0415 - slow to import, and scripts do not need it

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda share, stage: bar.update(task, completed=share, description=stage)
