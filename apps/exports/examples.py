"""A use as an export's example, with the offsets of its predicate and arguments."""

from itertools import accumulate

from apps.corpora.citing import author_of
from apps.corpora.models import Corpus
from apps.exports.writers.records import Document, Example, Span
from apps.lexicon.grammar.clauses import Clauses
from apps.lexicon.grammar.spans import words_of
from apps.lexicon.models import Occurrence


def example_of(use: Occurrence, corpus: Corpus) -> Example:
    sentence, arguments = use.sentence.plain, use.arguments
    spaced = zip(sentence.forms, sentence.gaps(), strict=True)
    starts = [0, *accumulate(len(form + gap) for form, gap in spaced)]

    def span(role: str, first: int, last: int) -> Span:
        return Span(role, starts[first], starts[last] + len(sentence.forms[last]))

    spans = []
    clauses, heads = Clauses(sentence), {argument.head for argument in arguments}
    for argument in arguments:
        words = set(words_of(clauses, argument.head, use.position, heads))
        first = last = argument.head  # of a phrase that is split, the stretch that has its head
        while first - 1 in words:
            first -= 1
        while last + 1 in words:
            last += 1
        spans.append(span(argument.role_id, first, last))
    predicate = span("", use.position, use.position)
    return Example(sentence.text, corpus.name, sentence.id, predicate, spans, _document(use))


def _document(use: Occurrence) -> Document:
    row = use.sentence.document
    return Document(row.source_id, row.title, author_of(row), row.date, row.genre)
