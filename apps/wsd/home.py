"""The word vectors, the encoder and the trained model of this site. NumPy is loaded only on use."""

from functools import lru_cache, partial
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from apps.corpora.analysis.analyser import Analyser
from apps.corpora.parsing import has_parser, pipeline_name, site_analyser
from apps.senses.home import site_wordnet, wordnet_path
from apps.senses.models import Inventory
from apps.senses.semantic_types import type_shares
from apps.senses.wordnet import Wordnet
from apps.wsd.methods.base import Resources, Types
from apps.wsd.methods.catalogue import METHODS
from apps.wsd.words import gloss_finder

if TYPE_CHECKING:
    from apps.wsd.methods.encoder import Encoder
    from apps.wsd.methods.model import Model
    from apps.wsd.methods.word_vectors import WordVectors


def digest(*values: object) -> str:
    return blake2b(repr(values).encode(), digest_size=8).hexdigest()


def folder() -> Path:
    return Path(settings.VALENCY_HOME) / "models" / "wsd"


def encoder_name() -> str:
    """The setting, if the `neural` extra is installed."""
    name = settings.ENCODER
    return name if name not in ("", "none") and find_spec("transformers") else ""


def _takes_vectors() -> bool:
    return has_parser() and not encoder_name()


def _model_path(*parser: str) -> Path:
    """A model fits only the vectors that it was trained on."""
    return folder() / f"auto-{digest(encoder_name(), wordnet_path().exists(), *parser)}.npz"


def new_model_path() -> Path:
    """Of a model that is trained with all that the site has now."""
    return _model_path(pipeline_name()) if _takes_vectors() else _model_path()


def model_path() -> Path:
    """Of the model in use. One from before the parser came serves until the next training."""
    return path if (path := new_model_path()).exists() else _model_path()


def stamp_path() -> Path:
    """The file that says what the model was last trained on."""
    return folder() / "auto.txt"


def model_stamp() -> str:
    return stamp_path().read_text() if stamp_path().exists() else ""


def site_resources(method: str, inventory: Inventory | None = None) -> Resources:
    if method == "auto":
        path = model_path()
        resources = untrained_resources(with_parser=path != _model_path())
        resources.model = _model(path, path.stat().st_mtime_ns) if path.exists() else None
    elif method == "induce":
        resources = untrained_resources()
    else:
        resources = Resources(site_wordnet() if METHODS[method].needs_wordnet else None)
    if inventory:
        resources.glosses = gloss_finder(inventory)
    return resources


def untrained_resources(*, with_parser: bool = True) -> Resources:
    """All that describes a use."""
    resources = Resources(site_wordnet())
    if resources.wordnet:
        resources.types = _types(resources.wordnet)
    if with_parser and _takes_vectors():
        resources.vectors = _word_vectors(site_analyser())
    if encoder_name():
        resources.encoder = _encoder(encoder_name(), settings.VALENCY_HOME / "cache")
    return resources


@lru_cache(1)
def _types(wordnet: Wordnet) -> Types:
    return lru_cache(2**15)(partial(type_shares, wordnet=wordnet))


@lru_cache(1)
def _word_vectors(analyser: Analyser) -> "WordVectors | None":
    """None if the pipeline has none, as spaCy's small ones do."""
    from apps.wsd.methods.word_vectors import WordVectors  # noqa: PLC0415

    if not analyser.vectors(["beseda"]).size:
        return None
    return WordVectors(pipeline_name(), analyser.vectors)


@lru_cache(1)
def _encoder(name: str, cache: Path) -> "Encoder":
    from apps.wsd.methods.encoder import Encoder  # noqa: PLC0415

    return Encoder(name, cache)


@lru_cache(1)
def _model(path: Path, modified: int) -> "Model":
    from apps.wsd.methods.model import Model  # noqa: PLC0415

    return Model.load(path)
