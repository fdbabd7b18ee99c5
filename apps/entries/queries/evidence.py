"""What the corpus says of a draft: each sense's uses, each slot's share, and where they disagree."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from apps.accounts.models import User
from apps.entries import editing, fitting
from apps.entries.fitting import Use
from apps.entries.queries import uses
from apps.entries.queries.uses import Link, WordInScope
from apps.entries.queries.words import headword_of_content, lemma_for
from apps.entries.records import EditedSense, EntryContent, Phrase
from apps.lexicon.grammar.patterns import Pattern
from apps.lexicon.queries.phrases import Phrase as PhraseCandidate
from apps.lexicon.queries.phrases import phrase_candidates, uses_of_phrase
from apps.lexicon.queries.scope import Scope
from apps.senses.models import Sense

FREQUENT_SHARE, FREQUENT_USES = 0.05, 3
RARE_PATTERNS = 8  # that are offered
FOUND = 200  # sentences of a phrase, or with the words that the author looks for


class Missing(NamedTuple):
    """A pattern of the uses that fit none of the entry's."""

    pattern: Pattern
    uses: list[Use]
    is_frequent: bool


class Evidence:
    def __init__(self, content: EntryContent, member: User) -> None:
        self.content, self.member = content, member
        self.headword = headword_of_content(content)
        self.lemma = lemma_for(self.headword)
        self.scope = Scope(reader=member)
        self.word = WordInScope(self.scope, self.lemma.pk or 0, self.headword.clitic)

    @cached_property
    def sample(self) -> list[Use]:
        return uses.sample(self.word)

    @property
    def is_sampled(self) -> bool:
        return len(self.sample) == uses.SAMPLE

    @cached_property
    def framed(self) -> list[Use]:
        """Those of the sample that have roles."""
        return [use for use in self.sample if use.arguments]

    @cached_property
    def inventory_senses(self) -> dict[int, Sense]:
        """All of the word's, in any inventory."""
        return {sense.pk: sense for sense in Sense.objects.of(self.lemma)}

    def links_of(self, sense: EditedSense) -> set[Link]:
        """Decisions follow a merge in their inventory, and so do these."""
        linked = filter(None, map(self.inventory_senses.get, sense.linked_senses))
        return {*(one.survivor.pk for one in linked), *sense.linked_groups}

    @cached_property
    def _own_uses(self) -> dict[str, list[Use]]:
        links = {sense.id: self.links_of(sense) for sense in self.content.senses}
        every = set().union(*links.values())
        said = uses.grouped(self.word, self.member, [x for x in every if isinstance(x, str)])
        said |= uses.annotated(self.word, [x for x in every if isinstance(x, int)])
        own = defaultdict(list)
        for use in uses.with_keys(self.word, frozenset(said)):
            sharing = [sense for sense in self.content.senses if links[sense.id] & said[use.key]]
            for sense_id in fitting.claimants(use, sharing):
                own[sense_id].append(use)
        return own

    def uses_of(self, sense: EditedSense) -> list[Use]:
        """Those that are annotated with its links, or grouped under them."""
        return self._own_uses.get(sense.id, [])

    @cached_property
    def said_keys(self) -> set[int]:
        """Of the uses that some sense has."""
        return {use.key for some in self._own_uses.values() for use in some}

    @cached_property
    def _likely_uses(self) -> dict[str | None, list[Use]]:
        likely = defaultdict(list)
        for use in self.free(self.framed):
            if use.key not in self.said_keys:
                likely[fitting.sole_claimant(use, self.content.senses)].append(use)
        return likely

    def likely_uses_of(self, sense: EditedSense) -> list[Use]:
        """Those that no sense has yet, and that fit it alone. No share is counted on them."""
        return self._likely_uses.get(sense.id, [])

    def examples_of(self, sense: EditedSense, patterns: Collection[int]) -> tuple[int, ...]:
        """The places of its corpus examples that fit these of its patterns better than the rest."""
        keys = [example.use for example in sense.examples]
        found = uses.with_keys(self.word, frozenset(key for key in keys if key is not None))
        chosen = replace(sense, patterns=editing.picked(sense.patterns, patterns))
        rest = replace(sense, patterns=editing.without(sense.patterns, patterns))
        own = {u.key for u in found if fitting.best_fit(u, chosen) > fitting.best_fit(u, rest)}
        return tuple(place for place, key in enumerate(keys) if key in own)

    @cached_property
    def phrase_candidates(self) -> list[PhraseCandidate]:
        return phrase_candidates(*self.word) if self.lemma.pk else []

    def candidates_in(self, phrase: Phrase) -> list[PhraseCandidate]:
        """The author may have added to their wording: “imeti rad koga”."""
        words = set(phrase.text.lower().replace("(", " ").replace(")", " ").split())
        return [one for one in self.phrase_candidates if words >= set(one.wording.lower().split())]

    @cached_property
    def _taken_candidates(self) -> list[PhraseCandidate]:
        return [one for phrase in self.content.phrases for one in self.candidates_in(phrase)]

    @property
    def open_candidates(self) -> list[PhraseCandidate]:
        return [one for one in self.phrase_candidates if one not in self._taken_candidates]

    def uses_of_phrase(self, phrase: Phrase) -> list[Use]:
        """The best of them."""
        found = []
        for candidate in self.candidates_in(phrase):
            having = uses_of_phrase(*self.word, candidate.form, candidate.filler)
            found += uses.load(self.word, having.order_by("penalty", "id")[:FOUND])
        return found

    def free(self, some: Iterable[Use]) -> list[Use]:
        """Those with roles that are no idiom, and none of the entry's phrases."""
        return [use for use in some if use.arguments and not self.is_in_phrase(use)]

    def is_in_phrase(self, use: Use) -> bool:
        fillings = {(argument.basic_form, argument.filler) for argument in use.arguments}
        taken = ((one.form, one.filler) for one in self._taken_candidates)
        return use.is_idiom or not fillings.isdisjoint(taken)

    @cached_property
    def missing(self) -> list[Missing]:
        left = [
            use
            for use in self.free(self.framed)
            if not any(fitting.best_fit(use, sense).fits for sense in self.content.senses)
        ]
        least = max(FREQUENT_USES, FREQUENT_SHARE * len(self.framed))
        found = [
            Missing(pattern, fitting.having(pattern, left), pattern.uses >= least)
            for pattern in fitting.patterns_of(self.headword, left)
        ]
        return found[: sum(one.is_frequent for one in found) + RARE_PATTERNS]
