"""The encoder's transformer. This module needs the `neural` extra, and is slow to import."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from safetensors.torch import load_file

from apps.common.errors import UserError, gettext_noop
from apps.wsd.methods.arrays import Array

WINDOW = 120  # words encoded together
BATCH_CHARACTERS = 4000
UNLOADABLE = gettext_noop(
    "The encoder “%(name)s” cannot be loaded: %(error)s Set VALENCY_ENCODER to a "
    "model’s name or folder, or to “none”."
)

# PyTorch keeps a kernel for each shape of batch. Few shapes recur, and their kernels take gigabytes.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "32")
os.environ.setdefault("LRU_CACHE_CAPACITY", "32")


class Network:
    """A published model, in which a file of tuned weights may replace some of its own."""

    def __init__(self, name: str, tuned: Path | None = None) -> None:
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
            raise UserError(
                UNLOADABLE, {"name": name, "error": str(error).split("\n")[0]}
            ) from error
        if tuned:
            self.model.load_state_dict(load_file(tuned), strict=False)
        self.model.to(gpu or "cpu")

    def encode(self, sentences: Sequence[list[str]]) -> list[Array]:
        return [rows.cpu().numpy() for rows in self.read(sentences)]

    def read(self, sentences: Sequence[list[str]]) -> list[torch.Tensor]:
        """For each sentence, a row for each word."""
        windows = [
            (place, forms[start : start + WINDOW])
            for place, forms in enumerate(sentences)
            for start in range(0, len(forms), WINDOW)
        ]
        lengths = [len(" ".join(forms)) + 10 for _, forms in windows]
        waiting = sorted(range(len(windows)), key=lambda window: -lengths[window])
        done: dict[int, torch.Tensor] = {}
        while len(done) < len(waiting):
            size = 1 + BATCH_CHARACTERS // lengths[waiting[len(done)]]
            batch = waiting[len(done) : len(done) + size]
            done.update(zip(batch, self._batch([windows[w][1] for w in batch]), strict=True))
        parts: list[list[torch.Tensor]] = [[] for _ in sentences]
        for window, (place, _) in enumerate(windows):
            parts[place].append(done[window])
        return list(map(torch.cat, parts))

    def _batch(self, windows: list[list[str]]) -> list[torch.Tensor]:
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
        states = torch.stack(layers).float().mean(dim=0)
        vectors = []
        for row, (forms, own) in enumerate(zip(windows, states.unbind(), strict=True)):
            owners = [-1 if word is None else word for word in pieces.word_ids(row)]
            shares = (np.arange(len(forms))[:, None] == owners).astype(np.float32)
            shares /= shares.sum(axis=1, keepdims=True).clip(1)
            vectors.append(torch.from_numpy(shares).to(own.device) @ own)
        return vectors
