import json
from argparse import ArgumentParser
from typing import Any

from apps.common.commands import SiteCommand
from apps.corpora.services import corpus_named
from apps.jobs.progress import terminal_progress
from apps.senses.services import inventory_named
from apps.wsd import reports, training


class Command(SiteCommand):
    help = "Score every method, beside trivial baselines, on the accepted senses of a corpus."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="NAME")
        parser.add_argument("--inventory", metavar="NAME", help="(the one with most labels)")
        parser.add_argument("--json", action="store_true")

    def handle(self, **options: Any) -> None:
        corpus = corpus_named(options["corpus"])
        inventory = inventory_named(options["inventory"]) if options["inventory"] else None
        with terminal_progress() as progress:
            report = training.evaluate(corpus, inventory, progress).report
        if options["json"]:
            self.stdout.write(json.dumps(report, ensure_ascii=False, indent=2))
            return
        self.stdout.write(
            "Accuracy: {uses:,} uses of {verbs:,} verbs. Clustering: {clustered_uses:,} uses of "
            "{clustered_verbs:,} verbs. Word vectors: {vectors}. Encoder: {encoder}. "
            "95% intervals.\n"
            "Accepted suggestions left out: {left_out:,}.\n\n".format(**report)
        )
        self._row("method", *map(str, reports.METRICS.values()), "coverage", "evidence")
        for row in reports.rows(report):
            cells = [
                "{value:.3f} ({low:.2f}–{high:.2f})".format(**e) if e else "–"
                for e in row.estimates
            ]
            shares = (f"{row.figures[name]:.2f}" for name in ("coverage", "evidence"))
            self._row(row.title, *cells, *shares)
        self.stdout.write("")
        for row in reports.rows(report):
            if "confident_accuracy" in row.figures:
                self.stdout.write(
                    f"{row.title}: {row.figures['confident_accuracy']:.3f} right on the most "
                    f"confident 40%; calibration error {row.figures['calibration_error']:.3f}."
                )
            if missed := row.figures["not_covered"]:
                self.stdout.write(f"{row.title} does not cover: {', '.join(missed)}.")

    def _row(self, title: str, *cells: str) -> None:
        widths = [20] * len(reports.METRICS) + [10, 0]
        self.stdout.write(title.ljust(30) + "".join(map(str.ljust, cells, widths)))
