"""The ranking with an encoder, on stand-ins: they test the flow, and no quality."""

import csv
from io import StringIO
from zlib import crc32

import numpy as np
import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command

from apps.common.errors import MissingModel
from apps.terminology import home, services
from apps.terminology.demo import TEXT
from apps.terminology.methods import neural, training
from tests.pages import texts
from tests.terminology.samples import DEFINITIONS, SENTENCES


def by_spelling(sentences):
    return [
        np.array([np.random.default_rng(crc32(form.encode())).normal(size=32) for form in forms])
        for forms in sentences
    ]


@pytest.fixture
def with_encoder(trained, monkeypatch):
    monkeypatch.setattr(home, "encoder_name", lambda: "by spelling")
    for module in (neural, training):
        monkeypatch.setattr(module, "load_encoder", lambda name: by_spelling)
    training.train_neural(home.site_resources())


@pytest.fixture
def scores(tmp_path):
    def scores(method, path=TEXT):
        output = tmp_path / "out.tsv"
        call_command("extract_definitions", path, method=method, output=output, stderr=StringIO())
        with output.open(encoding="utf-8", newline="") as file:
            rows = csv.DictReader(file, delimiter="\t")
            return {row["sentence"]: float(row["score"]) for row in rows}

    return scores


def test_the_encoder_gives_the_same_candidates_other_scores(with_encoder, scores):
    default, found = scores("default"), scores("neural")
    assert found.keys() == default.keys() and found != default
    likely = {text for text, score in found.items() if score >= 0.5}
    assert likely == {SENTENCES[number].text for number in DEFINITIONS}


def test_a_text_with_no_wording_of_a_definition_needs_no_opinion(with_encoder, scores, write):
    assert scores("neural", write("a.txt", "Danes dežuje.")) == {}


def test_a_collection_is_offered_the_encoder_only_where_it_is_trained(
    with_encoder, scores, client, owner, run_jobs, monkeypatch
):
    client.force_login(owner)
    assert texts(client.get("/terminology/new/"), "//option[@selected]") == [
        "textbooks and articles, with the encoder: better and slower"
    ]
    file = ContentFile(TEXT.read_bytes(), name="sile.conllu")
    collection = services.create_collection(owner, "Fizika", [file], "neural")
    run_jobs()
    stored = dict(collection.candidates.values_list("sentence", "score"))
    assert stored == pytest.approx(scores("neural"), abs=1e-3)

    monkeypatch.setattr(home, "encoder_name", lambda: "another")
    assert not client.get("/terminology/new/").content.count(b'"neural"')
    assert client.get(f"{collection.get_absolute_url()}settings/").content.count(b'"neural"')
    with pytest.raises(MissingModel, match="--neural"):
        services.start_run(owner, collection)
    with pytest.raises(MissingModel, match="--neural"):
        scores("neural", "missing.txt")  # before any text is read


def test_the_set_up_trains_it_on_a_real_network(trained, tiny_network, scores, settings):
    settings.ENCODER = tiny_network
    training.train_neural(home.site_resources())
    found = scores("neural")
    assert found[SENTENCES[3].text] >= 0.5 and found != scores("default")
