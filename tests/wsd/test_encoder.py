"""The encoder and its tuning, on a tiny network with random weights. Needs the `neural` extra."""

from dataclasses import replace

import numpy as np
import pytest

from apps.common.errors import UserError
from apps.imports.inventories import import_senses
from apps.jobs.progress import ignore_progress
from apps.senses.formats.reader import read_inventory
from apps.wsd import home, training
from apps.wsd.methods.base import Resources, Sense, Use
from apps.wsd.methods.encoder import Encoder
from apps.wsd.methods.text import as_sentence
from tests.samples import conllu
from tests.wsd.samples import PLAY, plays, use
from tests.wsd.test_auto import suggest

LESSONS = [("glas", "a"), ("žep", "a"), ("miza", "a"), ("prt", "b"), ("noč", "b"), ("led", "b")]


@pytest.fixture
def encoder(tiny_network, tmp_path):
    return Encoder(tiny_network, tmp_path / "cache")


def test_an_encoder_from_a_folder_never_encodes_a_sentence_twice(encoder, tmp_path):
    long = as_sentence("ja " * 300 + "\u200b")
    [vectors] = encoder.sentences([long])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(np.ones(301), abs=1e-3)
    known = [use(plays(noun, "././Z/1/punct")) for noun in ("šah", "flavta")]  # not those asked for
    word = PLAY._replace(labelled=list(zip(known, ["sport", "music"], strict=True)))
    resources = Resources(encoder=encoder)
    found = suggest(word, "šah flavta", resources)
    assert [answer.label for answer in found] == ["sport", "music"]

    (tmp_path / "bert").rename(tmp_path / "gone")
    again = replace(resources, encoder=Encoder(encoder.name, tmp_path / "cache"))
    assert suggest(word, "šah flavta", again) == found
    with pytest.raises(UserError, match="VALENCY_ENCODER"):
        suggest(word, "tarok", again)


def test_a_tuned_encoder_puts_a_use_nearer_its_gloss(encoder, tmp_path, monkeypatch):
    tuning = pytest.importorskip("apps.wsd.methods.tuning")
    monkeypatch.setattr(tuning, "ROUNDS", 60)
    monkeypatch.setattr(tuning, "LEARNING_RATE", 0.01)
    senses = [Sense("a", "prst"), Sense("b", "glasba")]
    labelled = [(Use(as_sentence(form), 0), sense) for form, sense in LESSONS]
    word = PLAY._replace(senses=senses, labelled=labelled)
    (tmp_path / "tuned").write_bytes(tuning.tune(encoder.name, [word], lambda share: None))
    tuned = Encoder(encoder.name, tmp_path / "cache", tmp_path / "tuned")

    def nearest(space):
        glosses = np.concatenate(space.glosses([as_sentence(sense.gloss) for sense in senses]))
        found = np.concatenate(space.sentences([use.sentence for use, _ in labelled]))
        likeness = (found - found.mean(axis=0)) @ glosses.T
        return [senses[place].id for place in likeness.argmax(axis=1)]

    right = [sense for _, sense in LESSONS]
    assert nearest(encoder) != right
    assert nearest(tuned) == right  # and so not from the vectors that are kept


def test_a_site_tunes_once_and_then_learns_from_verbs_alone(
    encoder, parser, players, load, write, settings, monkeypatch
):
    settings.ENCODER, settings.PARSER = encoder.name, str(parser)
    rows = ["lemma;upos;sense_id;definition", "igrati;VERB;v|1;nastopati"]
    rows += ["vloga;NOUN;n|1;lik", "vloga;NOUN;n|2;prošnja"]
    import_senses(read_inventory(write("inventory.csv", "\n".join(rows))), "labels")
    load(conllu("Igra/igrati/Vmpr3s/0/root/WSD=v~1 vlogo/vloga/Ncfsa/1/obj/WSD=n~1"), "labelled")
    training.update_model(ignore_progress)
    assert not home.site_resources("auto").encoder.tuned  # too few labels
    assert [word.lemma for word in training.training_words()] == ["vloga"]

    monkeypatch.setattr(training, "FEWEST_TUNING_LABELS", 1)
    training.update_model(ignore_progress)
    written = home.site_resources("auto").encoder.tuned.stat().st_mtime_ns
    players.decide(kitara=players.music)
    training.update_model(ignore_progress)
    assert home.tuned_path().stat().st_mtime_ns == written
    assert [word.lemma for word in training.training_words()] == ["igrati"]

    home.new_model_path().unlink()
    earlier = home.site_resources("auto")  # as while the new one is being trained
    assert earlier.model and earlier.vectors and not earlier.encoder.tuned

    training.update_model(ignore_progress)
    stamp = home.model_stamp()
    home.tuned_path().write_bytes(home.tuned_path().read_bytes()[:-2] + b"\0\1")
    training.update_model(ignore_progress)
    assert home.model_stamp() != stamp  # other weights need another model


def test_an_encoder_whose_layers_share_their_weights_is_left_as_it_is(tiny_network):
    transformers = pytest.importorskip("transformers")
    tuning = pytest.importorskip("apps.wsd.methods.tuning")
    config = transformers.AlbertConfig(
        vocab_size=54, hidden_size=24, num_attention_heads=2, intermediate_size=24
    )
    transformers.AlbertModel(config).save_pretrained(tiny_network)
    assert tuning.tune(tiny_network, [], lambda share: None) is None
