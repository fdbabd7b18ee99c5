"""The encoder and the trained model of this site. NumPy is loaded only on use."""

from functools import lru_cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from apps.senses.home import site_wordnet, wordnet_path
from apps.senses.models import Inventory
from apps.wsd.methods.base import Resources
from apps.wsd.methods.catalogue import METHODS
from apps.wsd.words import gloss_finder

if TYPE_CHECKING:
    from apps.wsd.methods.encoder import Encoder
    from apps.wsd.methods.model import Model


def digest(*values: object) -> str:
    return blake2b(repr(values).encode(), digest_size=8).hexdigest()


def folder() -> Path:
    return Path(settings.VALENCY_HOME) / "models" / "wsd"


def encoder_name() -> str:
    """The setting, if the `neural` extra is installed."""
    name = settings.ENCODER
    return name if name not in ("", "none") and find_spec("transformers") else ""


def model_path() -> Path:
    """A model fits only the vectors that it was trained on."""
    return folder() / f"auto-{digest(encoder_name(), wordnet_path().exists())}.npz"


def stamp_path() -> Path:
    """The file that says what the model was last trained on."""
    return folder() / "auto.txt"


def model_stamp() -> str:
    return stamp_path().read_text() if stamp_path().exists() else ""


def site_resources(method: str, inventory: Inventory | None = None) -> Resources:
    resources = Resources(glosses=gloss_finder(inventory)) if inventory else Resources()
    is_neural = method in ("auto", "induce")
    if is_neural or METHODS[method].needs_wordnet:
        resources.wordnet = site_wordnet()
    if is_neural and encoder_name():
        resources.encoder = _encoder(encoder_name(), settings.VALENCY_HOME / "cache")
    if method == "auto" and (path := model_path()).exists():
        resources.model = _model(path, path.stat().st_mtime_ns)
    return resources


@lru_cache(1)
def _encoder(name: str, cache: Path) -> "Encoder":
    from apps.wsd.methods.encoder import Encoder  # noqa: PLC0415

    return Encoder(name, cache)


@lru_cache(1)
def _model(path: Path, modified: int) -> "Model":
    from apps.wsd.methods.model import Model  # noqa: PLC0415

    return Model.load(path)
