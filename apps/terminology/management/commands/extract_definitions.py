from argparse import ArgumentParser
from typing import Any

from apps.terminology.management.extracting import ExtractingCommand
from apps.terminology.methods import extraction

COLUMNS = ("sentence", "term", "genus", "score", "routes", "source")


class Command(ExtractingCommand):
    help = "Write the candidate definitions of Slovene texts as TSV, the best first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--method", choices=extraction.METHODS, default=extraction.DEFAULT)
        parser.add_argument(
            "--one-per-line",
            action="store_true",
            help="each line is one sentence and gets a row, in order, with is_definition as 0 or 1",
        )

    def handle(self, **options: Any) -> None:
        method, every_line = options["method"], options["one_per_line"]
        passages = self.read(options, one_per_line=every_line)
        terms = extraction.extract_terms(passages, self.resources, method)
        findings = extraction.judge(passages, terms, self.resources, method)
        if every_line:
            rows = ((*_row(finding), int(finding.is_definition)) for finding in findings)
            self.write(options["output"], (*COLUMNS, "is_definition"), rows)
        else:
            self.write(options["output"], COLUMNS, map(_row, extraction.rank_candidates(findings)))


def _row(finding: extraction.Finding) -> tuple[object, ...]:
    passage, routes = finding.passage, ",".join(finding.route_names)
    return passage.text, finding.term, finding.genus, finding.score, routes, passage.source
