from argparse import ArgumentParser
from typing import Any

from apps.terminology.management.extracting import ExtractingCommand
from apps.terminology.methods.extraction import DEFAULT, PAPER, extract_terms
from apps.terminology.methods.terms import distinct


class Command(ExtractingCommand):
    help = "Write the terms of Slovene texts as TSV, the best first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--method", choices=(DEFAULT, PAPER), default=DEFAULT)

    def handle(self, **options: Any) -> None:
        passages = self.read(options)
        terms = distinct(extract_terms(passages, self.resources, options["method"]))
        rows = ((term.form, term.lemmas, term.frequency, term.score) for term in terms)
        self.write(options["output"], ("term", "lemmas", "frequency", "score"), rows)
