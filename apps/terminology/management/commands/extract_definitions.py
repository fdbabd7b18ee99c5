from argparse import ArgumentParser
from typing import Any

from apps.jobs.progress import terminal_progress
from apps.terminology.home import site_resources
from apps.terminology.management.extracting import ExtractingCommand
from apps.terminology.methods import extraction
from apps.terminology.methods.routes import best_terms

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
        extraction.require_trained(site_resources(), method)
        passages = self.read(options, one_per_line=every_line)
        terms = best_terms(
            extraction.extract_terms(passages, self.resources, method, with_forms=False)
        )
        with terminal_progress() as progress:
            findings = extraction.judge(passages, terms, self.resources, method, progress=progress)
            if every_line:
                rows = ((*_row(finding), int(finding.is_definition)) for finding in findings)
                self.write(options["output"], (*COLUMNS, "is_definition"), rows)
            else:
                found = map(_row, extraction.candidates(findings))
                self.write(options["output"], COLUMNS, sorted(found, key=lambda row: -row[3]))


def _row(finding: extraction.Finding) -> tuple[str, str, str, float, str, str]:
    passage, routes = finding.passage, ",".join(finding.route_names)
    return passage.text, finding.term, finding.genus, finding.score, routes, passage.source
