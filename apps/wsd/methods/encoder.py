"""Words in context as a transformer's vectors. Only `_Network` needs the `neural` extra."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from threading import Lock

import numpy as np

from apps.common.errors import UserError, gettext_noop
from apps.corpora.sentences import Sentence
from apps.wsd.methods.arrays import Array, unit
from apps.wsd.methods.plain_texts import PLAIN_GLOSSES, PLAIN_SENTENCES
from apps.wsd.methods.text import as_sentence

WINDOW = 120  # words encoded together
BATCH_CHARACTERS = 4000


class Encoder:
    """A model by hub name or folder. What it encodes is kept in `folder`, and never encoded again."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.cache = folder / f"vectors-{blake2b(name.encode(), digest_size=6).hexdigest()}.sqlite3"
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
    def _network(self) -> "_Network":
        return _Network(self.name)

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


class _Network:
    def __init__(self, name: str) -> None:
        import torch  # noqa: PLC0415
        import transformers  # noqa: PLC0415

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        gpu = torch.accelerator.current_accelerator(check_available=True)
        # Where the processor has bfloat16, it is about three times as fast.
        is_quick = not gpu and torch.cpu.get_capabilities().get("avx512_bf16")
        try:
            config = transformers.AutoConfig.from_pretrained(name)
            # The layers from a half to two thirds of the way up tell senses apart best.
            self.first_layer = config.num_hidden_layers // 2
            config.num_hidden_layers = max(1, config.num_hidden_layers * 2 // 3)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            self.model = transformers.AutoModel.from_pretrained(
                name, config=config, dtype=torch.bfloat16 if is_quick else torch.float32
            ).requires_grad_(False)
        except (OSError, ValueError) as error:
            cause = gettext_noop(
                "The encoder “%(name)s” cannot be loaded: %(error)s Set VALENCY_ENCODER to a "
                "model’s name or folder, or to “none”."
            )
            raise UserError(cause, {"name": name, "error": str(error).split("\n")[0]}) from error
        self.model.to(gpu or "cpu")

    def encode(self, sentences: list[list[str]]) -> list[Array]:
        windows = [
            (place, forms[start : start + WINDOW])
            for place, forms in enumerate(sentences)
            for start in range(0, len(forms), WINDOW)
        ]
        lengths = [len(" ".join(forms)) + 10 for _, forms in windows]
        waiting = sorted(range(len(windows)), key=lambda window: -lengths[window])
        done: dict[int, Array] = {}
        while len(done) < len(waiting):
            size = 1 + BATCH_CHARACTERS // lengths[waiting[len(done)]]
            batch = waiting[len(done) : len(done) + size]
            done.update(zip(batch, self._batch([windows[w][1] for w in batch]), strict=True))
        parts: list[list[Array]] = [[] for _ in sentences]
        for window, (place, _) in enumerate(windows):
            parts[place].append(done[window])
        return list(map(np.concatenate, parts))

    def _batch(self, windows: list[list[str]]) -> list[Array]:
        """Each word as the mean of its pieces."""
        pieces = self.tokenizer(
            windows,
            is_split_into_words=True,
            padding=True,
            truncation=True,
            max_length=min(self.tokenizer.model_max_length, 500),
            return_tensors="pt",
        ).to(self.model.device)
        layers = self.model(**pieces, output_hidden_states=True).hidden_states[self.first_layer :]
        states = np.mean([layer.float().cpu().numpy() for layer in layers], axis=0)
        vectors = []
        for row, forms in enumerate(windows):
            owners = [-1 if word is None else word for word in pieces.word_ids(row)]
            shares = (np.arange(len(forms))[:, None] == owners).astype(np.float32)
            vectors.append(shares @ states[row] / shares.sum(axis=1, keepdims=True).clip(1))
        return vectors
