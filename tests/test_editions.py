"""What a newer edition does to decisions, labels and the team's own senses."""

import pytest
from django.utils import timezone

from apps.annotation import merges
from apps.annotation.decisions import Decision, decide
from apps.annotation.models import Item
from apps.annotation.reverting import revert
from apps.exchange import edition_reports, exports
from apps.exchange.inventories import import_senses
from apps.lexicon.models import Lemma
from apps.senses.formats.reader import read_inventory
from apps.senses.matching import Marks, match
from apps.senses.models import Entry, Inventory, Sense
from apps.senses.services import propose, save_sense
from tests.samples import LETTER, conllu
from tests.teams import GLOSSES


def test_an_id_outweighs_a_look_alike_gloss(team, write):
    def edition(rows):
        return import_senses(read_inventory(write("a.csv", f"lemma;id;gloss\n{rows}")), "ids")

    inventory = edition("napisati;a;premikati se navzgor").inventory
    decide(team.ana, inventory, [Decision(team.keys[0], str(Sense.objects.get(source_id="a").pk))])
    edition("napisati;a;iti v višino\nnapisati;b;premikati se navzdol")
    assert Item.objects.get(inventory=inventory).sense.gloss == "iti v višino"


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


def test_a_label_keeps_its_sense_until_the_corpus_changes_it(load, load_senses):
    def labelled(number):
        load(conllu(LETTER.replace("0/root", f"0/root/WSD=slovar~napisati~{number}")), replace=True)
        sense = Item.objects.get().sense
        return sense and sense.gloss

    load_senses("napisati;1;alfa", "napisati;2;omega")
    assert labelled(2) == "omega"
    load_senses("napisati;1;omega", "napisati;2;alfa", "napisati;3;beta")
    assert [labelled(2), labelled(3), labelled(9)] == ["omega", "beta", None]


def test_an_export_for_one_inventory_has_no_other_labels(load, load_senses):
    corpus = load(conllu(LETTER.replace("0/root", "0/root/WSD=DDDS~napisati~1")))
    inventories = [load_senses(*GLOSSES)]
    for unmixed in (True, False):
        text = "".join(exports.export("conllu", [corpus], inventories, unmixed=unmixed).text)
        assert ("DDDS" in text) != unmixed


@pytest.mark.parametrize(
    ("was", "now", "is_same"),
    [
        ("postati večji", "postati manjši", False),
        ("premikati se navzgor", "premikati se navzdol", False),
        ("odpreti vrata", "zapreti vrata", False),
        ("biti viden", "ne biti viden", False),
        ("ustvarti besedilo", "ustvariti besedilo", True),
        ("ustvariti besedilo", "ustvariti novo besedilo", True),
    ],
)
def test_a_renumbered_gloss_is_paired_only_if_it_says_the_same(was, now, is_same):
    assert bool(match([Marks("", 0, "1", was)], [Marks("", 0, "2", now)])) == is_same


def test_an_id_that_is_only_the_number_moves_no_decision():
    assert not match([Marks("1", 0, "1", "pisno sporočiti")], [Marks("1", 0, "1", "izdati kazen")])


def test_a_new_gloss_on_a_decided_sense_is_reported(team, write):
    team.say(team.ana, 3)
    rows = "\n".join(["lemma;number;gloss", *GLOSSES[:2], "napisati;3;pisno sporočiti komu"])
    edition = import_senses(read_inventory(write("a.csv", rows)), "slovar")
    assert "new gloss: 1 (napísati 3: pisno sporočiti komu)" in edition_reports.warnings(edition)[0]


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
    load_senses("napísati;1;ustvariti besedilo", "napísati;2;zapisati s črkami lepo", GLOSSES[2])
    revert(member("druga", "curator"), team.curator, since)
    sense.refresh_from_db()
    assert (sense.number, sense.gloss) == ("2", "zapisati s črkami lepo")
