from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from apps.commands import SiteCommand
from apps.corpora.models import Corpus
from apps.corpora.services import corpus_named
from apps.exchange import exports
from apps.jobs.progress import terminal_progress
from apps.senses.models import Inventory


class Command(SiteCommand):
    help = "Write the lexicon: each word's frames, senses and examples."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--format",
            choices=exports.LEXICON_FORMATS,
            help="by default, what the file's name ends in, or else json",
        )
        parser.add_argument("-o", "--output", type=Path, required=True)
        parser.add_argument("--corpus", action="append", help="only this corpus; may be repeated")
        parser.add_argument(
            "--private", action="store_true", help="with the inventories that are not public"
        )

    def handle(self, **options: Any) -> None:
        corpora = list(
            dict.fromkeys(
                map(corpus_named, options["corpus"]) if options["corpus"] else Corpus.objects.all()
            )
        )
        hidden = [] if options["private"] else list(Inventory.objects.filter(public=False))
        inventories = [
            inventory for inventory in Inventory.objects.all() if inventory not in hidden
        ]
        output = Path(options["output"])
        kind = options["format"] or exports.format_of(output, exports.LEXICON_FORMATS)
        with terminal_progress() as progress:
            exports.export(kind, corpora, inventories).save(output, progress)
        for inventory in hidden:
            self.stderr.write(f"“{inventory}” is not public, so it is left out. --private adds it.")
