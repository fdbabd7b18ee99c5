"""Like uses of a word: those with one pattern, and among them those with one filler."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode
from zlib import crc32

from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.lexicon.grammar.arguments import FIXED, SUBJECT, spellings
from apps.lexicon.grammar.complements import Governed, forms_of
from apps.lexicon.grammar.patterns import NO_FORMS, read_name
from apps.lexicon.grammar.wording import Part, as_text
from apps.lexicon.models import Argument, Lemma, Occurrence
from apps.lexicon.queries.patterns import government, plain_patterns_by_headword
from apps.lexicon.queries.profiles import EMPTY_FILLERS
from apps.lexicon.queries.scope import Scope

MOST_GROUPED = 5000  # uses, so that a common word costs no more than a rarer one
EVERY_PATTERN = "*"
SMALLEST = 2
MOST_FILLERS = 30  # groups in a pattern


class Criteria(NamedTuple):
    """Each that is given narrows a word's uses."""

    pattern: str = ""  # its name, after its headword's clitic if that has one: "3 pri+5", "se:2"
    form: str = ""  # a basic one
    filler: str = ""  # lemmas, any of which an argument has, in that form if one is given

    @property
    def given(self) -> dict[str, str]:
        return {name: value for name, value in self._asdict().items() if value}

    @property
    def query(self) -> str:
        return urlencode(self.given)

    @property
    def mark(self) -> str:
        """Short enough for an address to list many."""
        return f"{crc32(repr(tuple(self)).encode()):x}"


@dataclass
class Group:
    criteria: Criteria
    parts: list[Part]  # its pattern in words
    uses: int
    by_filler: list["Group"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return as_text(self.parts)


def matching(
    uses: QuerySet[Occurrence], scope: Scope, lemma: Lemma, criteria: Criteria
) -> QuerySet[Occurrence]:
    """A use with no roles counts as one with no complement."""
    if criteria.pattern not in ("", EVERY_PATTERN):
        clitic, _, name = criteria.pattern.rpartition(":")
        governed, known = government(scope.whole(), lemma.pk, clitic)
        wanted = read_name(name)
        slots = [one for one in known if forms_of(one, governed) in wanted]
        has_pattern = Q(slots__in=slots) & ~Q(roles="")
        if () in wanted:
            has_pattern |= Q(roles="")
        uses = uses.filter(has_pattern, clitic=clitic)
    arguments = Argument.objects.filter(occurrence=OuterRef("pk"))
    if criteria.form:
        arguments = arguments.filter(basic_form=criteria.form)
    if criteria.filler:
        words = re.findall(r"(?:[^\s,]|,(?=\d))+", criteria.filler)  # but “2,5” is one word
        arguments = arguments.filter(filler__in={one for word in words for one in spellings(word)})
    return uses.filter(Exists(arguments)) if criteria.form or criteria.filler else uses


@lru_cache(64)
def worded_patterns(scope: Scope, lemma: Lemma) -> dict[str, list[Part]]:
    """By their names in Criteria, the commonest first."""
    found = plain_patterns_by_headword(scope.whole(), [lemma]).values()
    patterns = sorted((one for own in found for one in own), key=lambda one: -one.uses)
    return {_name(one.headword.clitic, one.name): one.parts for one in patterns}


def pattern_parts(scope: Scope, lemma: Lemma, pattern: str) -> list[Part]:
    """Only the headword, if the corpora have no such pattern."""
    headword = lemma.with_clitic(pattern.rpartition(":")[0])
    return worded_patterns(scope, lemma).get(pattern) or [Part(str(headword), None)]


def _name(clitic: str, name: str) -> str:
    return f"{clitic}:{name}" if clitic else name


def groups_of(uses: QuerySet[Occurrence], scope: Scope, lemma: Lemma) -> list[Group]:
    """Of the first MOST_GROUPED of some uses, the biggest first."""
    rows = list(uses.order_by("id").values_list("id", "clitic", "roles", "slots")[:MOST_GROUPED])
    arguments = defaultdict(list)
    found = Argument.objects.filter(occurrence__in=[pk for pk, *_ in rows]).order_by()
    for pk, *argument in found.values_list("occurrence", "slot", "basic_form", "filler"):
        arguments[pk].append(_Filled(*argument))
    clitics = {clitic for _, clitic, *_ in rows}
    governed = {one: government(scope.whole(), lemma.pk, one).governed for one in clitics}
    by_pattern = defaultdict(list)
    for pk, clitic, roles, slots in rows:
        name = " ".join(forms_of(slots if roles else "", governed[clitic])) or NO_FORMS
        by_pattern[clitic, name].append(arguments[pk])
    groups = []
    for (clitic, name), own in by_pattern.items():
        pattern = _name(clitic, name)
        group = Group(Criteria(pattern), pattern_parts(scope, lemma, pattern), len(own))
        by_filler = [
            Group(Criteria(pattern, form, filler), group.parts, count)
            for form, filler, count in _fillers(own, governed[clitic])
            if count < group.uses
        ]
        group.by_filler = _biggest(by_filler)[:MOST_FILLERS]
        groups.append(group)
    return _biggest(groups)


class _Filled(NamedTuple):
    slot: str
    form: str
    filler: str


def _fillers(uses: list[list[_Filled]], governed: Governed) -> Iterator[tuple[str, str, int]]:
    """Those of a subject, a complement or an idiom, each with its form and its uses."""
    having, telling = defaultdict(set), {}
    for number, arguments in enumerate(uses):
        for slot, form, filler in arguments:
            having[form, filler.lower()].add(number)  # as `matching` ignores case
            if slot == SUBJECT or slot in governed or FIXED in slot:
                telling[form, filler.lower()] = filler
    for (form, word), filler in telling.items():
        if word and word not in EMPTY_FILLERS:
            yield form, filler, len(having[form, word])


def _biggest(groups: list[Group]) -> list[Group]:
    large = [group for group in groups if group.uses >= SMALLEST]
    return sorted(large, key=lambda group: (-group.uses, group.criteria))


def next_group(groups: list[Group], passed: Collection[str]) -> Group | None:
    """The biggest whose mark is not in `passed`. A pattern that was passed gives way to its fillers."""
    offered = []
    for group in groups:
        offered += group.by_filler if group.criteria.mark in passed else [group]
    return next((one for one in _biggest(offered) if one.criteria.mark not in passed), None)
