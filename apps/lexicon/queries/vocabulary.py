"""A scope's words, added up over its corpora once for each state of the published data."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

from django.db.models import Count, Q

from apps.lexicon.grammar import headwords
from apps.lexicon.models import LemmaCount
from apps.lexicon.queries.scope import Scope

Key = tuple[int, str]  # a lemma's id and a clitic
FOLDERS = {"V": "verbs", "A": "adjectives"}


class Word(NamedTuple):
    """A headword or, with no clitic, a whole lemma."""

    id: int  # the lemma's, or 0 for a word that no corpus has
    clitic: str
    headword: str  # the lemma's
    part_of_speech: str
    initial: str
    search_key: str
    aspect: str
    framed: int
    uses: int
    out_of: int = 0  # where `uses` counts only some of them

    @property
    def key(self) -> Key:
        return self.id, self.clitic

    @property
    def name(self) -> str:
        return f"{self.headword} {self.clitic}" if self.clitic else self.headword

    @property
    def url(self) -> str:
        """As Lemma.get_absolute_url, but quick enough for hundreds of rows."""
        return f"/{FOLDERS.get(self.part_of_speech, 'words')}/{quote(self.name)}/"


@dataclass
class Vocabulary:
    words: list[Word]  # in alphabetical order

    @cached_property
    def by_frequency(self) -> list[Word]:
        return sorted(self.words, key=lambda word: -word.uses)

    @cached_property
    def letters(self) -> list[str]:
        initials = {word.initial for word in self.words}
        return [
            letter for letter in headwords.ALPHABET + headwords.OTHER_LETTER if letter in initials
        ]

    @cached_property
    def by_id(self) -> dict[int, Word]:
        return {word.id: word for word in self.words}

    @cached_property
    def places(self) -> dict[Key, int]:
        """In `words`."""
        return {word.key: place for place, word in enumerate(self.words)}

    @cached_property
    def by_key(self) -> dict[str, list[Word]]:
        found: dict[str, list[Word]] = {}
        for word in self.words:
            found.setdefault(word.search_key, []).append(word)
        return found

    def named(self, text: str) -> list[Word]:
        """The words of that spelling, with or without se; failing that, those that add carons."""
        alike = self.by_key.get(headwords.search_key(text), [])
        typed = headwords.lemma_of(text)
        same = [word for word in alike if word.headword.lower() == typed]
        if not same and typed.isascii():
            return alike
        return same

    def entry(self, headword: str, part_of_speech: str) -> list[Word]:
        """The lemma that is just this, or its headwords."""
        alike = self.by_key.get(headwords.search_key(headword), [])
        return [w for w in alike if (w.headword, w.part_of_speech) == (headword, part_of_speech)]


class CountedWords(Sequence[Word]):
    """The words that have a count, the most frequent first.

    Each has its count beside its uses that have roles, or beside all. Only those shown are made.
    """

    def __init__(self, known: Vocabulary, counts: Mapping[Key, int], *, of_all: bool) -> None:
        self.known, self.counts, self.of_all = known, counts, of_all
        self.alphabetical = sorted(
            counts.keys() & known.places.keys(), key=known.places.__getitem__
        )
        self.keys = sorted(self.alphabetical, key=counts.__getitem__, reverse=True)
        self.uses = sum(map(counts.__getitem__, self.keys))

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self.word(key) for key in self.keys[place]]
        return self.word(self.keys[place])

    def word(self, key: Key) -> Word:
        word = self.known.words[self.known.places[key]]
        return word._replace(
            uses=self.counts[key], out_of=word.uses if self.of_all else word.framed
        )


@lru_cache(24)
def headword_list(scope: Scope, part_of_speech: str = "") -> Vocabulary:
    """*Igrati* and *igrati se* are two words."""
    if part_of_speech:
        words = headword_list(scope).words
        return Vocabulary([word for word in words if word.part_of_speech == part_of_speech])
    if scope.is_narrowed:
        return Vocabulary(_narrowed_words(scope))
    return Vocabulary(_stored_words(scope))


@lru_cache(24)
def vocabulary(scope: Scope, part_of_speech: str = "") -> Vocabulary:
    """Its lemmas, which is what people give senses to."""
    words = headword_list(scope, part_of_speech).words
    return Vocabulary(
        _added_up(word._replace(clitic="") if word.clitic else word for word in words)
    )


def _added_up(rows: Iterable[Word]) -> list[Word]:
    words: dict[Key, Word] = {}
    for row in rows:
        if word := words.get(row.key):
            words[row.key] = word._replace(
                framed=word.framed + row.framed, uses=word.uses + row.uses
            )
        else:
            words[row.key] = row
    return list(words.values())


def _stored_words(scope: Scope) -> list[Word]:
    counts = LemmaCount.objects.filter(version__in=scope.versions).values_list(
        "lemma__sort_key", "lemma", "clitic", "lemma__headword", "lemma__part_of_speech",
        "lemma__initial", "lemma__search_key", "aspect", "framed", "uses",
    )  # fmt: skip
    rows = [(row[0], Word(*row[1:])) for row in counts]
    return _added_up(word for _, word in sorted(rows, key=_alphabetical))


def _alphabetical(row: tuple[str, Word]) -> tuple[object, ...]:
    """A verb comes before an adjective. The corpus with the most uses comes first, and gives the aspect."""
    sort_key, word = row
    is_adjective = word.part_of_speech != "V"
    return sort_key, word.headword, is_adjective, word.clitic, not word.aspect, -word.uses


def _narrowed_words(scope: Scope) -> list[Word]:
    """A word keeps the aspect that its whole corpora give it."""
    rows = scope.uses().values_list("lemma", "clitic")
    counts = rows.annotate(uses=Count("pk"), framed=Count("pk", filter=~Q(roles="")))
    found = {(lemma, clitic): (uses, framed) for lemma, clitic, uses, framed in counts}
    words = []
    for word in headword_list(scope.whole()).words:
        if word.key in found:
            uses, framed = found[word.key]
            words.append(word._replace(uses=uses, framed=framed))
    return words


def spelled(scope: Scope, text: str, part_of_speech: str = "") -> list[Word]:
    """The words of its whole corpora that a text names; with a part of speech, just that entry."""
    known = vocabulary(scope.whole())
    if part_of_speech:
        return known.entry(headwords.split_headword(text)[0], part_of_speech)
    return known.named(" ".join(word for word in text.split() if word not in headwords.CLITICS))
