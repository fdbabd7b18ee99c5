"""Taking the steps in turn, from where the last run on the same files stopped."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from apps.common.errors import UserError
from apps.jobs.progress import Progress, stretch
from apps.operations.models import Milestone
from apps.operations.open_data import catalogue, resources
from apps.operations.open_data.holdings import HOLDINGS
from apps.wsd.home import digest, encoder_name

TAKEN = "set-up step"  # starts the name of a step's milestone


def files_in(folder: Path) -> list[Path]:
    """Those that lie where the catalogue's do."""
    places = {folder / source.folder for source in catalogue.DOWNLOADS}
    return sorted(path for place in places for path in place.rglob("*") if path.is_file())


def load(folder: Path, progress: Progress) -> Iterator[str | UserError]:
    """Once one step runs, so do all after it, as they may learn from what it gives."""
    files = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files_in(folder)]
    basis = digest(files, HOLDINGS["parser"].is_there(), encoder_name(), version("valency-site"))
    names = [f"{TAKEN} {step.holding} {basis}" for step in resources.STEPS]
    steps = list(zip(resources.STEPS, names, strict=True))
    while steps and _is_taken(*steps[0]):
        step, _name = steps.pop(0)
        yield f"Done by the last run, from the same files: {HOLDINGS[step.holding].title}."
    Milestone.objects.filter(name__startswith=TAKEN).exclude(
        name__in=names[: len(names) - len(steps)]
    ).delete()
    done, total = 0, sum(step.seconds for step, _name in steps)
    for step, name in steps:
        report = stretch(progress, done / total, (done + step.seconds) / total)
        done += step.seconds
        report(0, step.stage)
        has_failed = False
        try:
            for outcome in step.run(folder, report):
                has_failed |= isinstance(outcome, UserError)
                yield outcome
        except UserError as error:
            has_failed = True
            yield error
        if not has_failed:
            Milestone.objects.create(name=name)


def start_afresh() -> None:
    """Let the next run take every step."""
    Milestone.objects.filter(name__startswith=TAKEN).delete()


def _is_taken(step: resources.Step, milestone: str) -> bool:
    return Milestone.objects.filter(name=milestone).exists() and HOLDINGS[step.holding].is_there()
