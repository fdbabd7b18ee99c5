from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from apps.commands import SiteCommand
from apps.exchange.backup import back_up
from apps.jobs.progress import terminal_progress


class Command(SiteCommand):
    help = "Write the whole site to one file. People can keep working meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, **options: Any) -> None:
        with terminal_progress() as progress:
            back_up(Path(options["file"]), progress)
        self.stdout.write(
            f"Wrote {options['file']}. It holds password hashes and private inventories."
        )
