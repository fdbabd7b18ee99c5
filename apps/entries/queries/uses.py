"""A headword's uses in memory, and what annotators or a run have said of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet

from apps.accounts.models import User
from apps.annotation.models import AcceptedSense
from apps.common.iterables import batched
from apps.corpora.models import Corpus
from apps.entries.fitting import Use
from apps.entries.models import WORKING_INVENTORY
from apps.entries.records import GROUP
from apps.lexicon.models import Argument, Occurrence
from apps.lexicon.queries.patterns import AUTOMATIC_EXAMPLE, government
from apps.lexicon.queries.scope import Scope
from apps.lexicon.tallies import StoredArgument
from apps.wsd.models import Suggestion

SAMPLE = 1500  # uses of a headword, and as many again that are annotated
Link = int | str  # an inventory's sense, or a run's group


class WordInScope(NamedTuple):
    scope: Scope
    lemma_id: int  # 0 for a word that only a dictionary has
    clitic: str

    def occurrences(self) -> QuerySet[Occurrence]:
        return self.scope.uses().filter(lemma=self.lemma_id, clitic=self.clitic)

    def accepted(self) -> QuerySet[AcceptedSense]:
        keys = self.occurrences().values("key")
        return AcceptedSense.objects.filter(lemma=self.lemma_id, key__in=keys)

    def suggestions(self, member: User) -> QuerySet[Suggestion]:
        keys = self.occurrences().values("key")
        return Suggestion.objects.visible_to(member).filter(lemma=self.lemma_id, key__in=keys)


@lru_cache(16)
def sample(word: WordInScope) -> list[Use]:
    """A key is a hash of its sentence, so the smallest ones are a random sample."""
    return load(word, word.occurrences().order_by("key")[:SAMPLE])


@lru_cache(16)
def with_keys(word: WordInScope, keys: frozenset[int]) -> list[Use]:
    batches = (word.occurrences().filter(key__in=batch) for batch in batched(sorted(keys)))
    return [use for batch in batches for use in load(word, batch)]


def load(word: WordInScope, found: QuerySet[Occurrence]) -> list[Use]:
    rows, governed = list(found), government(*word).governed
    arguments = defaultdict(list)
    for ids in batched(row.pk for row in rows):
        stored = Argument.objects.filter(occurrence__in=ids)
        for pk, *values in stored.values_list("occurrence", *StoredArgument._fields):
            arguments[pk].append(StoredArgument(*values))
    uses = []
    for row in rows:
        corpus = word.scope.corpus_of(row)
        doubt = AUTOMATIC_EXAMPLE if corpus.labels == Corpus.Labels.AUTOMATIC else 0
        use = Use(
            id=row.pk,
            key=row.key,
            version=row.version_id,
            penalty=row.penalty + doubt,
            slots=row.slots,
            actor=row.actor,
            passive=_passive(row),
            arguments=tuple(arguments[row.pk]),
            governed=governed,
        )
        uses.append(use)
    return uses


def _passive(use: Occurrence) -> str:
    if not use.passive:
        return ""
    return "se" if use.se else "biti"


def annotated(word: WordInScope, senses: Collection[int]) -> dict[int, set[Link]]:
    """By key. A decision between the draft's own senses overrules those in a dictionary."""
    rows = word.accepted().filter(sense__in=senses).order_by("key")
    links: defaultdict[int, set[Link]] = defaultdict(set)
    own: dict[int, set[Link]] = {}
    for key, sense, slug in rows.values_list("key", "sense", "inventory__slug")[:SAMPLE]:
        links[key].add(sense)
        if slug == WORKING_INVENTORY:
            own[key] = {sense}
    return links | own


def grouped(word: WordInScope, member: User, groups: Iterable[str]) -> dict[int, set[Link]]:
    """By key."""
    runs = {int(found[1]) for group in groups if (found := GROUP.fullmatch(group))}
    rows = word.suggestions(member).filter(run__in=runs).order_by("key")
    return {
        key: {f"{run}:{label}"}
        for key, run, label in rows.values_list("key", "run", "label")[:SAMPLE]
    }
