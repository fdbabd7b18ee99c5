"""Keeping people's work when a corpus is deleted."""

from django.db.models import Q, QuerySet

from apps.annotation import locks
from apps.annotation.models import (
    AcceptedSense,
    Batch,
    Campaign,
    Change,
    Claim,
    Correction,
    DetachedUse,
    SenseAssignment,
)
from apps.common.errors import UserError, gettext_noop
from apps.corpora import services as corpora
from apps.corpora.models import Corpus


def decisions_on(corpus: Corpus) -> QuerySet[SenseAssignment]:
    return SenseAssignment.objects.filter(item__corpus=corpus).not_blank()


def corrections_on(corpus: Corpus) -> QuerySet[Correction]:
    return Correction.objects.standing().filter(corpus=corpus)


@locks.alone()
def delete_corpus(corpus: Corpus) -> None:
    if count := decisions_on(corpus).count() + corrections_on(corpus).count():
        raise UserError(
            gettext_noop(
                "“%(name)s” cannot be deleted, as it carries decisions or corrections (%(count)s)."
            ),
            {"name": corpus.name, "count": count},
        )
    discard_work(corpus)
    corpora.withdraw(corpus)


def discard_work(corpus: Corpus) -> None:
    """Delete the corpus's items with all that hangs on them."""
    items = AcceptedSense.objects.filter(corpus=corpus)
    sampling = Campaign.objects.filter(sample__corpus=corpus)
    campaigns = list(
        Campaign.objects.filter(
            Q(pk__in=sampling) | Q(pk__in=items.values("campaign"))
        ).values_list("pk", flat=True)
    )
    Change.objects.filter(assignment__item__corpus=corpus).delete()
    SenseAssignment.objects.filter(item__corpus=corpus).delete()
    Batch.objects.filter(changes=None).delete()
    Claim.objects.filter(item__corpus=corpus).delete()
    items.delete()
    DetachedUse.everything.filter(corpus=corpus).delete()
    Correction.objects.filter(corpus=corpus).delete()
    Correction.history.filter(corpus_id=corpus.pk).delete()
    Campaign.objects.filter(pk__in=campaigns, sample=None, items=None, changes=None).delete()
