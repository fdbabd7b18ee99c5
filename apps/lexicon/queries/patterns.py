"""A headword's patterns in a scope, and the headwords that have a pattern."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from apps.corpora.models import Corpus
from apps.lexicon.grammar.complements import Governed, complements, forms_of
from apps.lexicon.grammar.joining import joined
from apps.lexicon.grammar.patterns import (
    Filling,
    Pattern,
    Slot,
    SlotsTally,
    plain_patterns,
    read_name,
)
from apps.lexicon.models import Argument, Lemma, PatternCount
from apps.lexicon.queries.counts import filler_totals, of_headword
from apps.lexicon.queries.profiles import Filler, recurring, typical
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import Key
from apps.lexicon.tallies import BY_HEADWORD, tally_arguments

GOLD_VOTES = 10  # on a slot's role, for each one that a program has
AUTOMATIC_EXAMPLE = 6  # what it costs an example that its roles may be wrong


class Government(NamedTuple):
    """Of a headword in whole corpora. Leaving documents out does not change what it governs."""

    governed: Governed
    uses: Counter[str]  # by slots

    @classmethod
    def of(cls, scope: Scope, rows: Iterable[tuple[int, str, int]]) -> "Government":
        """Each row is a version, some slots and their uses."""
        uses: Counter[str] = Counter()
        sure = set()
        for version, slots, count in rows:
            uses[slots] += count
            if not _is_automatic(scope, version):
                sure.add(slots)
        return cls(complements(uses, sure), uses)


def _is_automatic(scope: Scope, version: int) -> bool:
    return scope.by_version[version].labels == Corpus.Labels.AUTOMATIC


def stored_counts(scope: Scope) -> QuerySet[PatternCount]:
    return PatternCount.objects.filter(version__in=scope.versions)


@lru_cache(256)
def government(scope: Scope, lemma_id: int, clitic: str) -> Government:
    rows = of_headword(stored_counts(scope), lemma_id, clitic).values_list(
        "version", "slots", "uses"
    )
    return Government.of(scope, rows)


@lru_cache(128)
def patterns_of(scope: Scope, lemma: Lemma, clitic: str) -> list[Pattern]:
    """As an entry prints them, the commonest first."""
    return joined(plain_patterns_of(scope, lemma, clitic))


def plain_patterns_of(scope: Scope, lemma: Lemma, clitic: str) -> list[Pattern]:
    """One for each set of forms, the commonest first."""
    return plain_patterns_by_headword(scope, [lemma], clitic).get((lemma.pk, clitic), [])


def plain_patterns_by_headword(
    scope: Scope, lemmas: Sequence[Lemma], clitic: str | None = None
) -> dict[Key, list[Pattern]]:
    which: dict[str, Any] = {"lemma__in": lemmas}
    if clitic is not None:
        which["clitic"] = clitic
    tallies: defaultdict[Key, list[SlotsTally]] = defaultdict(list)
    if scope.is_narrowed:
        for key, tally in tally_arguments(scope.uses().filter(**which), BY_HEADWORD).items():
            tallies[key[0], key[1]] += tally.by_slots.values()
    else:
        for count in stored_counts(scope).filter(**which).order_by("version", "slots"):
            tallies[count.lemma_id, count.clitic].append(_tally(count, scope))
    by_id = {lemma.pk: lemma for lemma in lemmas}
    return {
        key: plain_patterns(by_id[key[0]].with_clitic(key[1]), tallies[key], one.governed)
        for key, one in governments(scope, stored_counts(scope).filter(**which))
        if key in tallies
    }


def _tally(count: PatternCount, scope: Scope) -> SlotsTally:
    fillings = {slot: Filling(**filling) for slot, filling in count.fillings.items()}
    doubt = AUTOMATIC_EXAMPLE if _is_automatic(scope, count.version_id) else 0
    if not doubt:
        for filling in fillings.values():
            filling.roles = Counter({role: GOLD_VOTES * n for role, n in filling.roles.items()})
    examples = [(penalty + doubt, pk) for penalty, pk in count.examples]
    return SlotsTally(count.slots, count.uses, Counter(count.actors), fillings, examples)


def governments(scope: Scope, counts: QuerySet[PatternCount]) -> Iterator[tuple[Key, Government]]:
    rows = counts.order_by("lemma_id", "clitic")
    columns = rows.values_list(*BY_HEADWORD, "version", "slots", "uses")
    for key, own in groupby(columns.iterator(10_000), itemgetter(0, 1)):
        yield key, Government.of(scope, (row[2:] for row in own))


def patterns_among(
    scope: Scope, lemma: Lemma, clitic: str, tallies: Iterable[SlotsTally]
) -> list[Pattern]:
    """Of some of a headword's uses, as an entry prints them."""
    governed = government(scope.whole(), lemma.pk, clitic).governed
    return joined(plain_patterns(lemma.with_clitic(clitic), tallies, governed))


def slots_of_pattern(scope: Scope, lemma_id: int, clitic: str, name: str) -> tuple[str, ...]:
    """For a Query that finds just its uses."""
    governed, uses = government(scope.whole(), lemma_id, clitic)
    wanted = read_name(name)
    return tuple(sorted(slots for slots in uses if forms_of(slots, governed) in wanted))


def typical_fillers(scope: Scope, slots: Sequence[Slot]) -> list[list[Filler]]:
    """For each slot. Rare fillers are not stored, so a count may be a little too low."""
    anywhere = filler_totals(scope.whole(), recurring(slot.fillers for slot in slots))
    return [typical(slot.fillers, slot.uses, anywhere) for slot in slots]


def best_examples(patterns: Sequence[Pattern]) -> list[int]:
    """For each, the id of a good sentence whose slots have typical words."""
    ids = [pk for pattern in patterns for pk in pattern.examples]
    arguments = defaultdict(list)
    rows = Argument.objects.filter(occurrence__in=ids).values_list("occurrence", "slot", "filler")
    for pk, slot, filler in rows:
        arguments[pk].append((slot, filler))
    return [
        min((penalty + one.oddness(arguments[pk]), pk) for penalty, pk in one.candidates)[1]
        for one in patterns
    ]
