"""The steps that `load_resources` takes for disambiguation."""

from collections.abc import Iterator
from pathlib import Path

from apps.jobs.progress import Progress
from apps.senses.home import wordnet_path
from apps.senses.wordnet import read_wordnet
from apps.wsd import home


def load_wordnet(folder: Path, progress: Progress) -> Iterator[str]:
    wordnet = read_wordnet(folder / "wordnet/wn-data-slv.tab", folder / "wordnet/wordnet.zip")
    wordnet.save(wordnet_path())
    yield (
        f"sloWNet (Darja Fišer), CC BY-SA 3.0: {len(wordnet.lemmas):,} lemmas, with glosses and "
        "hypernyms from Princeton WordNet 3.0, WordNet licence."
    )


def train_suggester(folder: Path, progress: Progress) -> Iterator[str]:
    from apps.wsd import training  # noqa: PLC0415 - slow to import

    training.update_model(progress)
    yield f"Sense suggester: trained, with the encoder {home.encoder_name() or 'left out'}."
