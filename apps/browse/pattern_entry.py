"""What an entry opens with: a headword's patterns, by sense where its uses have senses."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import Http404, QueryDict

from apps.accounts.models import Visitor
from apps.annotation.queries.inventories import first_counted, inventories_of
from apps.annotation.queries.search import Search
from apps.annotation.queries.senses import patterns_by_sense, senses_in
from apps.browse.patterns import Shown, add_best_examples, main_patterns, shown
from apps.common.paging import CountedPaginator
from apps.lexicon.grammar.patterns import Pattern, read_name
from apps.lexicon.models import Lemma, Role
from apps.lexicon.queries.patterns import (
    patterns_among,
    patterns_of,
    plain_patterns_of,
    slots_of_pattern,
)
from apps.lexicon.queries.runs import occurrences_by_id
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.search import Query
from apps.senses.models import Inventory, Sense

PATTERNS_OF_SENSE = 3
RARER_PATTERNS = 12
USES_ON_PAGE = 30
MOST_SORTED = 2000  # more come in the order of the text, which costs only a page
SENSES_FIRST_FROM = 0.25  # of the uses; fewer would hide what the word takes


class SenseGroup(NamedTuple):
    sense: Sense
    uses: int
    patterns: list[Shown]


@dataclass
class PatternEntry:
    scope: Scope
    reader: Visitor
    lemma: Lemma
    clitic: str
    roles: dict[str, Role]

    def overview(self, parameters: QueryDict) -> dict[str, Any]:
        patterns = patterns_of(self.scope, self.lemma, self.clitic)
        total, inventory = sum(one.uses for one in patterns), self._inventory(parameters)
        preposition = parameters.get("preposition", "")
        having = self._with_preposition(preposition) if preposition else []
        main = main_patterns(having or patterns)
        rare = [pattern for pattern in having or patterns if pattern not in main]
        listed = rare if parameters.get("patterns") == "all" else rare[:RARER_PATTERNS]
        groups = self._by_sense(inventory) if inventory and not having else []
        in_full = shown(main, self.scope, self.roles)
        add_best_examples([*in_full, *(one for g in groups for one in g.patterns)], self.scope)
        return {
            "group": "patterns",
            "patterns": in_full,
            "rarer": listed,
            "rarer_count": len(rare),
            "preposition": preposition,
            "has_preposition": bool(having),
            "inventory": inventory,
            "sense_groups": groups,
            "senses_first": sum(group.uses for group in groups) >= SENSES_FIRST_FROM * total,
        }

    def one_pattern(self, parameters: QueryDict) -> dict[str, Any]:
        """With its sentences, the best examples first."""
        name, sense = parameters.get("pattern", ""), self._sense(parameters.get("sense", ""))
        about = self.scope, self.lemma, self.clitic
        if sense:
            by_sense = patterns_by_sense(*about, sense.entry.inventory)
            patterns = by_sense.get(sense.pk, [])
        else:
            patterns = patterns_of(*about)
        if not (pattern := _named(patterns, name)):
            return {"group": "pattern"}
        slots = slots_of_pattern(self.scope, self.lemma.pk, self.clitic, name)
        query = Query(lemmas=(self.lemma.pk,), headword_clitic=self.clitic, slots=slots)
        uses = Search(self.scope, self.reader, query, sense).uses()
        uses = (
            uses.order_by("penalty", "id") if pattern.uses <= MOST_SORTED else uses.order_by("id")
        )
        ids = uses.values_list("id", flat=True)
        page = CountedPaginator(ids, USES_ON_PAGE, pattern.uses).get_page(parameters.get("page"))
        (one,) = shown([pattern], self.scope, self.roles)
        for use in occurrences_by_id(list(page)):
            one.add_example(use, self.scope)
        out_of = sum(other.uses for other in patterns)
        return {
            "group": "pattern",
            "patterns": [one],
            "page": page,
            "sense": sense,
            "out_of": out_of,
        }

    def _with_preposition(self, preposition: str) -> list[Pattern]:
        plain = plain_patterns_of(self.scope, self.lemma, self.clitic)
        having = [one for one in plain if f" {preposition}+" in f" {one.name}"]
        tallies = [tally for pattern in having for tally in pattern.all_tallies]
        return patterns_among(self.scope, self.lemma, self.clitic, tallies)

    def _inventory(self, parameters: QueryDict) -> Inventory | None:
        inventories = inventories_of(self.scope, self.lemma, self.reader)
        if "inventory" in parameters:
            return next((one for one in inventories if one.slug == parameters["inventory"]), None)
        return first_counted(self.scope, inventories)

    def _sense(self, number: str) -> Sense | None:
        if not number:
            return None
        readable = Sense.objects.visible_to(self.reader).of(self.lemma)
        if found := next((sense for sense in readable if str(sense.pk) == number), None):
            return found
        raise Http404

    def _by_sense(self, inventory: Inventory) -> list[SenseGroup]:
        by_sense = patterns_by_sense(self.scope, self.lemma, self.clitic, inventory)
        if not by_sense:
            return []
        senses = [
            one for one in senses_in(self.reader, self.lemma, inventory) if one.pk in by_sense
        ]
        main = {one: main_patterns(by_sense[one.pk])[:PATTERNS_OF_SENSE] for one in senses}
        every = iter(shown([one for own in main.values() for one in own], self.scope, self.roles))
        return [
            SenseGroup(
                sense, sum(one.uses for one in by_sense[sense.pk]), [next(every) for _ in own]
            )
            for sense, own in main.items()
        ]


def _named(patterns: list[Pattern], name: str) -> Pattern | None:
    """An address may name any sets of forms, whether or not an entry joins just those."""
    wanted = read_name(name)
    parts = [one for one in patterns if not wanted.isdisjoint(one.tallies)]
    if not parts:
        return None
    first = parts[0]
    if first.tallies.keys() == wanted:
        return first
    tallies = {forms: own for one in parts for forms, own in one.tallies.items() if forms in wanted}
    return Pattern(first.headword, tallies, first.governed, first.alternatives)
