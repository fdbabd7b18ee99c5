"""Entries as readers and exports get them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Prefetch

from apps.accounts.access import require
from apps.accounts.models import Visitor
from apps.accounts.ranks import Rank
from apps.entries.models import EditedEntry, EditedEntryQuerySet, Quotation
from apps.entries.quoting import is_cut_from, quotes, same_words
from apps.entries.records import AnyPart, EntryContent, Example, Part

AT_ONCE = 200


class Hidden(NamedTuple):
    part: Part
    text: str


class Sources:
    """What an entry has taken from dictionaries and corpora, and which of it readers may see."""

    def __init__(self, quotations: Iterable[Quotation]) -> None:
        quotations = list(quotations)
        self.sentences = {one.use: one for one in quotations if one.use is not None}
        texts = [one for one in quotations if one.use is None]
        self.public = [one for one in texts if one.is_public]
        self.private = [
            one
            for one in texts
            if not any(same_words(one.text, other.text) for other in self.public)
        ]

    @classmethod
    def of(cls, entry: EditedEntry) -> "Sources":
        return cls(entry.quotations.select_related("inventory", "sense", "corpus"))

    def hiding_text(self, text: str) -> Quotation | None:
        """The private text that it quotes, if there is one."""
        if any(same_words(text, one.text) for one in self.public):
            return None
        return next((one for one in self.private if quotes(text, one.text)), None)

    def hiding_example(self, example: Example) -> Quotation | None:
        sentences = self._sentences_in(example)
        private = next((one for one in sentences if not one.is_public), None)
        return private or self._hiding_dictionary(example)

    def _sentences_in(self, example: Example) -> list[Quotation]:
        if example.use is None:  # it may have been pasted
            return [one for one in self.sentences.values() if quotes(example.text, one.text)]
        return [one for key, one in self.sentences.items() if key == example.use]

    def _hiding_dictionary(self, example: Example) -> Quotation | None:
        """A corpus's sentence quotes none, though it has a dictionary's “skrbeti za otroke”."""
        sentence = self.sentences.get(example.use) if example.use is not None else None
        if sentence and is_cut_from(example.text, sentence.text):
            return None
        return self.hiding_text(example.text)

    def members_sentences(self, content: EntryContent) -> list[Quotation]:
        """The examples that readers see only if a curator releases them."""
        examples = (example for part in content.parts for example in part.examples)
        taken = dict.fromkeys(one for example in examples for one in self._sentences_in(example))
        return [one for one in taken if not (one.has_public_source if one.corpus else one.released)]

    def to_reword(self, content: EntryContent) -> Iterator[Hidden]:
        """The dictionaries' texts that readers would not see."""
        for part in content.parts:
            for text in filter(self.hiding_text, (part.labels, part.gloss)):
                yield Hidden(part, text)
            for example in filter(self._hiding_dictionary, part.examples):
                yield Hidden(part, example.text)

    def for_readers(self, content: EntryContent) -> EntryContent:
        senses = [replace(sense, linked_senses=(), linked_groups=()) for sense in content.senses]
        shown = replace(
            content,
            senses=tuple(map(self._without_private_text, senses)),
            phrases=tuple(map(self._without_private_text, content.phrases)),
        )
        return _finished(shown, self.public)

    def for_members(self, content: EntryContent) -> EntryContent:
        return _finished(content, [*self.public, *self.private])

    def _without_private_text(self, part: AnyPart) -> AnyPart:
        unnamed = {one.source for one in self.private} - {one.source for one in self.public}
        examples = tuple(
            replace(one, source="") if one.source in unnamed else one  # it has been reworded
            for one in part.examples
            if not self.hiding_example(one)
        )
        if self.hiding_text(part.gloss):
            return replace(part, labels="", gloss="", examples=examples)
        labels = "" if self.hiding_text(part.labels) else part.labels
        return replace(part, labels=labels, examples=examples)


def _finished(content: EntryContent, quotations: list[Quotation]) -> EntryContent:
    """With its credits, and without what was begun and left empty."""
    texts = content.texts
    credits = {one.credit for one in quotations if any(quotes(text, one.text) for text in texts)}
    return replace(
        content,
        senses=tuple(map(_without_blanks, content.senses)),
        phrases=tuple(_without_blanks(phrase) for phrase in content.phrases if phrase.text),
        credits=tuple(sorted(credits)),
    )


def _without_blanks(part: AnyPart) -> AnyPart:
    return replace(part, examples=tuple(example for example in part.examples if example.text))


def with_sources(entries: EditedEntryQuerySet) -> EditedEntryQuerySet:
    """So that `published_content` needs no further query."""
    quotations = Quotation.objects.select_related("inventory", "sense", "corpus")
    return entries.select_related("lemma", "published").prefetch_related(
        Prefetch("quotations", quotations)
    )


def published_content(entry: EditedEntry) -> EntryContent | None:
    """The same for everyone, members too: what leaves the site has no private text in it."""
    if not entry.published:
        return None
    return Sources(entry.quotations.all()).for_readers(entry.published.content)


def published_entries(ids: Collection[int] | None = None) -> Iterator[EntryContent]:
    """All that are published, or those of some ids, in alphabetical order."""
    for entry in _chosen(EditedEntry.objects.published(), ids):
        if content := published_content(entry):
            yield content


def drafts(member: Visitor, ids: Collection[int] | None = None) -> Iterator[EntryContent]:
    """The latest versions, private text and all."""
    require(member, Rank.ANNOTATOR)
    return latest_versions(ids)


def latest_versions(ids: Collection[int] | None = None) -> Iterator[EntryContent]:
    """For a command, which has no user."""
    entries = _chosen(EditedEntry.objects.all(), ids)
    return (Sources(entry.quotations.all()).for_members(entry.draft) for entry in entries)


def _chosen(entries: EditedEntryQuerySet, ids: Collection[int] | None) -> Iterator[EditedEntry]:
    if ids is not None:
        entries = entries.filter(pk__in=ids)
    return with_sources(entries).alphabetical().iterator(AT_ONCE)
