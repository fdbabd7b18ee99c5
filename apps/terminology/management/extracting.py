"""What the two commands that read texts have in common."""

import gc
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from apps.common.commands import WritingCommand
from apps.common.errors import FileError, gettext_noop
from apps.common.outputs import TSV, writing_text
from apps.common.spreadsheets import tsv_lines
from apps.corpora.analysis.analyser import unload
from apps.corpora.parsing import site_analyser
from apps.jobs.progress import terminal_progress
from apps.terminology.formats.texts import find_texts, read_document
from apps.terminology.home import site_resources
from apps.terminology.methods.passages import Passages, read_passages
from apps.terminology.methods.resources import RULES_ALONE


class ExtractingCommand(WritingCommand):
    formats = TSV

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "paths",
            nargs="+",
            type=Path,
            metavar="PATH",
            help=".txt, .docx, .pdf, .html, tagged TEI or CoNLL-U, or a folder",
        )
        super().add_arguments(parser)

    def read(self, options: dict[str, Any], *, one_per_line: bool = False) -> Passages:
        gc.set_threshold(100_000)  # the work keeps many small objects, and makes hardly a cycle
        self.resources = site_resources()
        texts, others = find_texts(map(Path, options["paths"]))
        if others:
            names = ", ".join(map(str, others[:10]))
            if len(others) > 10:
                names += " …"
            self.stderr.write(
                f"Files of other kinds, which were not read: {len(others)} ({names})."
            )
        documents = [read_document(path, one_per_line=one_per_line) for path in texts]
        output = options["output"].resolve()
        if any(Path(document.name).resolve() == output for document in documents):
            raise FileError(
                str(options["output"]), None, gettext_noop("The output would overwrite this text.")
            )
        with terminal_progress() as progress:
            passages = read_passages(
                documents, lambda: site_analyser(progress), progress, one_per_line=one_per_line
            )
        unload()
        if not self.resources.has_ranker:
            self.stderr.write(RULES_ALONE)
        return passages

    def write(self, output: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        with writing_text(output) as file:
            file.writelines(tsv_lines(chain([header], rows)))
