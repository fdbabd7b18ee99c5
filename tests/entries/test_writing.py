"""The writing page, as a browser without scripts uses it."""

import pytest

from apps.entries.models import EditedEntry
from apps.lexicon.models import Occurrence
from apps.senses.formats.notation import write_patterns
from tests.entries.conftest import MUSIC, SPORT, latest, signed_in
from tests.forms import form_of
from tests.pages import of_class, texts
from tests.sites import PASSWORD

pytestmark = pytest.mark.one_database


def glosses(entry):
    return [f"{sense.number} {sense.gloss}" for sense in latest(entry).senses]


def test_a_pattern_keeps_its_order_shared_roles_and_notes(writers):
    entry = writers.begin()
    writers.press(entry, "remove_pattern 0")
    writers.press(entry, "add_pattern", typed_pattern="ACT:1 PAT:inf REC:3")
    writers.press(entry, "add_slot 0", pattern__0__control="2", pattern__0__reciprocity="0 2")
    writers.press(entry, "move_slot 0 1 down", pattern__0__slot__2__role="ORIG", pattern__0__passive="se")  # fmt: skip
    writers.press(entry, "take_types 0 0 person animal", pattern__0__slot__0__fillers="pes,  kos,")
    stated = "ACT:1[person, animal]{pes, kos} ORIG:3 PAT:inf PAT:4"
    notes = "control=ORIG reciprocity=ACT,ORIG passive=se"
    assert write_patterns(latest(entry).senses[0].patterns) == f"{stated} {notes}"
    revision = EditedEntry.objects.get().revision
    writers.press(entry, "save")
    assert EditedEntry.objects.get().revision == revision  # the form gives back all that it shows
    writers.press(entry, "remove_slot 0 1")
    assert write_patterns(latest(entry).senses[0].patterns).endswith("PAT:4 passive=se")


def test_what_is_refused_is_given_back_with_the_cause(writers):
    entry = writers.begin()
    for fields in ({"typed_pattern": "z+9"}, {"pattern__0__slot__1__forms": "banana"}):
        page = writers.press(entry, "save", status=400, gloss="<b>novo</b>", **fields)
        assert "is not a form" in of_class(page, "refused")[0]
        assert form_of(page, "entry")["gloss"] == ["<b>novo</b>"]
    for order in ("explode", "split 1", "move_slot 9 0 up", "star x 0", "move_part nobody up"):
        writers.press(entry, order, status=400)
    assert EditedEntry.objects.get().revision == 1


def test_an_example_is_starred_shortened_or_written(writers):
    entry = writers.begin()
    writers.press(entry, writers.button(entry, "star", 1), place=1)
    whole = latest(entry).senses[1].examples[2]
    writers.press(entry, "add_example", place=1, example__2__text="Fant igra.")
    writers.press(entry, "move_example 3 up", place=1, example__3__text="Igrajo šah.")
    *_, own, short = latest(entry).senses[1].examples
    assert whole.use in writers.keys[6:] and (own.text, own.source) == ("Igrajo šah.", "")
    assert (short.text, short.source, short.shortened) == ("Fant igra.", whole.source, True)
    assert Occurrence.objects.get(key=whole.use).sentence.text == whole.text
    found = writers.client.get(entry.get_absolute_url(), {"part": latest(entry).senses[1].id, "find": "rog"})  # fmt: skip
    assert all("rog" in line for line in texts(found, '//*[@id="on-offer"]//p') or [""])


def test_a_stale_write_is_refused_and_nothing_is_lost(writers):
    entry = writers.begin()
    address = entry.get_absolute_url()
    mine = writers.open(entry) | {"gloss": "moje", "do": "save"}
    writers.press(entry, f"move_part {latest(entry).senses[0].id} down", gloss="njihovo")
    writers.press(entry, "save", gloss="drugo")
    page = writers.client.post(address, mine)
    assert page.status_code == 409 and "njihovo" in of_class(page, "conflict")[0]
    assert glosses(entry) == ["1 drugo", "2 njihovo"]
    again = form_of(page, "entry") | {"do": "save"}
    for _ in range(2):  # a double click
        assert writers.client.post(address, again).status_code == 302
    assert glosses(entry) == ["1 drugo", "2 moje"]


def test_a_change_of_another_sense_is_not_said_to_be_overwritten(writers):
    entry = writers.begin()
    mine = writers.open(entry) | {"gloss": "moje", "do": "save"}
    writers.press(entry, "save", place=1, gloss="njihovo")
    page = writers.client.post(entry.get_absolute_url(), mine)
    assert texts(page, '//*[@id="save"]') == ["Save mine too"]


def test_a_write_survives_an_expired_sign_in(writers):
    entry = writers.begin()
    form = writers.open(entry) | {"gloss": "po premoru", "do": "save"}
    asked = writers.visitor.post(entry.get_absolute_url(), form)
    signed = form_of(asked) | {"username": "kuratorka", "password": PASSWORD}
    writers.visitor.post(entry.get_absolute_url(), signed)
    assert glosses(entry)[0] == "1 po premoru"


def test_undo_walks_back_and_the_history_restores(writers):
    entry, first = writers.begin(), [f"1 {MUSIC}", f"2 {SPORT}"]
    writers.press(entry, "save", place=1, subsense="on")
    writers.press(entry, f"remove_part {latest(entry).senses[0].id}")
    address = entry.get_absolute_url()
    for expected in ([f"1 {MUSIC}", f"1a {SPORT}"], first):
        page = writers.client.get(address)
        undo = {"undo": page.context["undo"]}
        address = writers.client.post(entry.get_absolute_url(), form_of(page, "entry") | undo).url
        assert glosses(entry) == expected
    history = f"/entries/{entry.pk}/history/?revision=3"
    page = signed_in(writers.ana).get(history)
    assert "sense 1 removed" in of_class(page, "remarks")[0]
    writers.client.post(history, {"revision": 4})
    assert glosses(entry) == first
    writers.client.post(history, {"revision": 5})
    assert glosses(entry) == [f"1 {SPORT}"]
