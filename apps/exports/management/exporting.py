"""What the commands that export have in common."""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from apps.common.commands import WritingCommand
from apps.common.errors import gettext_noop
from apps.common.iterables import batched
from apps.common.outputs import writing_text
from apps.corpora.models import Corpus
from apps.corpora.services import corpus_named
from apps.exports.streams import Export
from apps.jobs.progress import terminal_progress


class ExportingCommand(WritingCommand):
    def write(self, export: Export, output: Path) -> None:
        with writing_text(output) as file, terminal_progress() as progress:
            for parts in batched(export.text, 200):
                file.writelines(parts)
                progress(export.progress(), gettext_noop("Writing"))


class ChoosingCommand(ExportingCommand):
    """It exports the corpora that are named, or else the public ones that count."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--corpus", action="append", help="only this corpus; may be repeated")
        parser.add_argument("--private", action="store_true", help="with what is not public")

    def chosen_corpora(self, options: dict[str, Any]) -> list[Corpus]:
        if options["corpus"]:
            return list(dict.fromkeys(map(corpus_named, options["corpus"])))
        if options["private"]:
            return list(Corpus.objects.counted())
        self.tell_left_out(Corpus.objects.filter(public=False))
        return list(Corpus.objects.filter(public=True).counted())

    def tell_left_out(self, sources: Iterable[object]) -> None:
        for source in sources:
            self.stderr.write(f"“{source}” is not public, so it is left out. --private adds it.")
