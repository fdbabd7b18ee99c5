"""From sentences to the patterns that entries, tables and the API show."""

import csv
import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command
from lxml import html

from apps.annotation.corrections import correct
from apps.corpora.models import Corpus
from apps.imports.inventories import import_senses
from apps.imports.upgrading import reread_outdated_corpora
from apps.lexicon.models import Argument, Occurrence, PatternCount
from apps.senses.formats.reader import read_inventory
from tests.pages import of_class, texts
from tests.samples import LETTER, NO_LETTER, WAITING, conllu

MOTHER = "mami/mama/Ncfsd/1/iobj/1:REC"
FEAR = "Bojim/bati/Vmpr1s/0/root se/se/Px------y/1/expl nevihte/nevihta/Ncfsg/1/obj/1:PAT"
WORRY = (
    "Mamo/mama/Ncfsa/2/obj/2:ACT skrbi/skrbeti/Vmpr3s/0/root zdravje/zdravje/Ncnsn/2/nsubj/2:PAT"
)
BUILT = (
    "Hiša/hiša/Ncfsn/3/nsubj/2:PAT je/biti/Va-r3s-n/3/cop zgrajena/zgrajen/Appfsn/0/root/2:RESLT"
)
CLOSES = "Okno/okno/Ncnsn/3/nsubj/3:PAT se/se/Px------y/3/expl zapira/zapirati/Vmpr3s/0/root"


def mine(verb, *more):
    return " ".join([f"x/{verb}/Vmpr1s/0/root", *more])


def phrase(preposition, case, role, place=2):
    return (
        f"{preposition}/{preposition}/S{case}/{place + 1}/case delu/delo/Ncns{case}/1/obl/1:{role}"
    )


def printed(client, headword, query=""):
    return texts(client.get(f"/verbs/{headword}/{query}"), '//article//h2/*[@class="pattern"]')


@pytest.fixture
def table(tmp_path):
    def table(kind, *options):
        call_command("export_table", kind, "-o", tmp_path / "t.tsv", *options)
        return (tmp_path / "t.tsv").read_text("utf-8")

    return table


def rows(text, *columns):
    found = csv.DictReader(StringIO(text), delimiter="\t")
    return [" · ".join(row[column] for column in columns) for row in found]


def test_a_slot_is_one_whatever_its_roles_and_may_be_optional(client, load, table):
    with_work = [
        mine("pomagati", MOTHER, phrase("pri", "l", r, 3)) for r in ("PAT", "AIM", "EVENT")
    ]
    yesterday = mine("pomagati", MOTHER, "včeraj/včeraj/Rgp/1/advmod/1:TIME")
    load(conllu(*with_work, *[yesterday] * 4))
    page = client.get("/verbs/pomagati/")
    assert printed(client, "pomagati") == ["kdo pomaga komu (pri čem)"]
    assert texts(page, '//dl[@class="slot-rows"]//dd')[1:] == [
        "someone · dative · recipient",
        "mama",
        "something · pri + locative · patient · in 3 of 7",
        "delo",
    ]
    assert texts(page, "//mark") == ["mami", "pri delu"]
    assert rows(table("patterns"), "rank", "forms", "pattern", "uses") == [
        "1 · 3 · kdo pomaga komu · 4",
        "2 · 3 pri+5 · kdo pomaga komu pri čem · 3",
    ]


def test_a_circumstance_is_a_complement_only_of_a_word_known_by_it(client, load):
    places = [phrase("v", "l", "LOC"), phrase("na", "l", "LOC")]
    reading = [mine("brati", "delo/delo/Ncnsa/1/obj/1:PAT")] * 8
    reading.append(mine("brati", "delo/delo/Ncnsa/1/obj/1:PAT", phrase("v", "l", "LOC", 3)))
    both = mine("stanovati", phrase("v", "l", "LOC"), phrase("na", "l", "LOC", 4))
    load(conllu(*[mine("stanovati", place) for place in places * 2], *reading, both))
    assert printed(client, "stanovati") == ["kdo stanuje kje"]
    assert printed(client, "brati") == ["kdo bere kaj"]


def test_alternatives_stand_together_and_a_preposition_picks_one(client, load):
    load(conllu(WAITING, WAITING, mine("čakati", "mamo/mama/Ncfsa/1/obj/1:PAT")))
    assert printed(client, "čakati") == ["kdo čaka na kaj | koga"]
    assert printed(client, "čakati", "?preposition=na") == ["kdo čaka na kaj"]
    assert len(of_class(client.get("/verbs/čakati/?pattern=na%2B4"), "sentence")) == 2


def test_an_actor_in_the_accusative_and_a_verb_with_no_subject(client, load):
    load(conllu(WORRY, *[f"Gre/iti/Vmbr3s/0/root {phrase('za', 'a', 'PAT')}"] * 5))
    assert printed(client, "skrbeti") == ["koga skrbi kaj"]
    assert printed(client, "iti") == ["gre za kaj"]
    assert set(Occurrence.objects.filter(lemma__headword="iti").values_list("subject")) == {
        ("none",)
    }


def test_a_programs_stray_object_makes_no_pattern(load, table):
    uses = [*[mine("spati", "zdaj/zdaj/Rgp/1/advmod/1:TIME")] * 19, mine("spati", MOTHER)]
    load(conllu(*uses), "gold")
    load(conllu(*uses), "parsed", labels="automatic")
    assert rows(table("patterns", "--corpus=gold"), "forms") == ["", "3"]
    assert rows(table("patterns", "--corpus=parsed"), "forms", "uses") == [" · 20"]


def test_a_genitive_verb_is_learnt(load):
    lacks = "x/zmanjkati/Vmer3s/0/root denarja/denar/Ncmsg/1/obj/1:PAT"
    load(conllu(lacks, f"{lacks} ne/ne/Q/1/advmod"))
    assert [one.basic_form for one in Argument.objects.all()] == ["2", "2"]


def test_a_verb_that_comes_with_se_has_no_passive(load):
    appears = CLOSES.replace("zapirati", "pojavljati")
    shares_se = "Vrti/vrteti/Vmpr3s/0/root se/se/Px------y/1/expl pojavlja/pojavljati/Vmpr3s/1/conj"
    load(conllu(CLOSES, *[appears] * 3, shares_se))
    headwords = [str(use.headword) for use in Occurrence.objects.order_by("pk")]
    assert headwords == ["zapirati", *["pojavljati se"] * 3, "vrteti se", "pojavljati se"]


@pytest.mark.parametrize("dictionary_first", [True, False])
def test_a_dictionary_settles_a_doubtful_se(client, load, write, dictionary_first):
    listed = read_inventory(write("d.tsv", "headword\tgloss\nzapirati se\tpostajati zaprt\n"))
    steps = [lambda: import_senses(listed, "d"), lambda: load(conllu(CLOSES))]
    for step in steps if dictionary_first else reversed(steps):
        step()
    assert printed(client, "zapirati se") == ["kaj se zapira"]


def test_a_verb_with_se_is_a_headword(client, load, tmp_path):
    load(conllu(FEAR, CLOSES, mine("zapirati", "se/se/Px------y/1/expl")))
    assert texts(client.get("/"), '//ul[@class="lemmas"]/li/a/span') == [
        "bati se", "zapirati", "zapirati se",
    ]  # fmt: skip
    assert client.get("/verbs/bati/?corpus=test").url == "/verbs/bati%20se/?corpus=test"
    assert texts(client.get("/verbs/bati/?frame=se+PAT"), "//h1") == ["bati se"]
    assert of_class(client.get("/verbs/zapirati/"), "relatives") == ["See: zapirati se 1×"]
    assert texts(client.get("/search/?lemma=bati"), "//tbody//td[1]") == ["bati se"]
    (lemma,) = client.get("/api/v1/lemmas/?headword=zapirati").json()["results"]
    assert (lemma["uses"], lemma["headwords"]) == (2, ["zapirati", "zapirati se"])
    call_command("export_lexicon", "-o", tmp_path / "l.json")
    entry = json.loads((tmp_path / "l.json").read_text("utf-8"))["entries"][0]
    assert (entry["headword"], entry["patterns"][0]["forms"]) == ("bati se", "2")


def test_the_search_box_takes_words_as_they_are_said(client, load):
    load(conllu(FEAR, WAITING, WORRY, LETTER))
    for typed, address in {
        "čakam": "/verbs/%C4%8Dakati/",
        "cakali": "/verbs/%C4%8Dakati/",
        "čakati na": "/verbs/%C4%8Dakati/?preposition=na",
        "Bojim se": "/verbs/bati%20se/",
        "se bati": "/verbs/bati%20se/",
        "ne bom se bal česa": "/verbs/bati%20se/",
        "skrbi": "/verbs/skrbeti/",
        "skrbi me": "/verbs/skrbeti/",
        "čakati na koga/kaj": "/verbs/%C4%8Dakati/?preposition=na",
        "čakati, da": "/verbs/%C4%8Dakati/",
        "je napisala": "/verbs/napisati/",
    }.items():
        assert texts(client.get("/", {"q": typed}), f'//a[@href="{address}"]/span'), typed


def test_search_by_pattern(client, load):
    told = f"{mine('povedati', MOTHER)} da/da/Cs/4/mark spi/spati/Vmpr3s/1/ccomp/1:PAT"
    load(conllu(told, LETTER, WAITING))

    def found(query):
        return texts(client.get(f"/patterns/?{query}"), "//tbody//td[position() < 3]")

    assert found("forms=da,dajalnik") == ["povedati", "kdo pove komu, da …"]
    assert found("forms=3")[::2] == ["napisati", "povedati"]
    assert found("forms=3&exactly=1") == []
    assert found("forms=na")[::2] == ["čakati"]
    assert found("forms=na 4")[::2] == ["čakati"]
    assert found("forms=,") == []
    assert "There is no form “banana”" in client.get("/patterns/?forms=banana").text
    (row,) = client.get("/api/v1/patterns/?forms=3+da").json()["results"]
    uses = client.get("/api/v1/occurrences/", {"lemma": row["headword"], "pattern": row["name"]})
    assert len(uses.json()["results"]) == row["uses"] == 1
    offered = texts(client.get("/search/"), "//datalist/option")
    assert offered == ["nominative", "dative", "accusative", "na + accusative", "clause with “da”"]


def test_the_example_is_a_whole_plain_sentence(client, load):
    pronoun = LETTER.replace("pismo/pismo/Ncnsa", "ga/on/Pp3nsa--y")
    load(conllu(LETTER, *[f"{one} ././Z/3/punct" for one in (pronoun, NO_LETTER, LETTER)]))
    (example,) = texts(client.get("/verbs/napisati/"), '//p[@class="sentence"]/span[1]')
    assert example == "Ana je napisala pismo očetu ."


def test_the_table_of_arguments_is_the_same_everywhere(client, load, table):
    load(conllu(NO_LETTER, BUILT, FEAR.replace("nevihta", '=a"b')))
    text = table("arguments", "--corpus", "test")
    assert text.splitlines()[:6] == [
        line.replace(" ", "\t")
        for line in (
            "sent_id predicate headword voice subject role head form basic_form filler",
            "s1 2 napisati active implied PAT 3 2 4 pismo",
            "s1 2 napisati active implied REC 4 3 3 oče",
            "s2 2 biti passive overt PAT 1 1 1 hiša",
            "s2 2 biti passive overt RESLT 3 adj1 adj1 zgrajen",
            "s2 3 zgraditi passive overt PAT 1 1 4 hiša",
        )
    ]
    assert rows(text, "headword", "filler")[-1] == "bati se · '=a\"b"
    for address in ("/exports/table/arguments/", "/api/v1/tables/arguments/"):
        assert b"".join(client.get(f"{address}?corpus=test").streaming_content).decode() == text
    Corpus.objects.update(public=False)
    for address in ("/exports/table/arguments/", "/api/v1/tables/arguments/"):
        assert client.get(f"{address}?corpus=test").status_code == 404


def test_patterns_are_grouped_by_sense(client, team):
    team.inventory.public = True
    team.inventory.save()
    team.say(team.ana, 1, use=0)
    team.say(team.ana, 1, use=1)
    page = client.get("/verbs/napisati/")
    assert texts(page, '//section[@class="sense"]/header/p') == ["2 of 4"]
    (address,) = html.fromstring(page.text).xpath("//section//article/header//a/@href")
    assert len(of_class(client.get(f"/verbs/napisati/{address}"), "sentence")) == 2


def test_an_upgrade_reads_corpora_again_to_the_same_keys(load, table):
    version = load(conllu(LETTER, BUILT, FEAR, CLOSES)).version
    before = table("arguments"), table("patterns"), set(Occurrence.objects.values_list("key"))
    version.report = replace(version.report, grammar=0)
    version.save()
    PatternCount.objects.all().delete()
    Argument.objects.all().delete()
    reread_outdated_corpora()
    after = table("arguments"), table("patterns"), set(Occurrence.objects.values_list("key"))
    assert after == before


def test_a_correction_takes_a_passives_roles_away_and_gives_them_back(load, member, table):
    load(conllu(BUILT))
    curator, copula = member("kurator", "curator"), Occurrence.objects.get(lemma__headword="biti")
    passive = Occurrence.objects.filter(lemma__headword="zgraditi")
    correct(curator, copula.key, "biti", [[0, "PAT"], [2, "MANN"]], 0)
    assert passive.get().roles == ""
    correct(curator, copula.key, "biti", [[0, "PAT"], [2, "RESLT"]], 1)
    assert passive.get().slots == "4"
