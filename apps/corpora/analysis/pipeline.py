"""spaCy's networks, run on tokens that are already split. This module is slow to import."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from sys import intern
from threading import Lock
from typing import NamedTuple, cast

import numpy as np
import spacy
from spacy.pipeline import Tagger, Tok2Vec
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps
from threadpoolctl import ThreadpoolController

from apps.common.errors import MissingModel, gettext_noop
from apps.corpora.analysis.splitting import Stretch
from apps.corpora.sentences import ROOT, Tree
from apps.corpora.tags import english_tag

UNUSED = ["ner", "senter", "morphologizer", "lemmatizer", "attribute_ruler"]
BATCH_TOKENS = 2000
KEPT_WORDS = 50_000  # spaCy's vocabulary and the embeddings grow no further
LONGEST_WORD = 100  # characters; the networks see no more of one
UNLOADABLE = gettext_noop("The parser “%(name)s” cannot be loaded: %(cause)s")
UNSUITABLE = gettext_noop(
    "The pipeline “%(name)s” is not one for Slovene, with a parser and MULTEXT-East tags."
)


class Reading(NamedTuple):
    scores: np.ndarray  # for each token, of each of the pipeline's tags
    tree: Tree  # which may have several roots


class Pipeline:
    def __init__(self, name: str) -> None:
        try:
            self._nlp = spacy.load(name, exclude=UNUSED)
        except (OSError, ValueError) as error:
            raise MissingModel(UNLOADABLE, {"name": name, "cause": error}) from error
        if self._nlp.lang != "sl" or not {"tagger", "parser"} <= set(self._nlp.pipe_names):
            raise MissingModel(UNSUITABLE, {"name": name})
        self._tagger = cast(Tagger, self._nlp.get_pipe("tagger"))
        self.tags = tuple(english_tag(label) or "X" for label in self._tagger.labels)
        if set(self.tags) == {"X"}:
            raise MissingModel(UNSUITABLE, {"name": name})
        self._speed_up()
        self._threads = ThreadpoolController()
        self._lock = Lock()  # a server's threads share the vocabulary

    def _speed_up(self) -> None:
        operations = NumpyOps(use_blis=False)  # NumPy multiplies matrices up to thrice as fast
        for _, component in self._nlp.pipeline:
            if isinstance(model := getattr(component, "model", None), Model):
                for layer in model.walk():
                    layer.ops = operations
            if isinstance(component, Tok2Vec):
                embed = component.model.get_ref("embed")
                cached: Model = Model("cached", Embeddings(embed))
                component.model.replace_node(embed, cached)

    def read(self, stretches: Sequence[Stretch]) -> Iterator[Reading]:
        """In order. Only one batch's scores are in memory at a time."""
        batch: list[Stretch] = []
        size = 0
        for stretch in stretches:
            batch.append(stretch)
            size += len(stretch[0])
            if size >= BATCH_TOKENS:
                yield from self._read_batch(batch)
                batch, size = [], 0
        if batch:
            yield from self._read_batch(batch)

    def vectors(self, words: Sequence[str]) -> np.ndarray:
        with self._lock, self._nlp.memory_zone():
            return np.array([self._nlp.vocab.get_vector(word) for word in words])

    def _read_batch(self, stretches: list[Stretch]) -> list[Reading]:
        is_full = len(self._nlp.vocab) > KEPT_WORDS
        with (
            self._lock,
            self._threads.limit(limits=1),  # work is shared out among processes instead
            self._nlp.memory_zone() if is_full else nullcontext(),
        ):
            plain = list(map(self._doc, stretches))
            docs = list(self._nlp.pipe(plain, disable=["tagger"], batch_size=len(plain)))
            return list(map(Reading, self._tagger.model.predict(docs), map(_tree, docs)))

    def _doc(self, stretch: Stretch) -> Doc:
        forms, spaces = stretch
        words = [form[:LONGEST_WORD].strip() or "_" for form in forms]
        starts: list[bool | int | None] = [True, *[False] * (len(words) - 1)]
        return Doc(self._nlp.vocab, words, [space == "1" for space in spaces], sent_starts=starts)


def _tree(doc: Doc) -> Tree:
    heads = [ROOT if token.head.i == token.i else token.head.i for token in doc]
    return Tree(heads, [intern(token.dep_.lower()) for token in doc])


class Embeddings:
    """The first layer's output depends only on a word and the space after it, so it is kept."""

    def __init__(self, layer: Model) -> None:
        self._layer = layer
        self._rows: dict[tuple[str, str], np.ndarray] = {}

    def __call__(
        self, model: Model, docs: list[Doc], is_train: bool
    ) -> tuple[list[np.ndarray], Callable]:
        if len(self._rows) > KEPT_WORDS:
            self._rows.clear()
        keys = [[(token.text, token.whitespace_) for token in doc] for doc in docs]
        new = list(dict.fromkeys(key for row in keys for key in row if key not in self._rows))
        if new:
            words = Doc(docs[0].vocab, [word for word, _ in new], [bool(gap) for _, gap in new])
            self._rows.update(zip(new, self._layer.predict([words])[0], strict=True))
        return [np.array([self._rows[key] for key in row]) for row in keys], lambda _: []
