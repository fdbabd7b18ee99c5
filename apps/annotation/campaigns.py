"""Campaigns: a sample of uses, each answered blind by several annotators."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import acceptance, locks
from apps.annotation.decisions import items_for
from apps.annotation.models import AcceptedSense, Campaign, Claim, Merge, SenseAssignment
from apps.common.errors import UserError, gettext_noop
from apps.common.iterables import batched
from apps.corpora.models import Corpus
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.models import Sense

CLAIM_TIME = timedelta(minutes=30)
CLAIMED_AT_ONCE = 15


@locks.alone()
def start(
    curator: User,
    campaign: Campaign,
    members: Iterable[User],
    lemmas: Iterable[Lemma],
    sample_size: int,
    corpus: Corpus | None = None,
) -> Campaign:
    """Sample up to `sample_size` uses of each lemma that neither people nor the corpus have decided."""
    require(curator, Rank.CURATOR)
    members, lemmas = list(members), list(lemmas)
    if not 0 < campaign.per_item <= len(members):
        raise UserError(gettext_noop("Choose at least as many annotators as each use needs."))
    senses = Sense.objects.usable().filter(entry__inventory=campaign.inventory)
    with_senses = [lemma for lemma in lemmas if senses.of(lemma).exists()]
    if bare := {lemma.headword for lemma in lemmas} - {lemma.headword for lemma in with_senses}:
        cause = gettext_noop(
            "The inventory has no senses to choose from for these words: %(words)s."
        )
        raise UserError(cause, {"words": ", ".join(sorted(bare))})
    campaign.save()
    campaign.members.set(members)
    uses = Occurrence.objects.published([corpus] if corpus else Corpus.objects.counted())
    for lemma in with_senses:
        taken = AcceptedSense.objects.filter(_is_taken(), inventory=campaign.inventory, lemma=lemma)
        free = uses.filter(lemma=lemma).exclude(key__in=taken.values("key"))
        # A key is a hash of its sentence, so the smallest ones are a random sample.
        for keys in batched(
            free.order_by("key").values_list("key", flat=True).distinct()[:sample_size]
        ):
            ids = [item.pk for item in items_for(campaign.inventory, keys).values()]
            campaign.sample.add(*ids)
    if not _hold_sample(campaign):
        raise UserError(gettext_noop("These words have no uses that are still undecided."))
    return campaign


@locks.alone()
def close(curator: User, campaign: Campaign) -> None:
    """End the campaign. Items with too few answers are settled on those that they have."""
    require(curator, Rank.CURATOR)
    if not Campaign.objects.filter(pk=campaign.pk, closed=False).update(closed=True):
        return
    campaign.merges_at_close.set(standing_merges(campaign))
    Claim.objects.filter(item__campaign=campaign).delete()
    acceptance.settle(list(campaign.items.filter(blind=True).values_list("pk", flat=True)))
    answered = SenseAssignment.objects.standing().filter(item=OuterRef("pk"))
    campaign.items.exclude(Exists(answered)).update(campaign=None, opened=None)  # for the next one


@locks.alone()
def reopen(curator: User, campaign: Campaign) -> None:
    """Go on with the unfinished items, but for those that others have decided or sampled since."""
    require(curator, Rank.CURATOR)
    if Campaign.objects.filter(pk=campaign.pk, closed=True).update(closed=False):
        _hold_sample(campaign)
        follow_detached(campaign.items.all())
        campaign.items.filter(blind=True).update(opened=None)


def standing_merges(campaign: Campaign) -> QuerySet[Merge]:
    return Merge.objects.filter(undone=False, source__entry__inventory=campaign.inventory_id)


def follow_detached(items: QuerySet[AcceptedSense]) -> None:
    """An open campaign counts none of these items while it is detached. A closed one does not change."""
    for campaign in Campaign.objects.filter(closed=False, pk__in=items.values("campaign")):
        for batch in batched(list(items.filter(campaign=campaign))):
            campaign.sample.remove(*(item for item in batch if item.detached))
            campaign.sample.add(*(item for item in batch if not item.detached))


def _is_taken() -> Q:
    decided = Exists(SenseAssignment.objects.standing().filter(item=OuterRef("pk")))
    return Q(campaign__isnull=False) | Q(label__isnull=False) | Q(decided)


def _hold_sample(campaign: Campaign) -> int:
    campaign.sample.exclude(_is_taken()).update(campaign=campaign)
    ids = list(campaign.items.values_list("pk", flat=True))
    acceptance.settle(ids)
    return len(ids)


def waiting_for(user: User, campaign: Campaign) -> QuerySet[AcceptedSense]:
    """The open items that this annotator could still answer."""
    answered = SenseAssignment.objects.standing().filter(item=OuterRef("pk"), user=user)
    held = Count("claims", filter=Q(claims__expires__gt=timezone.now()) & ~Q(claims__user=user))
    return (
        campaign.items.filter(~Exists(answered), blind=True, detached=False)
        .alias(held=held)
        .filter(answers__lt=campaign.per_item - F("held"))
    )


def claim(user: User, campaign: Campaign) -> list[AcceptedSense]:
    """Hold the next few items of one lemma for an annotator, beginning with any they still hold."""
    require(user, Rank.ANNOTATOR)
    if not campaign.members.filter(pk=user.pk).exists():
        raise UserError(gettext_noop("You are not part of this campaign."))
    mine = Exists(Claim.objects.filter(item=OuterRef("pk"), user=user))
    waiting = (
        waiting_for(user, campaign).annotate(mine=mine).order_by("-mine", "lemma", "-answers", "pk")
    )
    while candidates := list(waiting.values_list("pk", "lemma")[:CLAIMED_AT_ONCE]):
        ids = [pk for pk, lemma in candidates if lemma == candidates[0][1]]
        with locks.alongside_others():
            acceptance.lock(ids)
            # Others may have claimed these while the lock was waited for.
            items = list(waiting_for(user, campaign).filter(pk__in=ids).select_related("lemma"))
            expires = timezone.now() + CLAIM_TIME
            Claim.objects.filter(
                Q(user=user) | Q(expires__lte=timezone.now()), item__in=ids
            ).delete()
            Claim.objects.bulk_create(
                Claim(item=item, user=user, expires=expires) for item in items
            )
        if items:
            return items
    return []
