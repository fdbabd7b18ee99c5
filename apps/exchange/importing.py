"""Importing a corpus: all or nothing to a reader, in short transactions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from time import monotonic

from apps import bulk
from apps.annotation import corrections, locks, safeguards
from apps.annotation.labels import link_labels
from apps.annotation.models import Correction
from apps.corpora import services as corpora
from apps.corpora.formats.pieces import Piece
from apps.corpora.formats.reader import Reader
from apps.corpora.models import Corpus, Sentence, Version
from apps.errors import UserError, gettext_noop
from apps.exchange.loading import Batch, Loader, Tally
from apps.exchange.reports import Report
from apps.jobs.progress import Progress, ignore_progress
from apps.lexicon import services as lexicon
from apps.lexicon.models import FrameCount, Lemma, LemmaCount, Occurrence, RoleCount
from apps.processes import Pool
from apps.senses.models import Inventory

BATCH_BYTES = 4 * 2**20
COUNTING_USES = 20_000  # in one task, unless a single lemma has more
COUNTING_LEMMAS = 1000
READING_SHARE = 0.85  # of the progress bar


def import_corpus(
    reader: Reader,
    name: str,
    *,
    replace: bool = False,
    licence: str = "",
    credit: str = "",
    labels: str = "",
    upload: str = "",
    progress: Progress = ignore_progress,
) -> Corpus:
    corpus = corpora.corpus_to_import(name, replace=replace)
    lexicon.purge_abandoned_versions()
    version = corpora.begin_version(upload)
    try:
        version.report = _load(reader, version, corpus.slug, progress)
        licence = licence or corpus.licence or reader.findings.licence
        corpus = _publish(
            corpus, version, progress, licence=licence[:200], credit=credit, labels=labels
        )
    except BaseException:
        if not Corpus.objects.filter(version=version).exists():  # Ctrl-C may follow the commit
            lexicon.purge(version)
        raise
    link_labels([corpus], Inventory.objects.all(), renew=True)
    return corpus


def _publish(corpus: Corpus, version: Version, progress: Progress, **details: str) -> Corpus:
    """Carry people's work over to a loaded version, and show it."""
    known = Correction.objects.filter(corpus=corpus.pk or 0)
    early = corrections.read_from(version, known)
    corrections.apply(early, version)  # most of the work, before anyone has to wait
    progress(1, gettext_noop("Publishing"))
    with locks.alone():
        if corpus.pk:
            safeguards.check_nothing_is_lost(corpus, version)
        late = corrections.read_from(version, known.exclude(pk__in=[c.pk for c in early]))
        bulk.update([*early, *late], ["corpus_headword", "corpus_links"])
        revisions = {(correction.pk, correction.revision) for correction in early}
        corrections.apply([c for c in known.all() if (c.pk, c.revision) not in revisions], version)
        version.report["new_roles"] = lexicon.add_roles(version.report["roles"])
        corpus = corpora.publish(corpus, version, **details)
        corrections.follow_lemmas(corpus)
        safeguards.release_vanished_items(corpus)
    return corpus


def _load(reader: Reader, version: Version, slug: str, progress: Progress) -> Report:
    tally, roles = Tally(), Counter[str]()
    last_sign_of_life = monotonic()

    def advance(share: float, stage: str) -> None:
        nonlocal last_sign_of_life
        progress(share, stage)
        if monotonic() - last_sign_of_life > 60:
            corpora.keep_loading(version)
            last_sign_of_life = monotonic()

    with Pool(Loader(version, slug)) as pool:
        for loaded in pool.map(Loader.load, _batches(reader.pieces())):
            tally.add(loaded)
            advance(READING_SHARE * reader.progress, gettext_noop("Reading sentences"))
        if not tally.totals["sentences"]:
            raise UserError(
                gettext_noop(
                    "No sentences were found in %(paths)s. TEI (.xml) and CoNLL-U (.conllu) can be imported."
                ),
                {"paths": ", ".join(path.name for path in reader.paths)},
            )
        bulk.analyse(Occurrence)
        groups = list(_lemma_groups(tally.uses))
        for done, counted in enumerate(pool.map(Loader.count, groups), 1):
            roles.update(counted)
            advance(
                READING_SHARE + (1 - READING_SHARE) * done / len(groups),
                gettext_noop("Counting frames"),
            )
    bulk.analyse(Sentence, Lemma, LemmaCount, FrameCount, RoleCount)
    return {
        **tally.totals,
        "lemmas": len(tally.uses),
        "unframed_links": dict(tally.unframed),
        "roles": dict(roles),
        "files": len(reader.files),
        "skipped_files": len(reader.skipped),
        "skipped_examples": reader.skipped[:5],
        "tokens_outside_sentences": reader.findings.tokens_outside_sentences,
    }


def _batches(pieces: Iterable[Piece]) -> Iterator[Batch]:
    batch, size = Batch(0, []), 0
    for piece in pieces:
        batch.pieces.append(piece)
        size += len(piece.data)
        if size >= BATCH_BYTES:
            yield batch
            batch, size = Batch(batch.number + 1, []), 0
    yield batch


def _lemma_groups(uses: Counter[int]) -> Iterator[list[int]]:
    group, size = [], 0
    for lemma, count in uses.most_common():
        group.append(lemma)
        size += count
        if size >= COUNTING_USES or len(group) >= COUNTING_LEMMAS:
            yield group
            group, size = [], 0
    if group:
        yield group
