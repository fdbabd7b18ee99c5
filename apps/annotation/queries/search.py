"""A search, which may also ask for an accepted sense."""

import re
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from apps.accounts.models import Visitor
from apps.annotation.models import AcceptedSense
from apps.lexicon.models import Occurrence
from apps.lexicon.queries import concordance
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.search import Query, matching_uses, matching_words, ranked_words
from apps.lexicon.queries.vocabulary import CountedWords
from apps.senses.models import Sense


@dataclass
class Search:
    """Senses change with every decision, so only a search that asks for none is remembered."""

    scope: Scope
    reader: Visitor
    query: Query
    sense: Sense | None = None
    gloss: str = ""

    @property
    def asks_for_sense(self) -> bool:
        return bool(self.sense or self.gloss)

    @property
    def is_empty(self) -> bool:
        """A document is something to look for, while a corpus or a genre is only where to look."""
        return self.query == Query() and not self.asks_for_sense and not self.scope.document

    def uses(self) -> QuerySet[Occurrence]:
        uses = matching_uses(self.scope, self.query)
        readable = Sense.objects.visible_to(self.reader)
        if self.sense:
            uses = _with_one_of(uses, readable.filter(pk=self.sense.pk))
        if self.gloss:
            uses = _with_one_of(uses, readable.filter(gloss__iregex=re.escape(self.gloss)))
        return uses

    def words(self, *, by_lemma: bool = False) -> CountedWords:
        """The most frequent first."""
        if not self.asks_for_sense:
            return matching_words(self.scope, self.query, by_lemma=by_lemma)
        counts = self.uses().values_list("lemma", "clitic").annotate(Count("pk"))
        return ranked_words(self.scope, self.query, counts, by_lemma=by_lemma)

    def first_ids(self, order: str) -> list[int]:
        """Of the lines of its concordance."""
        if self.asks_for_sense:
            return concordance.first_ids(self.uses(), order)
        return concordance.first_matching_ids(self.scope, self.query, order)


def _with_one_of(uses: QuerySet[Occurrence], senses: QuerySet[Sense]) -> QuerySet[Occurrence]:
    return uses.filter(key__in=AcceptedSense.objects.filter(sense__in=senses).values("key"))
