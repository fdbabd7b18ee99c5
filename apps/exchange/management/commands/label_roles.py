from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from apps.commands import SiteCommand
from apps.lexicon.labeller.files import label_file
from apps.lexicon.labelling import describe, site_labeller


class Command(SiteCommand):
    help = "Write automatic roles into a parsed CoNLL-U file, and leave all else as it was."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("-o", "--output", type=Path, required=True)

    def handle(self, **options: Any) -> None:
        labeller = site_labeller()
        done = label_file(labeller, Path(options["file"]), Path(options["output"]))
        self.write_report(
            f"Wrote {options['output']}. The labeller's {describe(labeller)}. Import the file with --labels automatic.",
            [("sentences", done.sentences), ("tokens", done.tokens), ("role links", done.links)],
            [f"Sentences with no syntax, which got no roles: {done.without_syntax}."]
            * bool(done.without_syntax)
            + [f"The file had roles on {done.replaced} tokens, and the copy does not keep them."]
            * bool(done.replaced),
        )
