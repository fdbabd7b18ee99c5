"""The one analysis of text: sentences, tags, lemmas and trees."""

import gc
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from apps.corpora.analysis.known_words import listed_lemma
from apps.corpora.analysis.lemmas import find_lemma
from apps.corpora.analysis.spelling import first_parts, plain, without_ligatures
from apps.corpora.analysis.splitting import MOST_TOKENS, Stretch, split_paragraphs
from apps.corpora.sentences import ROOT, Sentence, Tree
from apps.corpora.tags import read_tag

if TYPE_CHECKING:
    import numpy as np

    from apps.corpora.analysis.pipeline import Pipeline

FEWEST_IN_CAPITALS = 3  # words; fewer may be acronyms
ADVERB = "Rgp"
_loading = Lock()


@dataclass(frozen=True)
class Analyser:
    """It holds only a name, so it pickles cheaply. Each process loads the models at first use."""

    pipeline: str  # an installed pipeline of spaCy, or the folder that holds its config.cfg

    @property
    def name(self) -> str:
        """Without its place, which changes when a site moves."""
        return Path(self.pipeline).name

    def analyse(self, paragraphs: Sequence[str]) -> list[list[Sentence]]:
        """For each paragraph its sentences, with tags, lemmas and a UD tree."""
        split = list(split_paragraphs(paragraphs))
        self.parse([sentence for sentences in split for sentence in sentences])
        return split

    def parse(self, sentences: Sequence[Sentence]) -> None:
        """Give each a UD tree on its own tokens, and the tags and lemmas that it lacks."""
        from apps.corpora.analysis.tagging import choose_tags  # noqa: PLC0415 - NumPy is slow

        with _loading:
            pipeline = _load(self.pipeline)
        stretches = [_stretches(sentence) for sentence in sentences]
        readings = pipeline.read([stretch for own in stretches for stretch in own])
        for sentence, own in zip(sentences, stretches, strict=True):
            tags: list[str] = []
            trees = []
            for (forms, _), (scores, tree) in zip(own, islice(readings, len(own)), strict=True):
                tags += choose_tags(forms, scores, pipeline.tags, tree)
                trees.append(tree)
            _undecline_compounds(sentence, tags)
            sentence.tags = [given or tag for given, tag in zip(sentence.tags, tags, strict=True)]
            read = [form for forms, _ in own for form in forms]
            _restore_accents(sentence, read)
            words = zip(sentence.lemmas, read, sentence.tags, strict=True)
            sentence.lemmas = [given or find_lemma(form, tag) for given, form, tag in words]
            sentence.trees["ud"] = _with_one_root(trees)

    def vectors(self, words: Sequence[str]) -> "np.ndarray":
        """A row for each word, which is empty if the pipeline has no word vectors."""
        with _loading:
            pipeline = _load(self.pipeline)
        return pipeline.vectors(words)


def unload() -> None:
    """Give up the models' memory, in a process that has no more to analyse."""
    _load.cache_clear()
    gc.collect()


def _stretches(sentence: Sentence) -> list[Stretch]:
    """Only a corpus's own sentence can be so long that it has more than one."""
    forms = _in_usual_case(list(map(plain, sentence.forms)))
    return [
        (forms[start : start + MOST_TOKENS], sentence.spaces[start : start + MOST_TOKENS])
        for start in range(0, len(forms), MOST_TOKENS)
    ]


def _undecline_compounds(sentence: Sentence, tags: list[str]) -> None:
    """*Dnevno-varstveni* is no use of the adjective *dneven*."""
    for position in first_parts(sentence.forms, sentence.spaces):
        if read_tag(tags[position]).is_adjective and sentence.forms[position][-1] in "oeOE":
            tags[position] = ADVERB


def _restore_accents(sentence: Sentence, read: list[str]) -> None:
    """The marks on *Bessé* and *café* are their spelling, and no stress."""
    for position, form in enumerate(sentence.forms):
        if form != read[position] and plain(form) == read[position]:
            tag = read_tag(sentence.tags[position])
            if (tag.is_proper_noun or tag.is_residual) and not listed_lemma(plain(form).lower()):
                read[position] = without_ligatures(form)


def _in_usual_case(forms: list[str]) -> list[str]:
    """The networks have hardly met a sentence in capitals."""
    if "".join(forms).isupper() and sum(map(str.isalpha, forms)) >= FEWEST_IN_CAPITALS:
        return [forms[0].capitalize(), *map(str.lower, forms[1:])]
    return forms


def _with_one_root(trees: Iterable[Tree]) -> Tree:
    """The trees of successive stretches as one. Later roots hang on the first."""
    heads: list[int] = []
    relations: list[str] = []
    for tree in trees:
        start = len(heads)
        heads += [head if head == ROOT else start + head for head in tree.heads]
        relations += tree.relations
    roots = [position for position, head in enumerate(heads) if head == ROOT]
    for position in roots[1:]:
        heads[position], relations[position] = roots[0], "parataxis"
    return Tree(heads, relations)


@cache
def _load(name: str) -> "Pipeline":
    from apps.corpora.analysis.pipeline import Pipeline  # noqa: PLC0415 - spaCy is slow to import

    return Pipeline(name)
