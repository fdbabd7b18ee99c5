"""Keeping people's work when a corpus is replaced or deleted."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import Combinable

from apps.annotation import acceptance, locks
from apps.annotation.models import Campaign, Change, Claim, Correction, Item, SenseAssignment
from apps.corpora import services as corpora
from apps.corpora.models import Corpus, Version
from apps.errors import UserError, gettext_noop
from apps.lexicon.models import Occurrence

LISTED = 50


def decisions_on(corpus: Corpus) -> QuerySet[SenseAssignment]:
    return SenseAssignment.objects.filter(item__corpus=corpus).exclude(verdict="", comment="")


def corrections_on(corpus: Corpus) -> QuerySet[Correction]:
    return Correction.objects.filter(~Q(headword="") | Q(links__isnull=False), corpus=corpus)


def check_nothing_is_lost(corpus: Corpus, version: Version) -> None:
    """Refuse a new version that lacks an occurrence with a decision or a correction."""

    def missing(key: str) -> Combinable:
        return ~Exists(Occurrence.objects.filter(key=OuterRef(key), id__range=version.ids))

    keys = {
        *decisions_on(corpus).filter(missing("item__key")).values_list("item__key", flat=True),
        *corrections_on(corpus).filter(missing("key")).values_list("key", flat=True),
    }
    if keys:
        lost = (
            Occurrence.objects.published([corpus])
            .filter(key__in=sorted(keys)[:LISTED])
            .select_related("lemma", "sentence")
        )
        lines = [
            f"- {use.lemma} [{use.sentence.source_id}] {use.sentence.plain.text[:200]}"
            for use in lost.order_by("id")
        ]
        raise UserError(
            gettext_noop(
                "Nothing was changed, as the new files lack uses that carry decisions or corrections (%(count)s):\n%(uses)s"
            ),
            {"count": len(keys), "uses": "\n".join(lines + ["…"] * (len(keys) > LISTED))},
        )


def release_vanished_items(corpus: Corpus) -> None:
    """Take items whose occurrences are gone, and which no one decided on, out of campaigns."""
    gone = Item.objects.filter(
        ~Exists(Occurrence.objects.published([corpus]).filter(key=OuterRef("key"))), corpus=corpus
    )
    ids = list(gone.values_list("pk", flat=True))
    gone.update(campaign=None, label=None)
    acceptance.settle(ids)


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
    campaigns = list(
        Campaign.objects.filter(items__corpus=corpus).values_list("pk", flat=True).distinct()
    )
    Change.objects.filter(assignment__item__corpus=corpus).delete()
    SenseAssignment.objects.filter(item__corpus=corpus).delete()
    Claim.objects.filter(item__corpus=corpus).delete()
    Item.objects.filter(corpus=corpus).delete()
    Correction.objects.filter(corpus=corpus).delete()
    Correction.history.filter(corpus_id=corpus.pk).delete()
    Campaign.objects.filter(pk__in=campaigns, items=None).delete()
