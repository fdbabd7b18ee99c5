"""Noting what a version takes from corpora and dictionaries.

It goes by the text itself, so it does not matter whether that was drafted, pasted or sent by a program.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Q, QuerySet

from apps.common.errors import UserError, gettext_noop
from apps.corpora.citing import citation
from apps.corpora.models import Corpus
from apps.entries.models import WORKING_INVENTORY, EditedEntry, Quotation
from apps.entries.quoting import is_pasted, quotes, same_words
from apps.entries.records import EntryContent, Example
from apps.lexicon.grammar.headwords import lemma_of
from apps.lexicon.models import Occurrence
from apps.senses.formats.records import clean
from apps.senses.models import Sense

COMPARED = 200  # sentences that have a pasted example's longest words
SHORT_LABEL = 2  # words; “ekspr.” is no dictionary's own text, and cannot be reworded


def with_citations(entry: EditedEntry, content: EntryContent) -> EntryContent:
    """Give each of the corpus's examples its source, which no one can change."""
    keys = {one.use for part in content.parts for one in part.examples if one.use is not None}
    sentences = {one.use: one for one in entry.quotations.filter(use__in=keys)}
    if new := keys - sentences.keys():
        uses = _uses_in(Corpus.objects.all()).filter(key__in=new)
        sentences |= {use.key: _noted(entry, use) for use in uses}
    for part in content.parts:
        examples = tuple(_cited(example, sentences) for example in part.examples)
        content = content.with_part(replace(part, examples=examples))
    return content


def _uses_in(corpora: QuerySet[Corpus]) -> QuerySet[Occurrence]:
    return Occurrence.objects.published(corpora).select_related("sentence__document")


def _noted(entry: EditedEntry, use: Occurrence) -> Quotation:
    corpus, sentence = Corpus.objects.get(version=use.version_id), use.sentence
    return entry.quotations.create(
        text=clean(sentence.text),
        source=clean(citation(corpus, sentence.document, sentence)),
        corpus=corpus,
        use=use.key,
        was_public=corpus.public,
    )


def _cited(example: Example, sentences: dict[int | None, Quotation]) -> Example:
    if example.use is None:
        return replace(example, shortened=False)
    if example.use not in sentences:
        raise UserError(gettext_noop("The corpus has no use %(key)s."), {"key": example.use})
    sentence = sentences[example.use]
    text = example.text or sentence.text
    return Example(
        text, sentence.source, example.use, shortened=not same_words(text, sentence.text)
    )


def note_quotations(entry: EditedEntry, content: EntryContent, before: EntryContent | None) -> None:
    """Only new wording is looked at: what the author wrote first stays theirs."""
    new = set(content.texts).difference(before.texts if before else ())
    if not new:
        return
    examples = (example for part in content.parts for example in part.examples)
    for text in new.intersection(one.text for one in examples if one.use is None):
        _note_pasted(entry, text)
    noted = {(one.inventory_id, one.text) for one in entry.quotations.filter(use=None)}
    for source in _dictionary_texts(entry, content):
        identity = source.inventory_id, source.text
        if identity not in noted and any(quotes(text, source.text) for text in new):
            noted.add(identity)
            source.save()


def _note_pasted(entry: EditedEntry, text: str) -> None:
    """An author's own example may be one of the word's sentences in a members' corpus."""
    longest = sorted(re.findall(r"\w+", text), key=len)[-2:]
    if not longest:
        return
    uses = _uses_in(Corpus.objects.filter(public=False))
    uses = uses.filter(*(Q(sentence__text__icontains=word) for word in longest), lemma=entry.lemma)
    for use in uses[:COMPARED]:
        if is_pasted(text, use.sentence.text) and not entry.quotations.filter(use=use.key).exists():
            _noted(entry, use)


def _dictionary_texts(entry: EditedEntry, content: EntryContent) -> Iterator[Quotation]:
    """Those for the word and its partners, and those that the partners' entries have taken."""
    partners = [lemma_of(partner) for partner in content.partners]
    senses = Sense.objects.filter(entry__word__in=[entry.lemma.headword.lower(), *partners])
    senses = senses.exclude(entry__inventory__slug=WORKING_INVENTORY)
    for sense in senses.select_related("entry__inventory").order_by("withheld", "pk"):
        inventory = sense.entry.inventory
        labels = sense.labels if len(sense.labels.split()) > SHORT_LABEL else ""
        for text in filter(None, (labels, sense.gloss, *sense.example_list)):
            yield Quotation(
                entry=entry,
                text=text,
                source=inventory.name,
                inventory=inventory,
                sense=sense,
                was_public=inventory.public and not sense.withheld,
            )
    for quotation in Quotation.objects.filter(entry__lemma__headword__in=partners, use=None):
        quotation.pk, quotation.entry = None, entry
        yield quotation
