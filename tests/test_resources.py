import gzip
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import StringIO
from threading import Thread

import pytest
from django.core.management import CommandError, call_command

from apps.annotation.models import Item
from apps.corpora.models import Corpus
from apps.exchange import catalogue, resources
from apps.exchange.catalogue import Download
from apps.jobs.progress import ignore_progress
from apps.lexicon.models import Occurrence
from tests.samples import LETTER, WAITING, conllu


@pytest.fixture
def publish(tmp_path, write):
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    Thread(target=server.serve_forever, daemon=True).start()

    def publish(file, text, **options):
        name = sha256(text.encode()).hexdigest()
        write(name, text)
        return Download(
            file, f"http://127.0.0.1:{server.server_port}/{name}", "CC0", name
        )._replace(**options)

    yield publish
    server.shutdown()


def test_downloads_are_checked_merged_and_carried_on_past(
    publish, monkeypatch, settings, tmp_path, db
):
    settings.VALENCY_HOME = tmp_path
    labelled = (
        LETTER.replace("/3:ACT", "")
        .replace("/3:PAT", "")
        .replace("/3:REC", "")
        .replace("root", "root/WSD=D~1")
    )
    gone = publish("corpora/ssj500k-en.TEI.zip", "gone")
    downloads = [
        gone._replace(url=gone.url + "-gone"),
        publish("corpora/ssj500k-dev.jos.conllu", conllu(WAITING), sha256="0" * 64),
        publish("corpora/suk-dev.jos.conllu", conllu(LETTER)),
        publish("senses/elexis-wsd.ud.conllu", conllu(labelled, WAITING)),
        publish(
            "senses/elexis-inventory.tsv",
            "lemma\tupos\tsense_id\tdefinition\nnapisati\tVERB\tD|1\tzapisati\n",
        ),
        publish("tagged/a.conllu.gz", "text"),
        publish("definitions/a.tsv", " Kras je  svet.\n", label="yes"),
        publish("definitions/a.tsv", "Dežuje.\n\n", label="no"),
    ]
    monkeypatch.setattr(catalogue, "DOWNLOADS", downloads)
    monkeypatch.setattr(resources, "STEPS", [resources.load_corpora, resources.load_senses])
    output = StringIO()
    with pytest.raises(CommandError, match=r"(?s)TEI.zip.*404.*jos.conllu.*checksum"):
        call_command("load_resources", stdout=output)
    assert "corpora/suk-dev.jos.conllu (CC0)" in output.getvalue()
    use = Occurrence.objects.get(lemma__headword="napisati")
    assert (use.roles, Item.objects.get(key=use.key).sense.gloss) == ("ACT PAT REC", "zapisati")
    assert gzip.decompress((tmp_path / "downloads/tagged/a.conllu.gz").read_bytes()) == b"text"
    assert (
        tmp_path / "downloads/definitions/a.tsv"
    ).read_text() == "label\tsentence\nyes\tKras je svet.\nno\tDežuje.\n"


def test_the_catalogue_has_the_published_checksums(data):
    published = {
        tuple(line.split("\t")[1:3]) for line in (data / "sources.tsv").read_text().splitlines()
    }
    assert {(one.url, one.sha256) for one in catalogue.DOWNLOADS if one.sha256} <= published


def test_the_real_resources(data, db, settings, tmp_path):
    settings.VALENCY_HOME = tmp_path
    for step in (resources.load_senses, resources.load_corpora):
        assert all(isinstance(outcome, str) for outcome in step(data, ignore_progress))
    sizes = {corpus.name: corpus.version.report["sentences"] for corpus in Corpus.objects.all()}
    assert sizes == {"ssj500k": 2769 + 729, "suk": 860, "elexis": 2024 - 203}
    labelled = Occurrence.objects.published().exclude(label="").count()
    assert Item.objects.filter(origin="corpus").count() > 0.99 * labelled > 1700
