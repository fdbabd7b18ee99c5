"""Moving the decisions on a use, and its correction, to another use. The caller holds the lock."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from apps.annotation import acceptance, campaigns
from apps.annotation.following import Place, positions
from apps.annotation.models import AcceptedSense, Correction, DetachedUse, SenseAssignment
from apps.common import bulk
from apps.common.errors import gettext_noop
from apps.corpora.models import Corpus

OCCUPIED = gettext_noop(
    "That use is in a campaign, or has its own correction or the same person's decision."
)
NO_SUCH_WORD = gettext_noop(
    "Its correction gives a role to a word that this sentence does not have."
)
LABEL_FIELDS = ["label_id", "label_text", "label_suggested"]


class Move(NamedTuple):
    use: DetachedUse
    target: Place

    @property
    def old(self) -> int:
        return self.use.key

    @property
    def new(self) -> int:
        return self.target.key

    def relinked(self, links: list[list]) -> list[list]:
        """Those of a correction's roles whose words are still there, at their new positions."""
        moved = positions(self.use.sentence, self.target.sentence)
        found = ([moved[position], *rest] for position, *rest in links if position in moved)
        return sorted(link for link in found if link[0] != self.target.position)


def refusals(moves: Sequence[Move]) -> dict[int, str]:
    """By old key, why a move would overwrite something or lose it."""
    moves = [move for move in moves if move.old != move.new]
    keys = [key for move in moves for key in (move.old, move.new)]
    answerers = defaultdict(set)
    for key, inventory, user, is_ruling in SenseAssignment.objects.filter(
        item__key__in=keys
    ).values_list("item__key", "item__inventory", "user", "is_ruling"):
        answerers[key].add((inventory, None if is_ruling else user))
    in_campaign = set(
        AcceptedSense.objects.filter(key__in=keys, campaign__isnull=False).values_list(
            "key", flat=True
        )
    )
    fixes = {fix.key: fix for fix in Correction.objects.filter(key__in=keys) if fix.is_standing}
    refused = {}
    for move in moves:
        links = (fixes[move.old].links or []) if move.old in fixes else []
        both_corrected = move.old in fixes and move.new in fixes
        if answerers[move.old] & answerers[move.new] or move.new in in_campaign or both_corrected:
            refused[move.old] = OCCUPIED
        elif links and len(move.relinked(links)) < len(links):
            refused[move.old] = NO_SUCH_WORD
    return refused


def make(moves: Sequence[Move], corpus: Corpus) -> None:
    by_key = {move.old: move for move in moves}
    items = list(AcceptedSense.objects.filter(key__in=by_key))
    there = AcceptedSense.objects.filter(
        key__in=[move.new for move in moves if move.old != move.new]
    )
    twins = {(twin.key, twin.inventory_id): twin for twin in there}
    for item in items:
        item.key, item.corpus, item.detached = by_key[item.key].new, corpus, False
        if twin := twins.get((item.key, item.inventory_id)):  # with a label, or others' decisions
            vars(item).update({name: getattr(twin, name) for name in LABEL_FIELDS})
            twin.assignments.update(item=item)
            twin.delete()
    bulk.update(items, ["key", "corpus_id", "detached", *LABEL_FIELDS])
    acceptance.settle([item.pk for item in items])
    campaigns.follow_detached(AcceptedSense.objects.filter(pk__in=[item.pk for item in items]))
    for fix in Correction.objects.filter(key__in=by_key):
        if fix.is_standing:
            _move_correction(fix, by_key[fix.key], corpus)
    DetachedUse.everything.filter(key__in=by_key).delete()


def _move_correction(fix: Correction, move: Move, corpus: Corpus) -> None:
    Correction.objects.filter(key=move.new).exclude(pk=fix.pk).delete()  # one that was taken back
    place = {"key": move.new, "corpus": corpus}
    links = fix.links and move.relinked(fix.links)
    Correction.objects.filter(pk=fix.pk).update(links=links, **place)
    for row in Correction.history.filter(id=fix.pk):
        links = row.links and move.relinked(row.links)
        Correction.history.filter(pk=row.pk).update(links=links, **place)
