"""A sentence as the methods read it."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from apps.corpora.sentences import Sentence
from apps.corpora.tags import Tag, read_tag
from apps.terminology.methods.phrases import NOUNS, Span, letters, lower_lemmas


@dataclass(slots=True)
class Parse:
    sentence: Sentence
    letters: str
    lemmas: list[str]
    tags: list[Tag]

    def head(self, span: Span) -> int:
        return next((i for i in range(*span) if self.letters[i] in NOUNS), span[0])


def parse(sentence: Sentence) -> Parse:
    tags = list(map(read_tag, sentence.tags))
    return Parse(sentence, letters(sentence), lower_lemmas(sentence), tags)


def in_its_text(parsed: Parse, common: Container[str]) -> Parse:
    """A first word that the tagger took for a name is no name if its lemma is among the `common`."""
    lemmas = parsed.sentence.lemmas
    if lemmas and lemmas[0].istitle() and lemmas[0].lower() in common:
        return as_common(parsed, 0)
    return parsed


def as_common(parsed: Parse, position: int) -> Parse:
    """A copy in which that word is no name."""
    tags, lemmas = list(parsed.sentence.tags), list(parsed.sentence.lemmas)
    tags[position], lemmas[position] = tags[position].replace("Np", "Nc"), lemmas[position].lower()
    return parse(replace(parsed.sentence, tags=tags, lemmas=lemmas))


def common_lemmas(sentence: Sentence) -> Iterator[str]:
    """Those of its words in lower case."""
    words = zip(sentence.forms, sentence.lemmas, strict=True)
    return (lemma for form, lemma in words if form.islower())


def parse_all(sentences: Sequence[Sentence]) -> list[Parse]:
    common = {lemma for sentence in sentences for lemma in common_lemmas(sentence)}
    return [in_its_text(parse(sentence), common) for sentence in sentences]
