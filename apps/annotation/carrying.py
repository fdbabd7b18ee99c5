"""Carrying people's work over to a corpus's new version. What cannot follow is kept, detached."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, Q

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import acceptance, campaigns, corrections, locks
from apps.annotation.decisions import GONE
from apps.annotation.following import Place, successors
from apps.annotation.models import (
    AcceptedSense,
    Campaign,
    Change,
    Correction,
    DetachedUse,
    SenseAssignment,
)
from apps.annotation.moves import Move, make, refusals
from apps.annotation.safeguards import corrections_on, decisions_on
from apps.common import bulk
from apps.common.errors import CONFLICT, UserError
from apps.common.iterables import batched
from apps.corpora.models import Corpus, Version
from apps.corpora.sentences import Sentence
from apps.lexicon.models import Occurrence


@dataclass
class Carrier:
    """Takes the work on a corpus over to a version that is loaded, and not yet published."""

    corpus: Corpus
    version: Version
    lost: dict[int, DetachedUse] = field(default_factory=dict)  # by key, as they were
    found: dict[int, Place] = field(default_factory=dict)

    def search(self) -> None:
        """The long part, which changes nothing. A later call looks only at work that is new."""
        by_lemma = defaultdict(list)
        for use in self._lost_uses():
            self.lost[use.key] = use
            by_lemma[use.lemma].append(use.place)
        misread = dict(corrections_on(self.corpus).values_list("key", "corpus_headword"))
        for lemma, places in by_lemma.items():
            headwords = {lemma.headword} | {misread[p.key] for p in places if p.key in misread}
            self.found |= successors(
                places, self._new_uses(headwords), self._old_sentences(headwords)
            )

    def carry(self) -> None:
        """The caller holds the lock, and then publishes the version."""
        self.search()
        returned = DetachedUse.everything.filter(_is_in(self.version), corpus=self.corpus)
        moves = [Move(use, use.place) for use in returned]
        moves += [Move(self.lost[key], target) for key, target in self.found.items()]
        moved = set()
        for batch in batched(moves, 500):
            refused = refusals(batch)
            free = [move for move in batch if move.old not in refused]
            make(free, self.corpus)
            moved |= {move.old for move in free}
        kept = [use for key, use in self.lost.items() if key not in moved]
        DetachedUse.everything.bulk_create(kept, 500, ignore_conflicts=True)
        _detach_gone_items(self.corpus, self.version)

    def _lost_uses(self) -> Iterator[DetachedUse]:
        gone = ~_is_in(self.version)
        has_history = Exists(SenseAssignment.objects.filter(item=OuterRef("pk")))
        is_sampled = Exists(Campaign.sample.through.objects.filter(acceptedsense=OuterRef("pk")))
        items = AcceptedSense.objects.filter(
            gone, Q(campaign__isnull=False) | is_sampled | has_history
        )
        keys = {
            *items.filter(corpus=self.corpus).values_list("key", flat=True),
            *corrections_on(self.corpus).filter(gone).values_list("key", flat=True),
        } - self.lost.keys()
        uses = Occurrence.objects.filter(version=self._old_version())
        for batch in batched(keys):
            yield from DetachedUse.everything.filter(key__in=batch).select_related("lemma")
            rows = uses.filter(key__in=batch).select_related("sentence", "lemma")
            for row in {row.key: row for row in rows}.values():
                yield DetachedUse(
                    key=row.key,
                    corpus=self.corpus,
                    lemma=row.lemma,
                    sentence_id=row.sentence.source_id,
                    tokens=row.sentence.tokens,
                    position=row.position,
                )

    def _old_version(self) -> Version:
        return Version.objects.get(corpus=self.corpus)  # another import may have published

    def _old_sentences(self, headwords: set[str]) -> Iterator[Sentence]:
        uses = Occurrence.objects.filter(lemma__headword__in=headwords, version=self._old_version())
        for use in uses.select_related("sentence").iterator(1000):
            yield use.sentence.plain

    def _new_uses(self, headwords: set[str]) -> Iterator[Place]:
        was_there = Occurrence.objects.filter(key=OuterRef("key"), version=self._old_version())
        uses = Occurrence.objects.filter(
            ~Exists(was_there), lemma__headword__in=headwords, version=self.version
        )
        for use in uses.select_related("sentence").iterator(1000):
            yield Place(use.key, use.sentence.plain, use.position)


@locks.alone()
def attach(curator: User, key: int, target_key: int) -> None:
    """Give a detached use's decisions and correction to the use that a curator chose."""
    require(curator, Rank.CURATOR)
    use = _detached(key)
    row = Occurrence.objects.published().filter(key=target_key).select_related("sentence").first()
    if not row:
        raise UserError(GONE)
    move = Move(use, Place(row.key, row.sentence.plain, row.position))
    if refusal := refusals([move]).get(key):
        raise UserError(refusal)
    corpus = Corpus.objects.get(version=row.version_id)
    make([move], corpus)
    moved = corrections.read_from(corpus.version, Correction.objects.filter(key=target_key))
    bulk.update(moved, ["corpus_headword", "corpus_links"])
    corrections.apply(moved, corpus.version)
    corrections.follow_lemmas(corpus, [target_key], curator)


@locks.alone()
def discard(curator: User, key: int) -> None:
    """Give a detached use up. Its decisions are withdrawn, and stay in the history."""
    require(curator, Rank.CURATOR)
    use = _detached(key)
    assignments = decisions_on(use.corpus).filter(item__key=key)
    acceptance.record(
        [(one, acceptance.Content()) for one in assignments], curator, Change.Reason.DISCARD
    )
    for correction in corrections_on(use.corpus).filter(key=key):
        correction.rewrite("", None, curator)


def _is_in(version: Version) -> Exists:
    return Exists(Occurrence.objects.filter(key=OuterRef("key"), version=version.pk))


def _detach_gone_items(corpus: Corpus, version: Version) -> None:
    """No campaign waits for items with no occurrence, and people's decisions on them count nowhere."""
    gone = AcceptedSense.objects.filter(~_is_in(version), corpus=corpus)
    gone.update(detached=Exists(DetachedUse.everything.filter(key=OuterRef("key"))))
    acceptance.settle(list(gone.values_list("pk", flat=True)))
    campaigns.follow_detached(gone)


def _detached(key: int) -> DetachedUse:
    if use := DetachedUse.objects.filter(key=key).first():
        return use
    raise UserError(CONFLICT)
