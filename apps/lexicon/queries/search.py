"""Search in reverse: from roles, forms and fillers to the words that take them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum, TextField, Value
from django.db.models.functions import Concat

from apps.common.expressions import NumberIn
from apps.corpora.tagset import ASPECTS
from apps.lexicon.grammar.frames import split_frame
from apps.lexicon.models import LemmaCount, Occurrence, RoleCount
from apps.lexicon.queries.counts import countable
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import CountedWords, Key, headword_list, vocabulary
from apps.lexicon.queries.wishes import Wish, from_indexes, leading, slot_conditions
from apps.lexicon.tallies import BY_HEADWORD

CLITICS = {"se": Q(se=True), "si": Q(si=True), "none": Q(se=False, si=False)}  # a use may have both
FRAME_CLITICS = {"se": Q(se=True), "si": Q(se=False, si=True), "": CLITICS["none"]}


class Query(NamedTuple):
    wishes: tuple[Wish, ...] = ()
    frame: str = ""  # exactly these roles, with the clitic
    clitic: str = ""  # one of CLITICS
    negated: bool | None = None
    passive: bool | None = None
    frame_forms: tuple[Wish, ...] = ()  # of the frame's slots, which may meet the wishes too
    lemmas: tuple[int, ...] = ()  # their ids
    aspect: str = ""  # of the word: "perfective"
    headword_clitic: str | None = None  # "" for the headword that has none
    slots: tuple[str, ...] | None = None  # those of a pattern's uses

    @property
    def needs_uses(self) -> bool:
        """Whether the stored counts of frames are too coarse to answer it."""
        if self.frame_forms or self.slots is not None:
            return True
        return any(wish.form or wish.filler for wish in self.wishes)

    @property
    def needs_roles(self) -> bool:
        return bool(self.wishes or self.frame or self.slots)

    @property
    def only_wish(self) -> Wish | None:
        """The slot that it asks for, if it asks nothing else of a use."""
        is_plain = self == Query(self.wishes, lemmas=self.lemmas, aspect=self.aspect)
        if is_plain and len(self.wishes) == 1 and not self.wishes[0].absent:
            return self.wishes[0]
        return None

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Filter occurrences or, unless it needs those, frame counts; by all but the aspect."""
        if self.lemmas:
            rows = rows.filter(lemma__in=self.lemmas)
        if self.headword_clitic is not None:
            rows = rows.filter(clitic=self.headword_clitic)
        if self.slots is not None:
            rows = rows.filter(slots__in=self.slots).exclude(roles="")
        if self.clitic:
            rows = rows.filter(CLITICS[self.clitic])
        if self.negated is not None:
            rows = rows.filter(negated=self.negated)
        if self.passive is not None:
            rows = rows.filter(passive=self.passive)
        if self.frame:
            clitic, roles = split_frame(self.frame)
            rows = rows.filter(FRAME_CLITICS[clitic], roles=" ".join(roles))
        if self.wishes and all(wish.absent for wish in self.wishes):
            rows = rows.exclude(roles="")  # a use that no one gave roles does not lack any
        if rows.model is Occurrence:
            return self._with_slots(rows)
        return self._with_roles(rows)

    def _with_slots(self, uses: QuerySet[Occurrence]) -> QuerySet[Occurrence]:
        first = [] if self.lemmas else leading([*self.wishes, *self.frame_forms])
        if first:
            uses = uses.filter(from_indexes(first))
        uses = uses.filter(*slot_conditions(self.wishes, first))
        return uses.filter(*slot_conditions(self.frame_forms, first))

    def _with_roles(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        rows = rows.alias(padded=Concat(Value(" "), "roles", Value(" "), output_field=TextField()))
        for wish, times in Counter(self.wishes).items():
            if wish.absent:
                rows = rows.exclude(padded__contains=f" {wish.role} ")
            else:
                together = " ".join(repeat(wish.role, times))  # as roles are in order
                rows = rows.filter(padded__contains=f" {together} ")
        return rows


def matching_uses(scope: Scope, query: Query) -> QuerySet[Occurrence]:
    uses = query.narrow(scope.uses())
    if query.aspect:
        uses = uses.filter(lemma__in=_of_aspect(scope, query.aspect))
    return uses


@lru_cache(32)
def matching_words(scope: Scope, query: Query, *, by_lemma: bool = False) -> CountedWords:
    """The most frequent first."""
    return ranked_words(scope, query, _uses_by_headword(scope, query), by_lemma=by_lemma)


def ranked_words(
    scope: Scope, query: Query, rows: Iterable[tuple[int, str, int]], *, by_lemma: bool
) -> CountedWords:
    """Each row is a lemma's id, a clitic and some uses."""
    of_aspect = set(_of_aspect(scope, query.aspect)) if query.aspect else None
    counts: defaultdict[Key, int] = defaultdict(int)
    for lemma, clitic, uses in rows:
        if of_aspect is None or lemma in of_aspect:
            counts[lemma, "" if by_lemma else clitic] += uses
    known = vocabulary(scope) if by_lemma else headword_list(scope)
    return CountedWords(known, counts, of_all=not query.needs_roles)


def _uses_by_headword(scope: Scope, query: Query) -> Iterable[tuple[int, str, int]]:
    """From the coarsest counts that can tell."""
    wish = query.only_wish
    is_counted = wish and not (wish.filler or wish.is_basic or len(wish.forms) > 1)
    if wish and is_counted and not scope.is_narrowed:
        counts = RoleCount.objects.filter(role=wish.role) if wish.role else LemmaCount.objects.all()
        counts = counts.filter(version__in=scope.versions)
        if query.lemmas:
            counts = counts.filter(lemma__in=query.lemmas)
        uses = NumberIn("forms", wish.form) if wish.form else "uses"
        return counts.values_list(*BY_HEADWORD).annotate(total=Sum(uses)).filter(total__gt=0)
    if query.needs_uses:
        return list(query.narrow(scope.uses()).values_list(*BY_HEADWORD).annotate(Count("pk")))
    rows, total = countable(scope)
    return list(query.narrow(rows).values_list(*BY_HEADWORD).annotate(total=total))


def _of_aspect(scope: Scope, aspect: str) -> list[int]:
    return [word.id for word in vocabulary(scope).words if ASPECTS.get(word.aspect) == aspect]
