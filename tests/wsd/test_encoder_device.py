"""The encoder's network, as a tiny one with random weights. Needs the `neural` extra."""

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the neural extra")
transformers = pytest.importorskip("transformers", reason="needs the neural extra")
Network = pytest.importorskip("apps.wsd.methods.network").Network
WORDS = ["ana", "bere", "knjigo"]


@pytest.fixture
def folder(tmp_path):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    transformers.BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}).save_pretrained(
        tmp_path
    )
    config = transformers.BertConfig(
        vocab_size=len(pieces), hidden_size=24, num_hidden_layers=3, intermediate_size=8
    )
    transformers.BertModel(config).save_pretrained(tmp_path)
    return str(tmp_path)


def test_it_encodes_on_whatever_this_machine_has(folder):
    [vectors] = Network(folder).encode([WORDS])
    assert vectors.shape == (3, 24)
    assert np.isfinite(vectors).all()


def test_the_model_and_its_input_go_to_the_accelerator(folder, monkeypatch):
    """PyTorch's `meta` device stands in for a GPU. It holds no numbers, so nothing is computed."""
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("meta"))
    network = Network(folder)
    assert network.model.device.type == "meta"

    def tell_device(input_ids, **_):
        raise LookupError(input_ids.device.type)

    monkeypatch.setattr(network.model, "forward", tell_device)
    with pytest.raises(LookupError, match="meta"):
        network.encode([WORDS])
