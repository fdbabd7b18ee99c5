"""People's work follows a sentence of the open corpora to the corpus that now has it."""

from collections.abc import Iterator, Mapping

from apps.annotation import corrections, locks, safeguards
from apps.annotation.carrying import Carrier
from apps.annotation.following import Place, positions
from apps.annotation.models import AcceptedSense, Correction, DetachedUse
from apps.annotation.moves import Move, make, refusals
from apps.common import bulk
from apps.common.iterables import batched
from apps.corpora.models import Corpus, Version
from apps.lexicon.grammar.extraction import key_of
from apps.lexicon.models import Occurrence
from apps.operations.open_data.open_corpora import Merged, Share

NO_VERSION = Version(pk=0)  # it has no uses, so it leaves all work to be placed


@locks.alone()
def relocate(corpus: Corpus, merged: Merged, earlier: Mapping[Share, Corpus]) -> None:
    """What has no free use to go to stays behind, and is detached when its sentence goes."""
    carrier = Carrier(corpus, NO_VERSION)
    carrier.search()
    for share, target in earlier.items():
        moves = _moves(list(carrier.lost.values()), merged, share, target)
        for batch in batched(moves, 500):
            refused = refusals(batch)
            free = [move for move in batch if move.old not in refused]
            make(free, target)
            keys = [move.target.key for move in free]
            moved = corrections.read_from(target.version, Correction.objects.filter(key__in=keys))
            bulk.update(moved, ["corpus_headword", "corpus_links"])
            corrections.apply(moved, target.version)
            corrections.follow_lemmas(target, keys)


@locks.alone()
def dissolve(corpus: Corpus, heir: Corpus) -> int:
    """Delete a corpus whose sentences others have. Returns how many uses it leaves detached."""
    Carrier(corpus, NO_VERSION).carry()
    AcceptedSense.objects.filter(corpus=corpus, assignments__isnull=False).update(corpus=heir)
    Correction.objects.filter(corpus=corpus).update(corpus=heir)
    Correction.history.filter(corpus_id=corpus.pk).update(corpus_id=heir.pk)
    detached = DetachedUse.objects.filter(corpus=corpus).count()
    DetachedUse.everything.filter(corpus=corpus).update(corpus=heir)
    safeguards.delete_corpus(corpus)
    return detached


def _moves(uses: list[DetachedUse], merged: Merged, share: Share, target: Corpus) -> Iterator[Move]:
    taken = set()
    for use in uses:
        kept = merged.find(use.sentence)
        if not kept or kept.share is not share:
            continue
        position = positions(use.sentence, kept.sentence).get(use.position)
        if position is None:
            continue
        fingerprint = kept.sentence.fingerprint(target.slug)
        key = key_of(kept.sentence, fingerprint, position, use.lemma.part_of_speech)
        if key not in taken and Occurrence.objects.published([target]).filter(key=key).exists():
            taken.add(key)
            yield Move(use, Place(key, kept.sentence, position))
