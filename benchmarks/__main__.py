"""Time the site beside its references. With DATABASE_URL set, PostgreSQL is timed too."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    analysis,
    annotated,
    annotating,
    commands,
    dictionaries,
    downloads,
    importing,
    jobs,
    labeller,
    pages,
    patterns,
    phrases,
    scale,
    terminology,
    texts,
    wsd,
)
from benchmarks.corpora import DATA

BENCHMARKS = {
    "import": importing.run,
    "dictionaries": dictionaries.run,
    "pages": pages.run,
    "annotated": annotated.run,
    "commands": commands.run,
    "jobs": jobs.run,
    "downloads": downloads.run,
    "scale": scale.run,
    "analysis": analysis.run,
    "texts": texts.run,
    "patterns": patterns.run,
    "labeller": labeller.run,
    "wsd": wsd.run,
    "phrases": phrases.run,
    "annotating": annotating.run,
    "terminology": terminology.run,
}

parser = ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument(
    "names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; all by default"
)
parser.add_argument("--tokens", type=int, default=2_000_000)
parser.add_argument("--repeats", type=int, default=3, help="the median is reported")
parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the grown corpora here")
options = parser.parse_args()
if unknown := set(options.names) - BENCHMARKS.keys():
    parser.error(f"no such benchmark: {', '.join(unknown)}")
if not DATA.is_dir():
    parser.error(f"the real data is not in {DATA}")
with TemporaryDirectory() as scratch:
    folder = options.keep or Path(scratch)
    folder.mkdir(parents=True, exist_ok=True)
    for name in options.names or BENCHMARKS:
        BENCHMARKS[name](options.tokens, options.repeats, folder)
