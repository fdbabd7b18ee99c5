"""The other commands, on a corpus and on one a tenth of its size, beside the time to import it."""

import sys
from pathlib import Path

from benchmarks.corpora import DATA, grow_folder
from benchmarks.harness import (
    VALENCY,
    Measurement,
    databases,
    empty_site,
    measure,
    median_of,
    print_header,
    print_row,
)


def run(tokens: int, repeats: int, folder: Path) -> None:
    sizes, database = (tokens // 10, tokens), databases()[0]
    small, large = (
        _commands(grow_folder(size, folder), database, str(folder / "output")) for size in sizes
    )
    print_header(f"command, {database}", *(f"{size:,} tokens" for size in sizes), "÷ import")
    for name, big in large.items():
        cells = (f"{run.seconds:.1f} s, {run.megabytes:.0f} MB" for run in (small[name], big))
        print_row(name, *cells, f"{big.seconds / large['import_corpus'].seconds:.2f}")
    with empty_site(database) as site:
        own = median_of(3 * repeats, [*VALENCY, "import_corpus", "--help"], site).seconds
    bare = median_of(
        3 * repeats, [sys.executable, "-c", "import django.contrib.admin, django.core.management"]
    ).seconds
    print(f"\n`valency` starts in {own:.2f} s; importing Django alone takes {bare:.2f} s.")


def _commands(corpus: Path, database: str, output: str) -> dict[str, Measurement]:
    commands = {
        "import_corpus": [str(corpus), "--name=big"],
        "import_senses": [str(DATA / "senses/elexis-inventory.tsv"), "--name=elexis", "--public"],
        **{
            f"export_lexicon --format={kind}": ["-o", output]
            for kind in ("json", "csv", "tei-lex0", "dmlex")
        },
        **{f"export_corpus --format={kind}": ["big", "-o", output] for kind in ("conllu", "tei")},
        "backup": [output],
        "restore": [output, "--replace"],
        "delete_corpus": ["big"],
    }
    with empty_site(database) as site:
        return {
            name: measure([*VALENCY, *name.split(), *arguments], site)
            for name, arguments in commands.items()
        }
