"""What the training corpus says about words: their classes, their full tags and their lemmas."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from os.path import commonprefix

from lemmagen3 import Lemmatizer

from apps.corpora.sentences import Sentence
from apps.corpora.tags import case_number

CACHED_WORDS = 200_000


@cache
def word_class(tag: str) -> str:
    """A part of speech with its case, if it has one: `N2` is a noun in the genitive."""
    return tag[:1] + case_number(tag)


@cache
def _lemmagen() -> Lemmatizer:
    return Lemmatizer("sl")


@lru_cache(CACHED_WORDS)
def guess(word: str) -> tuple[str, str]:
    """LemmaGen's lemma of a word out of context, and the change of ending that leads to it."""
    lemma = _lemmagen().lemmatize(word) if word.isalpha() and len(word) < 60 else word
    return lemma, _change(word, lemma)


def _change(word: str, lemma: str) -> str:
    stem = len(commonprefix([word, lemma]))  # noqa: RUF071 - these are words, not paths
    return f"{word[stem:]}>{lemma[stem:]}"


def _keys(word: str, kind: str) -> Iterator[str]:
    """Ever less specific descriptions of a word of some kind."""
    lemma, change = guess(word)
    yield f"{kind} ={word}"
    yield f"{kind} {change} ={lemma}"
    for length in (4, 3, 2, 1):
        yield f"{kind} {change} {lemma[-length:]}"
    for length in (3, 2, 1):
        yield f"{kind} {word[-length:]}"
    yield kind


@dataclass
class Lexicon:
    tags: dict[str, str]  # the commonest full tag, by the keys of a word and its class
    changes: dict[str, str]  # the commonest way to the lemma, by the keys of a word and its tag
    lemmas: dict[str, str]  # each lemma's parts of speech, a noun's with its gender
    declensions: dict[str, list[str]]  # by class, the usual "tag>ending>the lemma's ending"

    def analyse(self, form: str, kind: str) -> tuple[str, str]:
        """The full tag and the lemma of a word whose class is known."""
        word = form.lower()
        tag = next(filter(None, map(self.tags.get, _keys(word, kind))), kind[:1])
        if tag.startswith("Np") and form.islower():
            tag = "Nc" + tag[2:]
        lemma = self._lemma(form, tag)
        if tag.startswith("Nc") and lemma.islower() and not self._knows(lemma, tag):
            for other, old, new in (entry.split(">") for entry in self.declensions.get(kind, ())):
                if word.endswith(old) and self._knows(word.removesuffix(old) + new, other):
                    return other, word.removesuffix(old) + new
        return tag, lemma

    def _knows(self, lemma: str, tag: str) -> bool:
        return part_of_speech(tag) in self.lemmas.get(lemma, "")

    def _lemma(self, form: str, tag: str) -> str:
        word = form.lower()
        is_shouted = form.isupper() and len(form) > 4 and tag[:1] not in "XY"
        if not word.isalpha() or not (form[1:] == word[1:] or is_shouted):  # H2O, pH, DNK
            return form
        changes = filter(None, map(self.changes.get, _keys(word, _lemma_kind(tag))))
        options = [
            word.removesuffix(old) + new
            for old, new in (change.split(">") for change in changes)
            if word.endswith(old) and (new or old != word)
        ]
        guessed = guess(word)[0]
        known = [o for o in (*options, guessed) if self._knows(o, tag)]
        lemma = next(iter(known or options), guessed)
        if not known and tag[0] == "N" and guessed in options:
            lemma = guessed
        return lemma.capitalize() if tag.startswith(("Np", "As")) and form[0].isupper() else lemma


def _lemma_kind(tag: str) -> str:
    return tag[0] + tag[2:5] if tag.startswith("N") else tag[:1]


def part_of_speech(tag: str) -> str:
    """A tag's first letter, and a noun's gender after it."""
    return tag[0] + tag[2:3] if tag.startswith("N") else tag[:1]


def learn_lexicon(sentences: Iterable[Sentence]) -> Lexicon:
    words = Counter(
        (form.lower(), lemma.lower(), tag)
        for sentence in sentences
        for form, lemma, tag in zip(sentence.forms, sentence.lemmas, sentence.tags, strict=True)
    )
    tags: defaultdict[str, Counter[str]] = defaultdict(Counter)
    changes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    parts: defaultdict[str, set[str]] = defaultdict(set)
    endings: Counter[tuple[str, str]] = Counter()
    for (word, lemma, tag), count in words.items():
        # A word's own entry counts its uses. An ending counts words, as new words are rare ones.
        for place, key in enumerate(_keys(word, word_class(tag))):
            tags[key][tag] += 1 if place else count
        if word.isalpha() and lemma.isalpha():
            for place, key in enumerate(_keys(word, _lemma_kind(tag))):
                changes[key][_change(word, lemma)] += 1 if place else count
            if tag.startswith("Nc"):  # with a letter of the stem, so that no ending is empty
                stem = max(0, len(word) - max(1, _change(word, lemma).index(">")))
                endings[word_class(tag), f"{tag}>{word[stem:]}>{lemma[stem:]}"] += 1
        parts[lemma].add(part_of_speech(tag))
    lemmas = {lemma: "".join(sorted(found)) for lemma, found in parts.items()}
    declensions: dict[str, list[str]] = {}
    for (kind, entry), count in endings.most_common():
        if count > 1:
            declensions.setdefault(kind, []).append(entry)
    return Lexicon(_commonest(tags), _commonest(changes), lemmas, declensions)


def _commonest(table: dict[str, Counter[str]]) -> dict[str, str]:
    return {key: max(counts, key=counts.__getitem__) for key, counts in table.items()}
