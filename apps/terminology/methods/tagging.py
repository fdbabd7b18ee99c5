"""Plain text through the site's analysis, a little at a time so that progress shows."""

from collections.abc import Iterable, Iterator
from itertools import chain

from apps.common.iterables import batched
from apps.corpora.analysis.analyser import Analyser
from apps.corpora.analysis.splitting import split_paragraphs, whole_sentences
from apps.corpora.sentences import Sentence

SENTENCES_AT_ONCE = 200


def tagged(texts: Iterable[str], analyser: Analyser, *, one_per_line: bool) -> Iterator[Sentence]:
    sentences = (
        whole_sentences(texts) if one_per_line else chain.from_iterable(split_paragraphs(texts))
    )
    for batch in batched(sentences, SENTENCES_AT_ONCE):
        analyser.parse(batch)
        yield from batch
