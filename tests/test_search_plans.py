"""A search by role, form or filler starts from an index, on each database."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.common import bulk
from apps.lexicon.models import Argument, Occurrence
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.search import Query, matching_uses, matching_words
from apps.lexicon.queries.wishes import Wish
from tests.samples import LETTER, WAITING, conllu

RARE = "Grem/iti/Vmpr1s/0/root čez/čez/Sa/3/case most/most/Ncmsan/1/obl/1:GOAL peš/peš/Rgp/1/advmod/1:MANN"
# Each in PostgreSQL's words and in SQLite's.
READS_EVERY_ROW = r"Seq Scan|\bSCAN\b"
FINDS_A_USE_BY_ID = r"Index Cond: .*\(id = |SEARCH lexicon_occurrence .*\bid=\?"


def test_each_kind_of_wish_has_an_index(load):
    load(conllu(*[LETTER, WAITING] * 3000, RARE))
    bulk.analyse(Occurrence, Argument)
    for wishes, index in [
        ([Wish("GOAL")], "arguments_by_role"),
        ([Wish(form="čez+4")], "arguments_by_form"),
        ([Wish(filler="most")], "arguments_by_filler"),
        ([Wish(form="čez+4"), Wish(filler="peš")], "arguments_by_f"),
        ([Wish(form="čez+4"), Wish(form="adv")], "arguments_by_form"),
    ]:
        uses = matching_uses(Scope(), Query(tuple(wishes)))
        assert uses.count() == 1
        for plan in (uses.explain(), uses.order_by("id")[:10_000].explain()):
            assert index in plan, (wishes, plan)
            assert re.search(FINDS_A_USE_BY_ID, plan), (wishes, plan)
            assert not re.search(READS_EVERY_ROW, plan), (wishes, plan)


@pytest.mark.parametrize(
    "wish", [Wish("GOAL"), Wish("GOAL", "čez+4"), Wish("PAT", "4"), Wish(form="4")]
)
def test_the_words_of_one_slot_are_counted_without_reading_uses(load, wish):
    load(conllu(LETTER, WAITING, RARE))
    with CaptureQueriesContext(connection) as queries:
        assert [word.uses for word in matching_words(Scope(), Query((wish,)))] == [1]
    assert not any("lexicon_occurrence" in query["sql"] for query in queries)


def test_a_use_with_a_form_in_two_roles_counts_once(load):
    load(conllu(f"{LETTER} uro/ura/Ncfsa/3/obl/3:DUR", LETTER))
    assert [word.uses for word in matching_words(Scope(), Query((Wish(form="4"),)))] == [2]
