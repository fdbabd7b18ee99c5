"""Input up to a stated limit works everywhere, and input past it is refused."""

import gzip
import tracemalloc
import zipfile

import pytest
from lxml import html

from apps.common.errors import FileError
from apps.corpora.formats import limits
from apps.corpora.formats.reader import read_sentences
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.formats import reader
from apps.senses.models import Entry, Sense
from apps.terminology.formats import texts
from apps.wsd import suggesting
from apps.wsd.methods.base import Resources
from apps.wsd.methods.features import views_of
from tests.samples import LETTER, conllu
from tests.terminology.samples import word_file
from tests.wsd.samples import PLAY, use


def test_gzipped_files_in_a_zip_share_its_allowance(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PACKING_ALLOWANCE", 2**20)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(5):
            archive.writestr(f"{number}.conllu.gz", gzip.compress(b"\n" * 2**19))
    with pytest.raises(FileError, match="unpacks to more"):
        list(read_sentences(tmp_path / "a.zip"))


def test_a_sentence_just_past_its_bytes(write):
    with pytest.raises(FileError, match="8 MiB"):
        list(read_sentences(write("a.conllu", conllu(f"{'a' * limits.SENTENCE_BYTES}/a/Q"))))


@pytest.mark.parametrize(("limit", "cause"), [("OTHER_BYTES", "MiB"), ("MOST_SENSES", "senses")])
def test_too_large_an_inventory(write, monkeypatch, limit, cause):
    monkeypatch.setattr(reader, limit, 1)
    with pytest.raises(FileError, match=f"over the limit.*{cause}"):
        reader.read_inventory(write("a.csv", "lemma;gloss\ndati;a\ndati;b"))


def test_too_much_markup_in_a_word_file(write, monkeypatch):
    monkeypatch.setattr("apps.corpora.formats.laid_out.WORD_XML_BYTES", 1000)
    with pytest.raises(FileError, match="unpacks to more"):
        texts.read_document(write("a.docx", word_file("Sila.")))


def test_many_uses_of_a_long_sentence_take_little_memory():
    uses = [use("a/a/Q " * 4999 + "igra/igrati/Vmpr3s")] * 60
    tracemalloc.start()
    views = views_of(PLAY, uses, Resources())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(views["frame"]) == 60
    assert peak < 250 * 2**20


def test_a_large_entry_is_saved_in_the_admin(admin_client, load_senses):
    load_senses(*(f"dati;{number};pomen" for number in range(1, 131)))
    address = f"/admin/senses/entry/{Entry.objects.get().pk}/change/"
    form = html.fromstring(admin_client.get(address).text).get_element_by_id("entry_form")
    values = dict(form.form_values()) | {"senses-129-gloss": "zadnji"}
    assert admin_client.post(address, values).status_code == 302
    assert Sense.objects.get(number="130").gloss == "zadnji"


def test_a_long_sentence_is_corrected(admin_client, load):
    load(conllu(LETTER + " a/a/Q" * 1100))
    roles = {f"role-{position}": "" for position in range(1100)} | {"role-0": "ACT"}
    address = f"/uses/{Occurrence.objects.get().key}/correct/"
    admin_client.post(address, roles | {"lemma": "napisati", "revision": 0})
    assert Occurrence.objects.get().roles == "ACT"


def test_too_large_a_form_is_explained(admin_client):
    response = admin_client.post("/terminology/new/", {"pasted": "a" * 11 * 2**20})
    assert (response.status_code, "10 MiB" in response.text) == (400, True)


def test_a_word_with_more_uses_than_sqlite_takes_conditions_is_grouped(load):
    load(conllu(*[f"{LETTER} {number}/x/Q" for number in range(1100)]))
    answerer = suggesting.prepare("induce", Lemma.objects.get(), None, None, Resources())
    ids = Occurrence.objects.values_list("id", flat=True)
    assert sum(map(len, suggesting.answer_all(answerer, ids))) == 1100
