"""A dictionary of SSKJ's size in Fran's HTML: reading and importing it, beside a bare lxml pass."""

import re
import sys
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median

from benchmarks.harness import (
    VALENCY,
    Measurement,
    databases,
    empty_site,
    measure,
    print_header,
    print_row,
)

ENTRIES = 100_000
SAMPLE = Path(__file__).parents[1] / "tests/cases/sskj-fran.html"
SYLLABLES = [consonant + vowel for consonant in "bcčdfghjklmnprsštvzž" for vowel in "aeiou"]
BARE_PASS = """
import sys
from lxml import etree
for _, element in etree.iterparse(sys.argv[1], html=True, encoding="utf-8"):
    element.clear()
"""
READER = """
import sys
from pathlib import Path
from apps.senses.formats.reader import read_inventory
read_inventory(Path(sys.argv[1]))
"""


def grow(entries: int, folder: Path) -> Path:
    """The sample's entries in turn, each under a headword of its own."""
    path = folder / f"fran-{entries}.html"
    head, *samples, foot = re.split(r"\n(?=<div|</body>)", SAMPLE.read_text("utf-8"))
    prefixes = islice(map("".join, product(SYLLABLES, repeat=3)), 0, 7 * entries, 7)
    with path.open("w", encoding="utf-8") as file:
        print(head, file=file)
        for prefix, sample in zip(prefixes, cycle(samples)):
            print(sample.replace('<a href="#">', f'<a href="/133/{prefix}">{prefix}'), file=file)
        print(foot, file=file)
    return path


def run(tokens: int, repeats: int, folder: Path) -> None:
    file = grow(ENTRIES, folder)
    runs: dict[str, list[Measurement]] = {}
    for _ in range(repeats):
        for name, code in (("bare lxml pass", BARE_PASS), ("reader", READER)):
            runs.setdefault(name, []).append(measure([sys.executable, "-c", code, str(file)]))
        for database in databases():
            with empty_site(database) as site:
                for name in ("import", "the same again"):
                    command = [*VALENCY, "import_senses", str(file), "--name=sskj"]
                    runs.setdefault(f"{name}, {database}", []).append(measure(command, site))
    print_header(
        f"{ENTRIES:,} entries, {file.stat().st_size / 1e6:.0f} MB", "time", "ratio", "memory"
    )
    bare = median(one.seconds for one in runs["bare lxml pass"])
    for name, own in runs.items():
        seconds, megabytes = median(one.seconds for one in own), max(one.megabytes for one in own)
        print_row(name, f"{seconds:.1f} s", f"{seconds / bare:.1f}", f"{megabytes:.0f} MB")
