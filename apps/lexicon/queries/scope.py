"""Which uses a page, an API call or a download draws on."""

import re
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.models import AnonymousUser
from django.db.models import Max, Min

from apps.accounts.models import Visitor
from apps.corpora.models import Corpus, Document, counted_among
from apps.lexicon.models import Occurrence, OccurrenceQuerySet

ANYONE = AnonymousUser()
YEARS = re.compile(r"([0-9]{4})(?:\s*[-–]\s*([0-9]{4}))?")


class NotPublished(LookupError):
    """The site has no such corpus or document for this reader."""


class Years(NamedTuple):
    first: int
    last: int

    @classmethod
    def read(cls, text: str) -> "Years":
        """“2015” or “2010-2020”."""
        match = YEARS.fullmatch(text.strip())
        if not match:
            raise ValueError(f"Not a year or a range of years: {text!r}")
        return cls(*sorted([int(match[1]), int(match[2] or match[1])]))

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


class Scope:
    """Of a reader's corpora, those that count or a chosen one; and all their documents, or some.

    Scopes are equal while their published data is, so one can be the key of a cached function.
    """

    def __init__(
        self,
        corpus: str = "",
        genre: str = "",
        year: Years | None = None,
        document: int | None = None,
        reader: Visitor = ANYONE,
    ) -> None:
        """`corpus` is a slug or a name. A document brings its own corpus, counted or not."""
        self.all = list(Corpus.objects.visible_to(reader).select_related("version"))
        self.by_version = {one.version_id: one for one in self.all}
        self.counted = counted_among(self.all)
        self.genre, self.year = genre, year
        self.document = None if document is None else self._published_document(document)
        if corpus:
            self.corpora = self._named(corpus)
        elif self.document:
            self.corpora = [self.by_version[self.document.version_id]]
        else:
            self.corpora = self.counted
        self.slug = self.corpora[0].slug if corpus else ""
        self.versions = sorted(one.version_id for one in self.corpora)

    @classmethod
    def of(cls, corpora: Sequence[Corpus]) -> "Scope":
        """Just these, for a caller who has seen to it that they may be read."""
        scope = cls()
        scope.all = scope.counted = scope.corpora = list(corpora)
        scope.by_version = {one.version_id: one for one in corpora}
        scope.versions = sorted(scope.by_version)
        return scope

    def _named(self, name: str) -> list[Corpus]:
        found = [corpus for corpus in self.all if name in (corpus.slug, corpus.name)]
        if not found:
            raise NotPublished(name)
        return found

    def _published_document(self, pk: int) -> Document:
        found = Document.objects.filter(pk=pk, version__in=self.by_version).first()
        if not found:
            raise NotPublished(pk)
        return found

    @property
    def stamp(self) -> tuple[object, ...]:
        states = [
            (c.version_id, c.version.created, c.version.recounts, c.labels) for c in self.corpora
        ]
        return *states, *self.filters.items()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scope) and self.stamp == other.stamp

    def __hash__(self) -> int:
        return hash(self.stamp)

    @property
    def is_narrowed(self) -> bool:
        """Whether it leaves documents out, so that the counts stored at import do not apply."""
        return bool(self.genre or self.year or self.document)

    def whole(self) -> "Scope":
        """The same corpora, with all their documents."""
        whole = copy(self)
        whole.genre, whole.year, whole.document = "", None, None
        return whole

    def uses(self) -> OccurrenceQuerySet:
        uses = Occurrence.objects.published(self.corpora)
        if self.genre:
            uses = uses.filter(sentence__document__genre=self.genre)
        if self.year:
            uses = uses.filter(sentence__document__year__range=tuple(self.year))
        if self.document:
            uses = uses.filter(sentence__document=self.document)
        return uses

    def corpus_of(self, use: Occurrence) -> Corpus:
        """In the scope or not."""
        return self.by_version[use.version_id]

    @property
    def filters(self) -> dict[str, str]:
        """Those on documents, as an address has them."""
        document = self.document.pk if self.document else None
        chosen = {"genre": self.genre, "year": self.year, "document": document}
        return {name: str(value) for name, value in chosen.items() if value}

    @property
    def parameters(self) -> dict[str, str]:
        return {"corpus": self.slug, **self.filters} if self.slug else self.filters

    @property
    def query(self) -> str:
        """The query of an address that stays in this scope; "" if it needs none."""
        return self.query_with() if self.parameters else ""

    def query_with(self, **parameters: str) -> str:
        return "?" + urlencode(parameters | self.parameters)

    @property
    def facts(self) -> "Facts":
        return _facts(self.whole())


class Facts(NamedTuple):
    """What the documents of some corpora can be filtered by."""

    genres: list[str]
    years: Years | None


@lru_cache(32)
def _facts(scope: Scope) -> Facts:
    documents = Document.objects.filter(version__in=scope.versions)
    genres = documents.exclude(genre="").values_list("genre", flat=True).distinct()
    span = documents.aggregate(first=Min("year"), last=Max("year"))
    return Facts(sorted(genres), Years(**span) if span["first"] else None)
