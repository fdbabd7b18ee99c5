from argparse import ArgumentParser
from typing import Any

from apps.exports import streams
from apps.exports.management.exporting import ChoosingCommand
from apps.exports.tables import TABLES


class Command(ChoosingCommand):
    help = "Write a table for R or pandas, with a row for each argument or for each pattern."
    formats = {"tsv": (".tsv", ".tab", ".txt")}

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table", choices=TABLES)
        super().add_arguments(parser)

    def handle(self, **options: Any) -> None:
        corpora = self.chosen_corpora(options)
        self.write(streams.export(options["table"], corpora, []), options["output"])
