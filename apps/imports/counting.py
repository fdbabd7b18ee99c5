"""The last part of reading a version: learning its verbs' classes, and counting."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from apps.annotation import locks
from apps.common import bulk
from apps.common.iterables import batched
from apps.common.processes import Pool
from apps.corpora.models import Corpus, Document, Sentence, Version
from apps.corpora.reports import Report
from apps.imports.loading import Loader, Tally
from apps.lexicon.counting import Totals, recount, store_fillers
from apps.lexicon.grammar.extraction import GRAMMAR
from apps.lexicon.grammar.verb_classes import VerbClasses, learn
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
from apps.lexicon.rereading import apply_classes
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
    classes = learn(tally.signs).with_listed(_listed_with_clitics())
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
        for _ in pool.map(Loader.mark_unlisted, batched(once, 10_000)):
            advance(1)
    report.roles, report.forms = dict(totals.roles), sorted(totals.forms)
    report.grammar, report.verb_classes = GRAMMAR, classes.as_lists()


def follow_dictionaries() -> None:
    """So that it makes no difference whether a corpus or a dictionary comes first."""
    listed = _listed_with_clitics()
    for pk in Corpus.objects.values_list("pk", flat=True):
        with locks.curating():
            for version in Version.objects.filter(corpus=pk):
                _relearn(version, listed)


def _relearn(version: Version, listed: set[str]) -> None:
    before = VerbClasses.of(version.report.verb_classes)
    after = before.with_listed(listed)
    if verbs := (after.reflexive - before.reflexive) | (before.free_si - after.free_si):
        lemmas = Lemma.objects.filter(headword__in=verbs, part_of_speech="V")
        version.report = replace(version.report, verb_classes=after.as_lists())
        outdated = apply_classes(version, list(lemmas.values_list("pk", flat=True)), after)
        recount(version, outdated, Counter())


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
