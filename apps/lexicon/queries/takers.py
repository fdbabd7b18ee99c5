"""Search by pattern: the headwords that have some forms among their complements."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count

from apps.lexicon.grammar.complements import Forms, forms_of
from apps.lexicon.grammar.patterns import Pattern, name_of
from apps.lexicon.models import Lemma
from apps.lexicon.queries.patterns import governments, plain_patterns_by_headword, stored_counts
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import Key, Word, headword_list
from apps.lexicon.queries.wishes import Wish
from apps.lexicon.tallies import BY_HEADWORD


class Taker(NamedTuple):
    """A word that has some forms among its complements."""

    word: Word
    uses: int
    patterns: list[Forms]  # those that have them, the commonest first

    @property
    def name(self) -> str:
        return name_of(self.patterns)


@lru_cache(32)
def takers(scope: Scope, forms: tuple[str, ...], *, exactly: bool) -> list[Taker]:
    """The word with most such uses first. A preposition alone stands for any of its cases."""
    wanted, known, found = [set(Wish(form=form).forms) for form in forms], headword_list(scope), []
    for key, patterns in _forms_by_headword(scope).items():
        having = [
            own
            for own in patterns
            if not any(choice.isdisjoint(own) for choice in wanted)
            and (len(own) == len(wanted) or not exactly)
        ]
        if having and key in known.places:
            word = known.words[known.places[key]]
            found.append(Taker(word, sum(patterns[own] for own in having), having))
    return sorted(found, key=lambda taker: (-taker.uses, known.places[taker.word.key]))


@lru_cache(4)
def _forms_by_headword(scope: Scope) -> dict[Key, dict[Forms, int]]:
    """The uses of each plain pattern, the commonest first."""
    known = dict(governments(scope, stored_counts(scope)))
    uses = {key: one.uses for key, one in known.items()}
    if scope.is_narrowed:
        uses = defaultdict(Counter)
        rows = scope.uses().exclude(roles="").values_list(*BY_HEADWORD, "slots")
        for lemma, clitic, slots, count in rows.annotate(Count("pk")):
            uses[lemma, clitic][slots] = count
    found = {}
    for key, own in uses.items():
        by_forms: Counter[Forms] = Counter()
        for slots, count in own.items():
            by_forms[forms_of(slots, known[key].governed)] += count
        found[key] = dict(by_forms.most_common())
    return found


def with_patterns(scope: Scope, found: Sequence[Taker]) -> list[tuple[Taker, Pattern]]:
    """Each with the commonest of its patterns that have the forms."""
    wanted = tuple((taker.word.key, taker.patterns[0]) for taker in found)
    return list(zip(found, named_patterns(scope, wanted), strict=True))


@lru_cache(32)
def named_patterns(scope: Scope, wanted: tuple[tuple[Key, Forms], ...]) -> list[Pattern]:
    lemmas = list(Lemma.objects.filter(pk__in=[lemma for (lemma, _), _ in wanted]))
    patterns = plain_patterns_by_headword(scope, lemmas)
    return [next(one for one in patterns[key] if one.forms == forms) for key, forms in wanted]
