"""What a newer edition does to decisions and to the team's own senses."""

from pathlib import Path

import pytest
from django.utils import timezone

from apps.annotation import merges
from apps.annotation.decisions import Decision, decide
from apps.annotation.models import AcceptedSense
from apps.annotation.reverting import revert
from apps.imports import edition_reports
from apps.imports.inventories import import_senses
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Entry, Inventory, Sense
from apps.senses.services import propose, save_sense
from tests.marking import mark
from tests.pages import of_class, texts
from tests.samples import conllu
from tests.teams import GLOSSES

CASES = Path(__file__).parent / "cases/editions"


def test_an_id_outweighs_a_look_alike_gloss(team, write):
    def edition(rows):
        return import_senses(read_inventory(write("a.csv", f"lemma;id;gloss\n{rows}")), "ids")

    inventory = edition("napisati;k47;premikati se navzgor").inventory
    decide(
        team.ana, inventory, [Decision(team.keys[0], str(Sense.objects.get(source_id="k47").pk))]
    )
    edition("napisati;k47;iti v višino\nnapisati;d17;premikati se navzdol")
    assert AcceptedSense.objects.get(inventory=inventory).sense.gloss == "iti v višino"


def test_a_number_alone_moves_no_decision(team, write):
    team.say(team.ana, 3)
    rows = "\n".join(["lemma;number;gloss", *GLOSSES[:2], "napisati;3;izdati kazen, globo"])
    edition = import_senses(read_inventory(write("a.csv", rows)), "slovar")
    assert (team.item().sense.gloss, team.item().sense.retired) == ("pisno sporočiti", True)
    assert "pisno sporočiti" in edition_reports.warnings(edition)[0]


def test_the_target_of_a_merge_stays_while_its_source_is_in_print(team, load_senses):
    team.say(team.ana, 2)
    merges.merge(team.curator, team.senses[1], team.senses[0])
    load_senses(*GLOSSES[1:])
    assert team.item().sense in Sense.objects.usable()


def test_a_proposed_sense_gives_up_its_number_and_keeps_its_id(team, load_senses):
    own = propose(team.ana, team.inventory, Lemma.objects.get(), "moj pomen")
    load_senses(*GLOSSES, "napísati;4;nov pomen")
    now = Sense.objects.get(pk=own.pk)
    assert (own.number, now.number, now.public_id) == ("4", "5", own.public_id)


def test_a_proposed_sense_follows_its_homograph(team, load_senses):
    inventory = load_senses("napisati1;1;prvi alfa", "napisati2;1;druga omega", name="h")
    own = propose(team.curator, inventory, Lemma.objects.get(), "dodano k alfi")
    load_senses("napisati2;1;prvi alfa", "napisati1;1;druga omega", name="h")
    assert Sense.objects.get(pk=own.pk).entry == Entry.objects.get(senses__gloss="prvi alfa")


def test_a_part_of_a_dictionary_retires_no_other_headword(load_senses):
    load_senses("dati;1;a", "iti;1;b", "peti;1;c", name="Šolski")
    load_senses("žeti;1;d", name="šOLSKI")
    assert (Inventory.objects.count(), Sense.objects.usable().count()) == (1, 4)
    load_senses("dati;1;a", "iti;1;b", "peti;1;c", name="Šolski")
    assert Sense.objects.get(retired=True).gloss == "d"


def test_a_supplement_adds_a_sense_and_a_whole_edition_retires_the_rest(load_senses):
    def usable():
        return list(Sense.objects.usable().order_by("pk").values_list("number", "gloss"))

    load_senses("dati;1;alfa", "iti;1;beta", "peti;1;gama")
    for _ in range(2):
        load_senses("dati;;omega")
        assert usable() == [("1", "alfa"), ("1", "beta"), ("1", "gama"), ("2", "omega")]
    load_senses("iti;1;beta", extent="whole")
    assert usable() == [("1", "beta")]


def test_a_revert_reaches_an_edit_that_an_edition_came_after(team, load_senses, member):
    since, sense = timezone.now(), team.senses[0]
    sense.gloss = "pokvarjeno"
    save_sense(sense, team.curator)
    load_senses("napísati;1;ustvariti besedilo", "napísati;2;Zapisati s črkami.", GLOSSES[2])
    revert(member("druga", "curator"), team.curator, since)
    sense.refresh_from_db()
    assert (sense.number, sense.gloss) == ("2", "Zapisati s črkami.")


@pytest.mark.parametrize("extent", ["", "whole", "part"])
@pytest.mark.parametrize(
    ("name", "in_print"),
    [
        ("empty-gloss-subsenses", 4),
        ("ids-positional", 0),
        ("one-headword-related", 0),
        ("reworded-swapped", 0),
        ("same-gloss-first-dropped", 1),
        ("same-gloss-insert-before", 2),
        ("same-gloss-stable-ids", 2),
        ("same-gloss-swapped", 2),
    ],
)
def test_every_decision_keeps_its_meaning(load, member, name, in_print, extent):
    def meanings():
        senses = (item.sense for item in AcceptedSense.objects.order_by("pk"))
        return [(s.labels, s.gloss, s.examples, s.parent and s.parent.gloss) for s in senses]

    load(conllu(*["igra/igrati/Vmpr3s"] * 4))
    inventory = import_senses(read_inventory(CASES / f"{name}-1.csv"), "i").inventory
    pairs = zip(Occurrence.objects.all(), Sense.objects.of(Lemma.objects.get()), strict=False)
    decide(member("ana"), inventory, [Decision(use.key, str(sense.pk)) for use, sense in pairs])
    before, second = meanings(), read_inventory(CASES / f"{name}-2.csv")
    edition = import_senses(second, "i", extent=extent)
    assert meanings() == before
    assert len(second.entries[0].senses) - len(edition.added) == in_print
    ids = [sense.public_id for sense in Sense.objects.all()]
    assert len(set(ids)) == len(ids)
    again = import_senses(second, "i", extent=extent)
    assert not (again.added or again.changed or again.retired)


@pytest.mark.parametrize(
    ("was", "now", "is_same"),
    [
        ("1;;;izraža dolžnost;", "1;;;izraža možnost;", False),
        ("1;;;biti viden;", "1;;;ne biti viden;", False),
        ("1;1;;pisno sporočiti;", "1;1;;izdati kazen;", False),
        ("1;;šport.;nastopati;", "1;;gled.;nastopati;", False),
        ("1;;šport.;nastopati;na tekmi", "1;;;nastopati;v drami", False),
        ("1;;šport.;nastopati;", "1;;;nastopati;v drami", False),
        ("1;;;;z ognjem", "1;;;;na čustva", False),
        ("1;;;ustváriti besedilo;", "2;;;Ustvariti  besedilo:;", True),
        ("1;;;nastopati;", "2;;star.;nastopati;v drami", True),
        ("1;;star.;nastopati;v drami", "2;;zastar.;nastopati;v drami|v filmu", True),
        ("1;x77;;nastopati;", "2;x77;;imeti vlogo;", True),
    ],
)
def test_only_what_is_certain_is_paired(db, write, was, now, is_same):
    for row in (was, now):
        table = write("a.csv", f"lemma;number;id;labels;gloss;examples\nigrati;{row}")
        import_senses(read_inventory(table), "i")
    assert Sense.objects.count() == (1 if is_same else 2)


@pytest.mark.parametrize(
    ("ids", "numbers", "is_lasting"),
    [
        ("1 2 3 4", "1 1 2 3", False),
        ("50311 50312 50313 50314", "1 1 2 3", False),
        ("r100 r110 r120 r130", "1 1 2 3", False),
        ("brati-70 igrati-71 igrati-72 igrati-73", "1 1 2 3", False),
        ("x77 s1 s2 s3", "1 1 1a 2", False),
        ("s1 s1 s2 s3", "I I II III", False),
        ("s1 s1 s2 s3", "1. 1. 2. 3.", False),
        ("a a b c", "1 1 2 3", False),
        ("w66 x77 y88 z99", "1 1 2 3", True),
        ("DDDS|73310 DDDS|48213 DDDS|99317 DDDS|10273", "1 1 2 3", True),
        ("9f3a77c1 0b52e4d2 c81d09f1 5e6602a3", "1 4 5 6", True),
    ],
)
def test_an_id_that_may_be_a_position_pairs_no_reworded_sense(db, write, ids, numbers, is_lasting):
    for last in ("izraža dolžnost", "izraža možnost"):
        lemmas, glosses = ["brati", *["igrati"] * 3], ["a", "b", "c", last]
        rows = map(";".join, zip(lemmas, ids.split(), numbers.split(), glosses, strict=True))
        table = write("a.csv", "\n".join(["lemma;id;number;gloss", *rows]))
        import_senses(read_inventory(table), "i")
    assert Sense.objects.filter(gloss="izraža dolžnost").exists() != is_lasting


@pytest.mark.parametrize("labels", ["", "šport."])
def test_a_supplement_does_not_make_a_subsense_a_sense(db, write, labels):
    for rows in ("igrati;1;;izvajati glasbo\nigrati;1a;;nastopati", f"igrati;1;{labels};nastopati"):
        table = write("a.csv", f"lemma;number;labels;gloss\n{rows}")
        import_senses(read_inventory(table), "i", extent="part")
    assert Sense.objects.get(number="1a").parent.gloss == "izvajati glasbo"


def test_twins_keep_their_places_only_while_nothing_moves(load_senses):
    load_senses("dati;1;enako", "dati;2;enako", "dati;3;tretje")
    load_senses("dati;1;enako", "dati;2;enako", "dati;3;tretje", "dati;4;četrto")
    assert not Sense.objects.filter(retired=True).exists()
    load_senses("dati;1;enako", "dati;2;tretje")
    assert list(
        Sense.objects.filter(gloss="enako").order_by("pk").values_list("retired", flat=True)
    ) == [True, True, False]


def test_a_subsense_goes_under_its_reworded_parent(db, write):
    for parent in ("prvo", "drugo"):
        table = f"lemma;number;gloss;examples\ndati;1;{parent};\ndati;1a;podpomen;daj mi"
        import_senses(read_inventory(write("a.csv", table)), "i")
    assert Sense.objects.get(number="1a").parent.gloss == "drugo"


def test_a_curator_pairs_what_was_left(team, load_senses, client):
    team.say(team.ana, 1)
    team.say(team.ana, 2, use=1)
    mark(team.curator, team.senses[0], "PAT(obligatory):4")
    load_senses("napisati;1;sestaviti delo", "napisati;2;narediti črke")
    client.force_login(team.curator)
    address = "/inventories/slovar/pairs/"
    assert "wait to be paired: 2" in client.get("/inventories/slovar/").text
    assert texts(client.get(address), "//section/div/p/span[@lang]") == [
        "1zapisati s črkami",
        "2ustvariti besedilo",
        "1sestaviti delo",
        "2narediti črke",
    ]
    new = Sense.objects.get(gloss="narediti črke")
    choices = {f"sense-{team.senses[0].pk}": new.pk, f"sense-{team.senses[1].pk}": "none"}
    assert "No sense waits" in client.post(address, choices, follow=True).text
    assert (team.item().sense, team.item(1).sense, len(new.slots)) == (new, team.senses[1], 1)
    assert "changed elsewhere" in client.post(address, choices, follow=True).text
    merges.undo(team.curator, merges.Merge.objects.get())
    assert (team.item().sense, len(new.slots)) == (team.senses[0], 0)
    assert "wait to be paired: 1" in client.get("/inventories/slovar/").text


def test_new_text_is_public_only_by_choice(load_senses, admin_client, write):
    assert load_senses("dati;1;a", public=True).public
    assert load_senses("dati;1;a").public  # nothing new
    assert load_senses("dati;1;a", "dati;2;b", public=True).public
    table = write("a.csv", "lemma;gloss\ndati;avtorsko")
    for fields, readers in (({}, "Only approved members"), ({"public": "on"}, "Everyone")):
        page = admin_client.post(
            "/inventories/import/", {"name": "slovar", "file": table.open("rb"), **fields}
        )
        assert any(text.startswith(f"{readers} will see") for text in of_class(page, "notice"))
    import_senses(read_inventory(table), "slovar")
    assert not Inventory.objects.get().public
    address = "/inventories/slovar/publish/"
    assert f'href="{address}"' in admin_client.get("/inventories/slovar/").text
    assert "cannot be called back" in admin_client.get(address).text
    for fields in ({"public": "1"}, {}):
        admin_client.post(address, fields)
        assert Inventory.objects.get().public == bool(fields)
