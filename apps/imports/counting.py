"""The last part of reading a version: learning its verbs' classes, and counting."""

from collections import Counter
from collections.abc import Callable, Iterator

from apps.common import bulk
from apps.common.processes import Pool
from apps.corpora.models import Document, Sentence, Version
from apps.corpora.reports import Report
from apps.imports.loading import Loader, Tally
from apps.lexicon.counting import Totals, store_fillers
from apps.lexicon.grammar.extraction import GRAMMAR
from apps.lexicon.grammar.verb_classes import learn
from apps.lexicon.models import (
    Argument,
    FillerCount,
    FrameCount,
    Lemma,
    LemmaCount,
    Occurrence,
    PatternCount,
    RoleCount,
)
from apps.lexicon.services import purge_counts
from apps.senses.models import Entry

COUNTING_USES = 10_000  # in one task, unless a single lemma has more
COUNTING_LEMMAS = 500


def count_version(
    version: Version,
    tally: Tally,
    report: Report,
    pool: Pool[Loader],
    advance: Callable[[float], None],
) -> None:
    """It notes what it finds in `report`."""
    purge_counts(version)  # of a run that died while counting
    bulk.vacuum(Occurrence, Argument)
    bulk.analyse(Occurrence, Argument)
    classes = learn(tally.signs, _listed_with_clitics())
    totals, tasks = Totals(), [(group, classes) for group in _lemma_groups(tally.uses)]
    small = tally.uses.total() < 2 * COUNTING_USES
    for done, counted in enumerate(
        map(pool.tool.count, tasks) if small else pool.map(Loader.count, tasks), 1
    ):
        totals.add(counted)
        advance(done / len(tasks))
    store_fillers(version, totals.fillers)
    bulk.analyse(
        Document, Sentence, Lemma, LemmaCount, FrameCount, RoleCount, PatternCount, FillerCount
    )
    if "tags" in report.automatic_layers:
        once = [int(lemma) for lemma, uses in tally.uses.items() if uses == 1]
        for _ in pool.map(Loader.mark_unlisted, bulk.batches(once, 10_000)):
            advance(1)
    report.roles, report.forms = dict(totals.roles), sorted(totals.forms)
    report.grammar, report.verb_classes = GRAMMAR, classes.as_lists()


def _listed_with_clitics() -> set[str]:
    entries = Entry.objects.exclude(clitic="").values_list("word", "clitic")
    return {f"{word} {clitic}" for word, clitic in entries}


def _lemma_groups(uses: Counter[str]) -> Iterator[list[int]]:
    group, size = [], 0
    for lemma, count in uses.most_common():
        group.append(int(lemma))
        size += count
        if size >= COUNTING_USES or len(group) >= COUNTING_LEMMAS:
            yield group
            group, size = [], 0
    if group:
        yield group
