from argparse import ArgumentParser
from typing import Any

from apps.commands import SiteCommand
from apps.corpora.services import corpus_named, withdraw
from apps.lexicon.services import purge


class Command(SiteCommand):
    help = "Delete a corpus, such as the demo."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, **options: Any) -> None:
        corpus = corpus_named(options["name"])
        withdraw(corpus)
        purge(corpus.version)
        self.stdout.write(f"Deleted “{corpus.name}”.")
