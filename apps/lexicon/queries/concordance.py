"""Uses as lines of a concordance."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from apps.common.iterables import batched
from apps.corpora.models import Corpus
from apps.corpora.queries import Neighbours, neighbours
from apps.corpora.sentences import Sentence as PlainSentence
from apps.lexicon.grammar.headwords import sort_key
from apps.lexicon.models import Argument, Occurrence
from apps.lexicon.queries.runs import occurrences_by_id
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.search import Query, matching_uses

MOST_LINES = 10_000
CONTEXT_WORDS = 3
LAST = "~"  # sorts after every key


class Line(NamedTuple):
    use: Occurrence
    corpus: Corpus
    left: str
    word: str
    right: str
    before: str = ""  # the neighbouring sentences
    after: str = ""

    @property
    def slots(self) -> str:
        return " ".join(f"{argument.role_id}:{argument.form}" for argument in self.use.arguments)


def first_ids(uses: QuerySet[Occurrence], order: str) -> list[int]:
    """The first MOST_LINES uses, in the order."""
    return [pk for _, pk in sorted(_keyed(uses.order_by("id")[:MOST_LINES], order))]


@lru_cache(32)
def first_matching_ids(scope: Scope, query: Query, order: str) -> list[int]:
    """Sorted once, for all the pages of a concordance."""
    return first_ids(matching_uses(scope, query), order)


def all_uses(uses: QuerySet[Occurrence], order: str) -> Iterator[Occurrence]:
    for ids in batched(_all_ids(uses, order), 500):
        found = Occurrence.objects.to_show().in_bulk(ids)
        yield from (found[pk] for pk in ids)  # fails, rather than skip a use that was purged


def _all_ids(uses: QuerySet[Occurrence], order: str) -> Iterator[int]:
    """Every use, in the order. A temporary database sorts more than memory would hold."""
    with closing(sqlite3.connect("")) as sorter:
        sorter.execute("CREATE TABLE uses (key TEXT, id INTEGER)")
        sorter.executemany("INSERT INTO uses VALUES (?, ?)", _keyed(uses, order))
        yield from (pk for (pk,) in sorter.execute("SELECT id FROM uses ORDER BY key, id"))


def _keyed(uses: QuerySet[Occurrence], order: str) -> Iterator[tuple[str, int]]:
    """Ids with keys for "left", "right", "text", a role's filler, or else how good an example each is."""
    if order in ("left", "right"):
        rows = uses.values_list("id", "position", "sentence__tokens").iterator(250)
        return ((_context(tokens, position, order), pk) for pk, position, tokens in rows)
    if order.isupper():
        own = Argument.objects.filter(occurrence=OuterRef("pk"), role__code=order)
        pairs = uses.values_list("id", Subquery(own.values("filler")[:1])).iterator()
        return ((LAST if filler is None else _sort_key(filler), pk) for pk, filler in pairs)
    if order == "text":
        return (("", pk) for pk in uses.values_list("id", flat=True).iterator())
    return ((f"{penalty:03}", pk) for pk, penalty in uses.values_list("id", "penalty").iterator())


def _context(tokens: str, position: int, side: str) -> str:
    forms = PlainSentence.unpack_forms(tokens)
    words = reversed(forms[:position]) if side == "left" else forms[position + 1 :]
    keys = filter(None, map(_sort_key, words))  # punctuation has none
    return " ".join(islice(keys, CONTEXT_WORDS)) or LAST


_sort_key = lru_cache(2**16)(sort_key)


def line(use: Occurrence, scope: Scope) -> Line:
    sentence, position = use.sentence.plain, use.position
    words = list(map(str.__add__, sentence.forms, sentence.gaps()))
    right = words[position].removeprefix(sentence.forms[position]) + "".join(words[position + 1 :])
    return Line(
        use, scope.corpus_of(use), "".join(words[:position]), sentence.forms[position], right
    )


def lines_with_neighbours(ids: list[int], scope: Scope) -> list[Line]:
    uses = occurrences_by_id(ids)
    around = neighbours(use.sentence_id for use in uses)
    lines = []
    for use in uses:
        beside = around.get(use.sentence_id, Neighbours())
        lines.append(line(use, scope)._replace(before=beside.before, after=beside.after))
    return lines
