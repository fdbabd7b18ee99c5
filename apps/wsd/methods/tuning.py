"""Teaching the encoder that a word in use is near its gloss. What nouns teach holds for verbs too.

This module needs the `neural` extra, and is slow to import.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

import torch
from safetensors.torch import save
from torch.nn.functional import cross_entropy, normalize

from apps.wsd.methods.base import Word
from apps.wsd.methods.network import Network
from apps.wsd.methods.text import as_sentence

ROUNDS = 3
SENTENCES_AT_ONCE = 20
LEARNING_RATE = 1e-4
SHARPNESS = 15  # of a cosine, as a score
OTHER_WORDS_GLOSSES = 0.3  # how much it counts to beat those, beside the word's own
USES_OF_A_RARE_WORD = 6  # of a commoner one, each round takes only a sample
TAUGHT_CHARACTERS = 120  # of a gloss
LAYER = re.compile(r"\.(\d+)$")  # ends the name of its module


class Lesson(NamedTuple):
    """A labelled word of a sentence."""

    position: int
    gloss: str
    rivals: list[str]  # all the glosses of the word
    chance: float  # of being taken in a round


Batch = list[tuple[list[str], list[Lesson]]]  # by the words of each sentence


def tune(name: str, words: Sequence[Word], progress: Callable[[float], None]) -> bytes | None:
    """The new weights of the upper half of the layers, as a file of safetensors."""
    network, random = Network(name), Random(0)
    torch.manual_seed(0)
    if not (weights := _free_upper_layers(network)):
        return None  # its layers share their weights, as ALBERT's do
    # Steps this small are lost in bfloat16, so they are taken on a copy.
    exact = {key: weight.detach().float().clone() for key, weight in weights.items()}
    batches = _batches(words)
    steps = [batch for _ in range(ROUNDS) for batch in random.sample(batches, len(batches))]
    optimiser = torch.optim.AdamW(exact.values(), fused=True)
    for done, batch in enumerate(steps):
        progress(done / len(steps))
        _loss(network, batch, random).backward()
        for key, weight in weights.items():
            exact[key].grad, weight.grad = weight.grad.float(), None
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * _pace((done + 0.5) / len(steps))
        optimiser.step()
        for key, weight in weights.items():
            weight.detach().copy_(exact[key])
    file: bytes = save({key: weight.half().cpu() for key, weight in exact.items()})
    return file


def _pace(share_done: float) -> float:
    """It rises for a tenth of the steps, and then falls to nothing."""
    return min(share_done / 0.1, (1 - share_done) / 0.9)


def _free_upper_layers(network: Network) -> dict[str, torch.Tensor]:
    """Let them learn, with dropout. Returns their weights."""
    lowest = network.model.config.num_hidden_layers // 2
    for key, module in network.model.named_modules():
        if (layer := LAYER.search(key)) and int(layer[1]) >= lowest:
            module.train().requires_grad_()
    return {key: weight for key, weight in network.model.named_parameters() if weight.requires_grad}


def _batches(words: Sequence[Word]) -> list[Batch]:
    """Sentences of about one length go together."""
    lessons = defaultdict(list)
    for word in words:
        glosses = {sense.id: sense.gloss[:TAUGHT_CHARACTERS] for sense in word.senses}
        chance = sqrt(USES_OF_A_RARE_WORD / len(word.labelled))
        for use, sense in word.labelled:
            lesson = Lesson(use.position, glosses[sense], list(glosses.values()), chance)
            lessons[tuple(use.sentence.forms)].append(lesson)
    sentences = [(list(forms), lessons[forms]) for forms in sorted(lessons, key=len)]
    starts = range(0, len(sentences), SENTENCES_AT_ONCE)
    return [sentences[start : start + SENTENCES_AT_ONCE] for start in starts]


def _loss(network: Network, batch: Batch, random: Random) -> torch.Tensor:
    """Each use should be nearer its gloss than its word's others, and than any in the batch."""
    every = [(row, lesson) for row, (_, lessons) in enumerate(batch) for lesson in lessons]
    taken = [pair for pair in every if random.random() < pair[1].chance] or every
    texts = sorted({gloss for _, lesson in taken for gloss in lesson.rivals})
    columns = {text: column for column, text in enumerate(texts)}
    sentences = network.read([forms for forms, _ in batch])
    uses = torch.stack([sentences[row][lesson.position] for row, lesson in taken])
    words = network.read([as_sentence(text).forms for text in texts])
    glosses = torch.stack([rows.mean(dim=0) for rows in words])
    scores = (
        SHARPNESS * normalize(uses - uses.mean(dim=0)) @ normalize(glosses - glosses.mean(dim=0)).T
    )
    right = torch.tensor([columns[lesson.gloss] for _, lesson in taken], device=scores.device)
    is_foreign = torch.ones_like(scores, dtype=torch.bool)
    for row, (_, lesson) in enumerate(taken):
        is_foreign[row, [columns[gloss] for gloss in lesson.rivals]] = False
    own = cross_entropy(scores.masked_fill(is_foreign, -torch.inf), right)
    return own + OTHER_WORDS_GLOSSES * cross_entropy(scores, right)
