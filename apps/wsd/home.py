"""The word vectors, the encoder and the trained model of this site. NumPy is loaded only on use."""

from functools import lru_cache, partial
from hashlib import blake2b
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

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


class Additions(NamedTuple):
    """What a site may get after it has trained a model."""

    parser: bool
    tuning: bool


def digest(*values: object) -> str:
    return blake2b(repr(values).encode(), digest_size=8).hexdigest()


def folder() -> Path:
    return Path(settings.VALENCY_HOME) / "models" / "wsd"


def encoder_name() -> str:
    """The setting, if the `neural` extra is installed."""
    name = settings.ENCODER
    return name if name not in ("", "none") and find_spec("transformers") else ""


def tuned_path() -> Path:
    """Of the weights that the encoder has learnt here."""
    return folder() / f"encoder-{digest(encoder_name())}.safetensors"


def _present_additions() -> Additions:
    return Additions(has_parser(), tuned_path().exists())


def _additions_in_use() -> Additions:
    """A model from before the parser or the tuning serves until the next training."""
    parser, tuning = _present_additions()
    options = map(Additions._make, product((parser, False), (tuning, False)))
    return next((one for one in options if _model_path(one).exists()), Additions(False, False))


def _model_path(additions: Additions) -> Path:
    """A model fits only the vectors that it was trained on."""
    names = [pipeline_name()] if additions.parser else []
    if additions.tuning:
        names.append("tuned")
    return folder() / f"auto-{digest(encoder_name(), wordnet_path().exists(), *names)}.npz"


def new_model_path() -> Path:
    """Of a model that is trained with all that the site has now."""
    return _model_path(_present_additions())


def model_path() -> Path:
    """Of the model in use."""
    return _model_path(_additions_in_use())


def stamp_path() -> Path:
    """The file that says what the model was last trained on."""
    return folder() / "auto.txt"


def model_stamp() -> str:
    return stamp_path().read_text() if stamp_path().exists() else ""


def site_resources(method: str, inventory: Inventory | None = None) -> Resources:
    if method == "auto":
        additions = _additions_in_use()
        resources, path = _resources(additions), _model_path(additions)
        resources.model = _model(path, path.stat().st_mtime_ns) if path.exists() else None
    elif method == "induce":
        resources = untrained_resources()
    else:
        resources = Resources(site_wordnet() if METHODS[method].needs_wordnet else None)
    if inventory:
        resources.glosses = gloss_finder(inventory)
    return resources


def untrained_resources() -> Resources:
    """All that describes a use."""
    return _resources(_present_additions())


def _resources(additions: Additions) -> Resources:
    resources = Resources(site_wordnet())
    if resources.wordnet:
        resources.types = _types(resources.wordnet)
    if additions.parser:
        resources.vectors = _word_vectors(site_analyser())
    if encoder_name():
        tuned = tuned_path() if additions.tuning else None
        modified = tuned.stat().st_mtime_ns if tuned else 0
        resources.encoder = _encoder(
            encoder_name(), settings.VALENCY_HOME / "cache", tuned, modified
        )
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


@lru_cache(2)
def _encoder(name: str, cache: Path, tuned: Path | None, modified: int) -> "Encoder":
    from apps.wsd.methods.encoder import Encoder  # noqa: PLC0415

    return Encoder(name, cache, tuned)


@lru_cache(1)
def _model(path: Path, modified: int) -> "Model":
    from apps.wsd.methods.model import Model  # noqa: PLC0415

    return Model.load(path)
