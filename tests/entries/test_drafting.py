"""The draft that the site makes, and what the corpus says of it."""

import re
from types import SimpleNamespace

import pytest
from lxml import html

from apps.annotation import merges
from apps.annotation.decisions import Decision, decide
from apps.entries import drafting
from apps.entries.editing import without_filler
from apps.entries.models import WORKING_INVENTORY
from apps.entries.queries.evidence import Evidence
from apps.entries.records import EditedSense, EntryContent
from apps.imports.inventories import import_senses
from apps.lexicon import labelling
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.models import Occurrence
from apps.senses.formats.notation import read_patterns, write_patterns
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Inventory, Sense
from apps.wsd.models import Run, Suggestion
from tests.entries.conftest import MUSIC, PLAY, SPORT, latest, plays, plays_on
from tests.forms import form_of
from tests.pages import of_class, texts
from tests.samples import conllu

pytestmark = pytest.mark.one_database


def uses_by_sense(writers, entry):
    evidence = Evidence(latest(entry), writers.ana)
    return [len(evidence.uses_of(sense)) for sense in evidence.content.senses]


def test_a_draft_has_the_inventorys_senses_with_their_own_evidence(writers):
    music, sport = writers.begin().draft.senses
    assert (music.gloss, sport.gloss) == (MUSIC, SPORT)
    assert [set(slot.forms) for slot in music.patterns[0].slots] == [{"1"}, {"4", "na+4"}]
    assert write_patterns(sport.patterns) == (
        "ACT(typical):1[person]{fant} PAT(typical):4[thing]{hokej, nogomet, tenis}"
    )
    assert {example.use for example in sport.examples} < set(writers.keys[6:])
    assert sport.examples[0].text.startswith("Fant igra") and "test" in sport.examples[0].source


@pytest.mark.parametrize(("uses", "status"), [(1, "typical"), (21, "typical"), (22, "obligatory")])
def test_obligatory_is_offered_only_from_many_uses(load, member, uses, status):
    load(conllu(*[plays("klavir")] * uses))
    (sense,) = drafting.draft(PLAY, member("ana")).senses
    assert sense.patterns[0].slots[1].status == status
    assert len(sense.examples) == 1  # one sentence is not given twice


def test_induced_groups_stand_in_for_an_inventory(writers):
    run = Run.objects.create(method="induce")
    lemma = writers.begin().lemma
    for key, label in zip(writers.keys, "222222211", strict=True):
        Suggestion.objects.create(
            run=run, key=key, corpus=writers.corpus, lemma=lemma, label=label, confidence=1, evidence=True
        )  # fmt: skip
    Sense.objects.update(retired=True)
    content = drafting.draft(PLAY, writers.ana)
    assert [len(Evidence(content, writers.ana).uses_of(s)) for s in content.senses] == [7, 2]


def test_the_page_counts_each_slot_and_tells_where_the_corpus_disagrees(writers):
    entry = writers.begin()
    writers.press(entry, "save", pattern__0__slot__1__forms=["4"], typed_pattern="kdo komu")
    page = writers.client.get(entry.get_absolute_url(), {"part": latest(entry).senses[0].id})
    assert "3 of 6 in this sense 6 of 9 with the word" in of_class(page, "slot-evidence")[1]
    (warnings,) = texts(page, '//*[@id="disagreements"]')
    assert "no sense has: kdo igra na kaj 3/9" in warnings
    assert "3: No use of the word has this slot." in warnings
    for link in ("slot-evidence", "plain"):
        address = _links(page, link, "3")[0]
        assert len(of_class(writers.client.get(address), "sentence")) == 3
    writers.press(entry, writers.button(entry, "take_pattern"))
    assert not Evidence(latest(entry), writers.ana).missing


def _links(page, within, word):
    links = html.fromstring(page.text).xpath(f'//*[@class="{within}"]//a')
    return [link.get("href") for link in links if word in re.findall(r"\d+", link.text)[:1]]


def test_evidence_follows_a_split_and_both_kinds_of_merge(writers):
    entry = writers.begin()
    writers.press(entry, "save", pattern__0__slot__1__forms=["4"], typed_pattern="kdo na kaj")
    writers.press(entry, "split", ticked_patterns="1", ticked_examples="0")
    assert uses_by_sense(writers, entry) == [3, 3, 3]
    assert [len(sense.examples) for sense in latest(entry).senses] == [1, 1, 2]
    writers.press(entry, "merge", other=latest(entry).senses[2].id)
    assert uses_by_sense(writers, entry) == [6, 3]
    assert latest(entry).senses[0].gloss == f"{MUSIC}; {SPORT}"
    merges.merge(writers.curator, *Sense.objects.order_by("order"))
    assert uses_by_sense(writers, entry) == [6, 3]


def test_the_team_annotates_with_a_drafts_senses_and_visitors_see_none(writers):
    entry, before = writers.begin(), writers.visitor.get("/api/v1/senses/").json()
    writers.press(entry, "add_sense")
    writers.press(entry, "save", place=2, gloss="udarjati po bobnu")
    response = writers.client.post(f"/entries/{entry.pk}/annotate/", follow=True)
    assert "udarjati po bobnu" in response.text
    inventory, added = Inventory.objects.get(slug=WORKING_INVENTORY), Sense.objects.latest("pk")
    decide(writers.ana, inventory, [Decision(writers.keys[1], str(added.pk))])
    assert uses_by_sense(writers, entry) == [5, 3, 1]
    Inventory.objects.update(public=True)
    assert writers.visitor.get("/api/v1/senses/").json() == before
    writers.publish(entry)
    assert latest(entry).senses[2].gloss in writers.all_that_visitors_get()


def test_a_word_that_only_a_dictionary_has_gets_an_entry_and_a_partners_sense(writers, load_senses):
    load_senses("zaigráti;1;začeti igrati", name="skrivni")
    entry = writers.begin()
    writers.press(entry, "save", partners="Zaigráti")
    partner = writers.begin(Headword("zaigrati"))
    assert partner.draft.partners == ("igrati",)
    writers.press(partner, "copy_sense", partner_sense=f"{entry.pk} {latest(entry).senses[1].id}")
    copy = latest(partner).senses[1]
    assert (copy.gloss, copy.patterns, copy.examples) == (
        SPORT,
        latest(entry).senses[1].patterns,
        (),
    )
    assert writers.visitor.get("/verbs/zaigrati/").status_code == 404
    writers.publish(partner)
    assert texts(writers.visitor.get("/verbs/zaigrati/"), "//article//h2") == ["1", f"2 {SPORT}"]


def test_a_phrase_is_taken_from_the_corpus_and_is_no_free_pattern(load, member, client):
    idiom = "Gre/iti/Vmbr3s/0/root mi/jaz/Pp1-sd--y/1/obl/1:REC na/na/Sa/4/case živce/živec/Ncmpa/1/obl/1:PHRAS"
    load(conllu(*[idiom] * 3))
    client.force_login(member("ana"))
    address = client.post("/entries/new/?word=iti").url
    form = form_of(client.get(address), "entry")
    page = client.post(address, form | {"do": "take_phrase iti na živce"}, follow=True)
    (sense,), (phrase,) = page.context["content"].senses, page.context["content"].phrases
    assert (phrase.text, sense.patterns, page.context["sheet"].missing) == ("iti na živce", (), [])


def test_a_phrases_word_is_no_filler_of_its_form():
    slots = read_patterns("ACT:1{izraz} PAT:do+2{izraz, napaka}", "priti")
    content = EntryContent("priti", "V", senses=(EditedSense(patterns=tuple(slots)),))
    (sense,) = without_filler(content, "do+2", "izraz").senses
    assert write_patterns(sense.patterns) == "ACT:1{izraz} PAT:do+2{napaka}"


def test_unannotated_uses_that_fit_one_sense_fill_it_out(load, load_senses, member):
    nouns = {"danes": "klavir", "jutri": "boben", "zdaj": "boben"}
    others = [f"{plays_on(noun)} {day}/{day}/Rgp/2/advmod" for day, noun in nouns.items()]
    load(conllu(plays("tenis"), plays_on("rog"), plays("šah"), *others))
    inventory, ana = load_senses(f"igrati;1;{SPORT}", f"igrati;2;{MUSIC}"), member("ana")
    pairs = zip(Occurrence.objects.order_by("id"), Sense.objects.order_by("order"), strict=False)
    decide(ana, inventory, [Decision(use.key, str(sense.pk)) for use, sense in pairs])
    content = drafting.draft(PLAY, ana)
    evidence, music = Evidence(content, ana), content.senses[1]
    assert music.patterns[0].slots[1].fillers == ("boben", "rog")
    assert (len(evidence.uses_of(music)), len(evidence.likely_uses_of(music))) == (1, 3)


def test_a_dictionarys_examples_give_patterns_to_senses_with_no_use(
    writers, write, settings, parser, monkeypatch
):
    def label(sentences):
        for sentence in sentences:
            sentence.links = [(0, len(sentence.forms) - 2, "PAT")]

    settings.PARSER = str(parser)
    monkeypatch.setattr(labelling, "trained_labeller", lambda: SimpleNamespace(label=label))
    table = "lemma;gloss;examples\nigrati;tekmovati;igrati tenis\nigrati;gosti;igrati na kitaro\n"
    import_senses(read_inventory(write("own.csv", table)), "drugi")
    sport, music = drafting.draft(PLAY, writers.ana, "inventory:drugi").senses
    assert [one.patterns[0].slots[1].forms for one in (sport, music)] == [("4",), ("na+4",)]
    assert music.patterns[0].slots[1].fillers == ("kitara",)
    assert music.examples[0].use in writers.keys[3:6]


def test_a_split_takes_the_examples_of_its_pattern(writers):
    entry = writers.begin()
    writers.press(entry, "save", pattern__0__slot__1__forms=["4"], typed_pattern="kdo na kaj")
    writers.press(entry, f"star {writers.keys[2]} 0")
    writers.press(entry, f"star {writers.keys[5]} 0")
    writers.press(entry, "split", ticked_patterns="1")
    stayed, left = ({one.use for one in sense.examples} for sense in latest(entry).senses[:2])
    assert writers.keys[2] in stayed <= set(writers.keys[:3])
    assert writers.keys[5] in left <= set(writers.keys[3:6])
