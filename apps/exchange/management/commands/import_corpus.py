import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.module_loading import import_string

from apps.commands import SiteCommand
from apps.corpora.formats.reader import Reader
from apps.corpora.models import Corpus
from apps.exchange import reports
from apps.exchange.importing import import_corpus
from apps.jobs.progress import terminal_progress

JSON_KEYS = ("sentences", "tokens", "role_links", "occurrences", "lemmas", "unframed_links")


class Command(SiteCommand):
    help = "Import TEI or CoNLL-U files, folders, .gz files or release .zip files as one corpus."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--name", required=True)
        parser.add_argument(
            "--replace", action="store_true", help="replace the corpus of that name"
        )
        parser.add_argument("--licence", default="", help="by default, what the TEI header states")
        parser.add_argument("--credit", default="", help="who made the corpus")
        parser.add_argument(
            "--labels", choices=Corpus.Labels.values, help="where its roles come from (gold)"
        )
        parser.add_argument(
            "--label-roles",
            action="store_true",
            help="give automatic roles to sentences that have none",
        )
        parser.add_argument(
            "--workers",
            action="store_true",
            help="let running workers that see the same paths share the files",
        )
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, **options: Any) -> None:
        with terminal_progress() as progress:
            corpus = import_corpus(
                Reader(map(Path, options["paths"])),
                options["name"],
                enlist=import_string("apps.exchange.tasks.enlist_workers")
                if options["workers"]
                else None,
                progress=progress,
                **{
                    key: options[key]
                    for key in ("replace", "label_roles", "licence", "credit", "labels")
                },
            )
        report = corpus.version.report
        if options["json"]:
            summary = {key: report[key] for key in JSON_KEYS}
            self.stdout.write(json.dumps(summary | {"warnings": reports.warnings(report)}))
            return
        roles = f" Its roles are marked as {corpus.labels} (see --labels)." * bool(
            report["role_links"]
        )
        self.write_report(
            f"Imported “{corpus.name}”.{roles}", reports.facts(report), reports.warnings(report)
        )
