"""The views, and the queries of docs/database.md as that page prints them."""

import re
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest
from django.core.management import call_command
from django.db import connection

from apps.corpora.services import withdraw
from apps.operations.sql_views.services import FILES
from apps.senses.models import Sense
from tests.samples import WAITING, conllu

PAGE = (Path(__file__).parent.parent / "docs/database.md").read_text("utf-8")
DATIVES, PATIENTS, BY_GENRE = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)
HELPING = "Ana/Ana/Npfsn/2/nsubj/2:ACT pomaga/pomagati/Vmpr3s/0/root/WSD=slovar~pomagati~1 očetu/oče/Ncmsd/2/obj/2:REC"
NOT_HELPING = "Ne/ne/Q/2/advmod pomagam/pomagati/Vmpr1s/0/root sestri/sestra/Ncfsd/2/obj/2:REC"
HEADER = "# newdoc id = d1\n# title = Doma\n# date = 2004-05-06\n# genre = proza\n# author = Čuk\n"


def rows(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchall()


def sizes():
    return {name: rows(f"SELECT count(*) FROM {name}")[0][0] for name in FILES}


@pytest.fixture
def helping(load, load_senses):
    load_senses("pomagati;1;biti v pomoč")
    return load(HEADER + conllu(HELPING, NOT_HELPING, WAITING))


def test_the_pages_queries(helping):
    assert sorted(rows(DATIVES)) == [
        ("oče", "Ana pomaga očetu", "slovar", "biti v pomoč"),
        ("sestra", "Ne pomagam sestri", None, None),
    ]
    assert rows(PATIENTS) == [("čakati", 1)]
    assert rows(BY_GENRE) == [("test", "proza", 2004, 2, 1)]
    assert rows("SELECT metadata ->> 'author' FROM valency_documents") == [("Čuk",)]


def test_tokens_count_from_one(helping):
    query = """SELECT token, head_token FROM valency_occurrences
        JOIN valency_arguments USING (occurrence_id) WHERE filler = 'Ana'"""
    assert rows(query) == [(2, 1)]


def test_a_withheld_sense_is_not_public(load_senses):
    load_senses("pomagati;1;a", "pomagati;2;b", public=True)
    Sense.objects.filter(gloss="b").update(retired=True, withheld=True)
    assert rows("SELECT gloss FROM valency_senses WHERE public") == [("a",)]


def test_the_page_lists_each_views_columns(db):
    documented = {
        name: re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", text, re.MULTILINE)))
        for name, text in re.findall(r"### (\w+)\n([^#]*)", PAGE)
    }
    with connection.cursor() as cursor:
        for name in FILES:
            cursor.execute(f"SELECT * FROM {name}")
            assert documented.pop(name) == [column[0] for column in cursor.description]
    assert not documented


def test_only_published_versions_show(helping, load):
    before = sizes()
    assert all(before.values())
    load(HEADER + conllu(HELPING, NOT_HELPING, WAITING), replace=True)
    assert rows("SELECT count(*) FROM corpora_sentence") == [(6,)]
    assert sizes() == before


def test_a_withdrawn_corpus_shows_nowhere(load):
    withdraw(load(conllu(WAITING)))
    assert rows("SELECT count(*) FROM corpora_sentence") == [(1,)]
    assert not any(sizes().values())


def test_a_blind_answer_does_not_show(team):
    team.campaign(team.ana, team.bor)
    team.say(team.ana, 2)
    assert rows("SELECT * FROM valency_accepted_senses") == []
    team.say(team.bor, 2)
    assert rows("SELECT sense_number, origin FROM valency_accepted_senses") == [("2", "agreement")]


@pytest.mark.parametrize("query", [DATIVES, PATIENTS, BY_GENRE])
def test_the_queries_can_use_indexes(db, query):
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL enable_seqscan = off")
        assert "Seq Scan" not in str(rows(f"EXPLAIN {query}"))
    else:
        plan = str(rows(f"EXPLAIN QUERY PLAN {query}"))
        assert not re.search(r"MATERIALIZE|SCAN (argument|occurrence|sentence|accepted)", plan)


def test_migrations_run_under_the_views(transactional_db):
    try:
        call_command("migrate", "annotation", "0004", verbosity=0)
        assert not FILES.keys() & set(connection.introspection.table_names(include_views=True))
    finally:
        call_command("migrate", verbosity=0)
    assert not any(sizes().values())


def test_a_reader_sees_only_views_and_outlasts_a_restore(postgresql, new_site, tmp_path):
    with closing(psycopg2.connect(new_site.environment["DATABASE_URL"])) as database:
        database.autocommit = True
        cursor, role = database.cursor(), f"{database.info.dbname}_reader"
        cursor.execute(f"CREATE ROLE {role}")
        try:
            new_site.command("migrate")
            cursor.execute(f"SET ROLE {role}; {DATIVES}")
            new_site.command("backup", tmp_path / "site.zip")
            new_site.command("restore", tmp_path / "site.zip")
            cursor.execute(DATIVES)
            with pytest.raises(psycopg2.errors.InsufficientPrivilege):
                cursor.execute("SELECT * FROM accounts_user")
        finally:
            cursor.execute(f"RESET ROLE; DROP OWNED BY {role}; DROP ROLE {role}")
