"""How long work reports on itself, whether a command or a job runs it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from sys import stderr
from time import monotonic

# Takes the share done, from 0 to 1, and an untranslated stage. It raises to stop the work.
Progress = Callable[[float, str], None]
SECONDS_TO_TELL = 3


def ignore_progress(share: float, stage: str) -> None:
    pass


def stretch(progress: Progress, start: float, end: float) -> Progress:
    """A stretch of a progress bar, which stands still while its work counts from nothing again."""
    furthest = 0.0

    def report(share: float, stage: str) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        progress(start + (end - start) * furthest, stage)

    return report


class Estimate:
    """The time that is left, at the pace of the present stage."""

    def __init__(self) -> None:
        self.stage = ""
        self.opening: float | None = None  # the share at which the stage began
        self.start: tuple[float, float] | None = None  # the time and share of its first step

    def seconds_left(self, share: float, stage: str) -> float | None:
        """The wait for a first step does not count: a model may be loading, or old work be found."""
        if stage != self.stage or self.opening is None:
            self.stage, self.opening, self.start = stage, share, None
        if not self.start:
            if share > self.opening:
                self.start = monotonic(), share
            return None
        seconds, done = monotonic() - self.start[0], share - self.start[1]
        if seconds < SECONDS_TO_TELL or done <= 0:
            return None
        return max(0.0, 1 - share) * seconds / done


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    if not stderr.isatty():
        yield ignore_progress
        return
    from rich import console, progress  # noqa: PLC0415 - slow to import, and scripts do not need it

    columns = (
        "{task.description}",
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        "{task.fields[left]}",
    )
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task, estimate = bar.add_task("", total=1, left=""), Estimate()

        def show(share: float, stage: str) -> None:
            seconds = estimate.seconds_left(share, stage)
            left = "" if seconds is None else f"{timedelta(seconds=round(seconds))} left"
            bar.update(task, completed=share, description=stage, left=left)

        yield show
