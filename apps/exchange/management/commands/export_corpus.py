from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from apps.commands import SiteCommand
from apps.corpora.services import corpus_named
from apps.exchange import exports
from apps.jobs.progress import terminal_progress
from apps.senses.models import Inventory
from apps.senses.services import inventory_named


class Command(SiteCommand):
    help = "Write a corpus with its roles and the ids of its accepted senses."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--format",
            choices=exports.CORPUS_FORMATS,
            help="by default, what the file's name ends in, or else conllu",
        )
        parser.add_argument("-o", "--output", type=Path, required=True)
        parser.add_argument(
            "--inventory",
            help="whose senses to write; by default, the first that has one for a use",
        )

    def handle(self, **options: Any) -> None:
        inventories = (
            [inventory_named(options["inventory"])]
            if options["inventory"]
            else list(Inventory.objects.all())
        )
        corpora, unmixed = [corpus_named(options["name"])], bool(options["inventory"])
        output = Path(options["output"])
        kind = options["format"] or exports.format_of(output, exports.CORPUS_FORMATS)
        with terminal_progress() as progress:
            made = exports.export(kind, corpora, inventories, unmixed=unmixed)
            made.save(output, progress)
