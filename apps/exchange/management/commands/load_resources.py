from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from apps.commands import SiteCommand
from apps.errors import UserError
from apps.exchange import catalogue, resources
from apps.exchange.downloads import download
from apps.jobs.progress import terminal_progress


class Command(SiteCommand):
    help = "Download and load the open corpora, senses and wordnet, and train the site's models."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--from", dest="folder", type=Path, help="load from this folder, and download nothing"
        )

    def handle(self, **options: Any) -> None:
        folder = Path(options["folder"] or settings.VALENCY_HOME / "downloads")
        if options["folder"] and not folder.is_dir():
            raise CommandError(f"{folder} is not a folder.")
        with terminal_progress() as progress:
            failures = (
                []
                if options["folder"]
                else download(catalogue.DOWNLOADS, folder, self._say, progress)
            )
            for outcome in resources.load(folder, progress):
                if isinstance(outcome, UserError):
                    failures.append(str(outcome))
                else:
                    self._say(outcome)
        if failures:
            raise CommandError(
                "\n- ".join(["The rest is loaded. Run this again to retry what failed:", *failures])
            )

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
