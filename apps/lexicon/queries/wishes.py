"""The slots that a search asks of a use, as conditions on its arguments."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from apps.lexicon.grammar.arguments import spellings
from apps.lexicon.grammar.known_forms import CASES, PREPOSITIONS
from apps.lexicon.models import Argument


class Wish(NamedTuple):
    """One slot that a use must have, or must not. What is left empty can be anything."""

    role: str = ""
    form: str = ""  # or a preposition alone, for any of its cases
    filler: str = ""
    absent: bool = False
    is_basic: bool = False  # whether `form` is a basic form
    is_spelt: bool = False  # whether the capitals of `filler` count

    @property
    def forms(self) -> list[str]:
        if self.form in PREPOSITIONS:
            return [f"{self.form}+{case}" for case in CASES]
        return [self.form] if self.form else []

    @property
    def fillers(self) -> list[str]:
        if not self.filler:
            return []
        return [self.filler] if self.is_spelt else sorted(spellings(self.filler))

    @property
    def of_argument(self) -> Q:
        given = {
            "role__in": [self.role] if self.role else [],
            "basic_form__in" if self.is_basic else "form__in": self.forms,
            "filler__in": self.fillers,
        }
        return Q(**{name: values for name, values in given.items() if values})

    @property
    def condition(self) -> Q:
        """On an occurrence."""
        found = Q(Exists(_own_arguments(self.of_argument)))
        return ~found if self.absent else found

    def overlaps(self, other: "Wish") -> bool:
        """Whether one slot could meet both."""
        pairs = (
            (self.role.split(), other.role.split()),
            (self.forms, other.forms),
            (self.fillers, other.fillers),
        )
        return all(set(mine) & set(theirs) for mine, theirs in pairs if mine and theirs)


def _own_arguments(condition: Q) -> QuerySet[Argument]:
    return Argument.objects.filter(condition, occurrence=OuterRef("pk")).order_by()


def leading(wishes: Iterable[Wish]) -> list[Wish]:
    """Where a search over all words starts: at a filler, else at every form, else at a role."""
    wanted = [wish for wish in wishes if not wish.absent]
    with_filler = [wish for wish in wanted if wish.filler]
    with_form = [wish for wish in wanted if wish.form]
    return with_filler[:1] or with_form or wanted[:1]


def from_indexes(wishes: Iterable[Wish]) -> Q:
    """Their conditions, written so that the database reads only the uses that meet them all."""
    first, *others = (
        Argument.objects.filter(wish.of_argument).order_by().values("occurrence") for wish in wishes
    )
    return Q(pk__in=first.intersection(*others) if others else first)


def slot_conditions(wishes: Collection[Wish], met: Collection[Wish]) -> Iterator[Q]:
    """Each wish needs a slot of its own. Those in `met` are known to have some slot.

    By Hall's theorem, that is so just when any n wishes are met by n slots between them.
    """
    yield from (wish.condition for wish in wishes if wish not in met)
    wanted = Counter(wish for wish in wishes if not wish.absent)
    for rivals in _overlapping_sets(wanted):
        needed = sum(wanted[wish] for wish in rivals)
        if needed > 1:
            meeting = _own_arguments(Q(*(wish.of_argument for wish in rivals), _connector=Q.OR))
            slots = meeting.values("occurrence").annotate(slots=Count("place"))
            yield Q(Exists(slots.filter(slots__gte=needed)))


def _overlapping_sets(wishes: Iterable[Wish]) -> list[list[Wish]]:
    """Each wish alone, and every set of them that overlaps hold together."""
    found: set[frozenset[Wish]] = set()
    grown = {frozenset([wish]) for wish in wishes}
    while grown:
        found |= grown
        grown = {
            rivals | {wish}
            for rivals in grown
            for wish in wishes
            if wish not in rivals and any(map(wish.overlaps, rivals))
        }
    return sorted(map(sorted, found))
