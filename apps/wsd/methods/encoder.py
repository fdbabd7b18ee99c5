"""Words in context as a transformer's vectors. Only new ones need the `neural` extra."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from apps.corpora.sentences import Sentence
from apps.wsd.methods.arrays import Array, unit
from apps.wsd.methods.plain_texts import PLAIN_GLOSSES, PLAIN_SENTENCES
from apps.wsd.methods.text import as_sentence

if TYPE_CHECKING:
    from apps.wsd.methods.network import Network


class Encoder:
    """A model by hub name or folder. What it encodes is kept in `folder`, and never encoded again."""

    def __init__(self, name: str, folder: Path, tuned: Path | None = None) -> None:
        self.name, self.tuned = name, tuned
        identity = blake2b(name.encode() + (tuned.read_bytes() if tuned else b""), digest_size=6)
        self.cache = folder / f"vectors-{identity.hexdigest()}.sqlite3"
        self._lock = Lock()

    def sentences(self, sentences: Sequence[Sentence]) -> list[Array]:
        return [unit(rows - self._centres[0]) for rows in self._vectors(sentences)]

    def glosses(self, glosses: Sequence[Sentence]) -> list[Array]:
        return [unit(rows - self._centres[1]) for rows in self._vectors(glosses)]

    @cached_property
    def _centres(self) -> list[Array]:
        return [
            np.concatenate(self._vectors(list(map(as_sentence, texts)))).mean(axis=0)
            for texts in (PLAIN_SENTENCES, PLAIN_GLOSSES)
        ]

    @cached_property
    def _network(self) -> "Network":
        from apps.wsd.methods.network import Network  # noqa: PLC0415

        return Network(self.name, self.tuned)

    def _vectors(self, sentences: Sequence[Sentence]) -> list[Array]:
        keys = [blake2b("\t".join(s.forms).encode(), digest_size=16).digest() for s in sentences]
        self.cache.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.cache, timeout=60)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, value BLOB)")

            def read(key: bytes) -> bytes:
                rows = cache.execute("SELECT value FROM vectors WHERE key = ?", [key]).fetchall()
                return rows[0][0] if rows else b""

            found = {key: read(key) for key in keys}
            if not all(found.values()):
                with self._lock:  # another thread may be encoding the same sentences
                    pairs = zip(keys, sentences, strict=True)
                    missing = {key: s.forms for key, s in pairs if not read(key)}
                    encoded = self._network.encode(list(missing.values())) if missing else []
                    values = [rows.astype("<f2").tobytes() for rows in encoded]
                    with cache:
                        rows = zip(missing, values, strict=True)
                        cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
                found = {key: value or read(key) for key, value in found.items()}
        return [
            np.frombuffer(found[key], "<f2").reshape(len(sentence.forms), -1).astype(np.float32)
            for key, sentence in zip(keys, sentences, strict=True)
        ]
