"""Arguments and patterns as tables, for R and pandas."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

from apps.common import bulk
from apps.common.iterables import batched
from apps.lexicon.grammar.subjects import OVERT, SHARED
from apps.lexicon.models import Lemma
from apps.lexicon.queries.patterns import plain_patterns_by_headword
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import headword_list

STRETCH = 20_000  # uses
Row = Sequence[object]


class Table:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.done = 0.0  # a share

    def rows(self) -> Iterator[Row]:
        raise NotImplementedError


class Arguments(Table):
    """In the order of the text."""

    def rows(self) -> Iterator[Row]:
        yield "sent_id predicate headword voice subject role head form basic_form filler".split()
        total = sum(corpus.version.occurrences for corpus in self.scope.corpora)
        for uses in bulk.stretches(self.scope.uses(), STRETCH):
            yield from map(_argument_row, _columns(uses))
            self.done = min(1, self.done + STRETCH / total)


def _columns(uses: QuerySet[Any]) -> QuerySet[Any, Any]:
    return (
        uses.exclude(roles="")
        .order_by("id", "argument__place")
        .values_list(
            "sentence__source_id", "position", "lemma__headword", "clitic", "passive", "subject",
            "argument__role", "argument__head", "argument__form", "argument__basic_form",
            "argument__filler",
        )
    )  # fmt: skip


def _argument_row(columns: Sequence[Any]) -> Row:
    sentence, position, lemma, clitic, passive, subject, role, head, *forms_and_filler = columns
    headword, voice = f"{lemma} {clitic}".strip(), "passive" if passive else "active"
    subject = OVERT if subject == SHARED else subject
    return sentence, position + 1, headword, voice, subject, role, head + 1, *forms_and_filler


class Patterns(Table):
    """In alphabetical order, and each headword's commonest first."""

    def rows(self) -> Iterator[Row]:
        yield "headword part_of_speech rank forms pattern uses".split()
        words = headword_list(self.scope).words
        for batch in batched(words, 200):
            lemmas = list(Lemma.objects.filter(pk__in=[word.id for word in batch]))
            patterns = plain_patterns_by_headword(self.scope, lemmas)
            for word in batch:
                for rank, one in enumerate(patterns.get(word.key, []), 1):
                    yield (
                        word.name,
                        word.part_of_speech,
                        rank,
                        " ".join(one.forms),
                        one.text,
                        one.uses,
                    )
            self.done += len(batch) / len(words)


TABLES: dict[str, type[Table]] = {"arguments": Arguments, "patterns": Patterns}
