"""The wordnet of this site."""

from functools import lru_cache
from pathlib import Path

from django.conf import settings

from apps.senses.wordnet import Wordnet


def wordnet_path() -> Path:
    return Path(settings.VALENCY_HOME) / "models" / "wsd" / "wordnet.json"


def site_wordnet() -> Wordnet | None:
    path = wordnet_path()
    return _wordnet(path, path.stat().st_mtime_ns) if path.exists() else None


@lru_cache(1)
def _wordnet(path: Path, modified: int) -> Wordnet:
    return Wordnet.load(path)
