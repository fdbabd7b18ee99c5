"""The team's entries, and the words that still lack one."""

from django.db.models import Count, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from apps.entries.models import EditedEntry, EditedEntryQuerySet, Remark
from apps.lexicon.models import LemmaCount
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import Word, headword_list

ORDERS = {
    "frequency": ("-uses", "lemma__sort_key", "pk"),
    "alphabet": ("lemma__sort_key", "lemma", "clitic"),
    "changed": ("-updated", "pk"),
}


def listed(entries: EditedEntryQuerySet, scope: Scope, order: str) -> EditedEntryQuerySet:
    """Each with its `uses` and `comments`."""
    counts = LemmaCount.objects.filter(
        lemma=OuterRef("lemma"), clitic=OuterRef("clitic"), version__in=scope.versions
    )
    uses = counts.values("lemma").annotate(total=Sum("uses")).values("total")
    remarks = Remark.objects.filter(entry=OuterRef("pk"), step="").order_by()
    comments = remarks.values("entry").annotate(total=Count("pk")).values("total")
    counted = entries.annotate(
        uses=Coalesce(Subquery(uses), 0), comments=Coalesce(Subquery(comments), 0)
    )
    return counted.select_related("lemma", "assignee").order_by(*ORDERS[order])


def by_state() -> dict[str, int]:
    return dict(EditedEntry.objects.values_list("state").annotate(Count("pk")))


def not_begun(scope: Scope) -> list[Word]:
    """The most frequent first."""
    begun = set(EditedEntry.objects.values_list("lemma", "clitic"))
    return [word for word in headword_list(scope).by_frequency if word.key not in begun]
