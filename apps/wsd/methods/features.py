"""Uses and senses as vectors, and what their likeness says before any decision is known."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from apps.corpora.sentences import Sentence
from apps.wsd.methods.arrays import Array, unit
from apps.wsd.methods.base import Resources, Use, Word
from apps.wsd.methods.context import fit_among
from apps.wsd.methods.described import Described, Views
from apps.wsd.methods.grammar import Grammar, grammar_of
from apps.wsd.methods.patterns import stated_scores
from apps.wsd.methods.spaces import Space, lexical_space
from apps.wsd.methods.text import as_sentence, is_content

LEMMA_WEIGHT = 0.6  # beside a gloss
# The views of a use in each space. A word vector is the same wherever its word is.
PARTS = {
    "lexical": ("word", "sentence", "fillers"),
    "vectors": ("topic", "fillers", "neighbours"),
    "neural": ("word", "sentence", "fillers"),
}
BATCH_TOKENS = 5000
GLOSS_CHARACTERS = 300


def spaces_of(resources: Resources) -> dict[str, Space]:
    """The best one comes last. Word vectors leave the lexical space next to nothing to add."""
    spaces: dict[str, Space] = {}
    if resources.vectors:
        spaces["vectors"] = resources.vectors
    else:
        spaces["lexical"] = lexical_space(resources.wordnet)
    if resources.encoder:
        spaces["neural"] = resources.encoder
    return spaces


class Seen(NamedTuple):
    """One use."""

    grammar: Grammar
    tokens: dict[str, Array]  # its sentence in each space
    views: dict[str, Array]


def _see(word: Word, uses: Sequence[Use], resources: Resources) -> Iterator[Seen]:
    spaces = spaces_of(resources)
    size = min(200, 1 + BATCH_TOKENS // max((len(use.sentence.forms) for use in uses), default=1))
    for start in range(0, len(uses), size):
        batch = uses[start : start + size]
        sentences = [use.sentence for use in batch]
        encoded = {name: space.sentences(sentences) for name, space in spaces.items()}
        for place, use in enumerate(batch):
            tokens = {name: rows[place] for name, rows in encoded.items()}
            grammar = grammar_of(use, resources.types, is_verb=word.tag == "V")
            yield Seen(grammar, tokens, _views(grammar, tokens))


def _views(grammar: Grammar, tokens: Views) -> Views:
    views = {"frame": grammar.frame}
    if "vectors" in tokens:
        views["pattern"] = grammar.pattern
        views["any use"] = np.ones(1)  # as "lexical word" is, for what all of a word's uses share
    for name, rows in tokens.items():
        views |= {f"{name} {part}": grammar.parts[part] @ rows for part in PARTS[name]}
    return views


def _contexts(views: Views, spaces: Collection[str]) -> Views:
    contexts = {
        space: unit(np.sum([views[f"{space} {part}"] for part in PARTS[space]], axis=0))
        for space in spaces
    }
    if "vectors" in spaces:
        contexts |= {name: views[name] for name in ("frame", "pattern")}
    return contexts


def _stacked(views: Sequence[Views]) -> Views:
    return {name: unit(np.array([one[name] for one in views], np.float32)) for name in views[0]}


def views_of(word: Word, uses: Sequence[Use], resources: Resources) -> Views:
    return _stacked([seen.views for seen in _see(word, uses, resources)])


def gloss_texts(word: Word) -> list[str]:
    """The lemma, each gloss, and each gloss after the lemma."""
    glosses = [sense.gloss[:GLOSS_CHARACTERS] for sense in word.senses]
    return [word.lemma, *glosses, *(f"{word.lemma}: {gloss}" for gloss in glosses)]


class Glosses:
    """The senses of one word in each space."""

    def __init__(self, word: Word, resources: Resources) -> None:
        self.word, self.resources = word, resources
        count, texts = len(word.senses), list(map(as_sentence, gloss_texts(word)))
        self.lemma: Views = {}
        self.alone: Views = {}
        self.headed: Views = {}
        self.words: dict[str, _GlossWords] = {}
        for name, space in spaces_of(resources).items():
            vectors = space.glosses(texts)
            means = unit(np.array([rows.sum(axis=0) for rows in vectors]))
            self.lemma[name], self.alone[name] = means[0], means[1 : count + 1]
            self.headed[name] = means[count + 1 :]
            if name != "vectors":  # where single words told nothing more
                pairs = zip(texts[1 : count + 1], vectors[1 : count + 1], strict=True)
                self.words[name] = _GlossWords(list(pairs))

    @property
    def vectors(self) -> Array:
        """What the memory knows a sense by."""
        found = []
        if "neural" in self.alone:
            found.append(self.headed["neural"])
        if "vectors" in self.alone:
            found.append(unit(self.alone["vectors"] + LEMMA_WEIGHT * self.lemma["vectors"]))
        return np.hstack(found) if found else self.alone["lexical"]

    def describe(self, uses: Sequence[Use]) -> Described:
        senses, rows, stated, fitting = self.word.senses, [], [], []
        nearest = defaultdict(list)
        for use, seen in zip(uses, _see(self.word, uses, self.resources), strict=True):
            rows.append(seen.views)
            stated.append(stated_scores(senses, seen.grammar.reading, self.resources.types))
            fitting.append([fit_among(sense, seen.grammar.companions) for sense in senses])
            for name, words in self.words.items():
                nearest[name].append(words.nearest(seen.tokens[name], use.position))
        views, fits = _stacked(rows), np.array(fitting)
        features = self._likeness(views) | {
            "first sense": np.arange(len(senses)) == 0,
            "gloss length": np.log1p([len(sense.gloss.split()) for sense in senses]),
            "gloss names a topic": np.array([sense.gloss.startswith("o ") for sense in senses]),
            "whole headword": fits == 1,
        }
        for name, words in self.words.items():
            matches = words.matches(np.array(nearest[name]))
            features[f"{name} mean match"], features[f"{name} best match"] = matches
        return Described(
            views,
            _contexts(views, self.alone),
            {name: np.broadcast_to(value, fits.shape) * 1.0 for name, value in features.items()},
            (fits >= 0) | (fits.max(axis=1, keepdims=True) < 0),
            np.array(stated),
        )

    def _likeness(self, views: Views) -> dict[str, Array]:
        targets = [(name, "gloss", glosses) for name, glosses in self.alone.items()]
        if "neural" in self.headed:
            targets.append(("neural", "entry", self.headed["neural"]))
        features = {}
        for name, kind, glosses in targets:
            for part in PARTS[name]:
                features[f"{name} {part} ~ {kind}"] = views[f"{name} {part}"] @ glosses.T
            features[f"{name} lemma ~ {kind}"] = glosses @ self.lemma[name]
        return features


class _GlossWords:
    """The content words of each gloss, in one space."""

    def __init__(self, glosses: Sequence[tuple[Sentence, Array]]) -> None:
        content = [
            rows[[p for p in range(len(rows)) if is_content(text, p)] or [0]]
            for text, rows in glosses
        ]
        self.sizes, self.rows = np.array(list(map(len, content))), np.concatenate(content)

    def nearest(self, tokens: Array, position: int) -> Array:
        """How near each comes to any other word of a use's sentence."""
        found: Array = np.delete(tokens @ self.rows.T, position, 0).max(axis=0, initial=0)
        return found

    def matches(self, nearest: Array) -> tuple[Array, Array]:
        """For each use and gloss: on average, and at best."""
        starts = self.sizes.cumsum() - self.sizes
        sums = np.add.reduceat(nearest, starts, 1)
        return sums / self.sizes, np.maximum.reduceat(nearest, starts, 1)
