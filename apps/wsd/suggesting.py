"""Applying a method to a lemma's occurrences, and keeping its answers."""

from collections.abc import Iterable, Iterator, Sequence

from django.db.models import QuerySet, Sum

from apps import bulk
from apps.corpora.models import Corpus
from apps.lexicon.models import Lemma, LemmaCount, Occurrence
from apps.senses.models import Inventory
from apps.wsd import home, words
from apps.wsd.methods.base import SAMPLE_SIZE, Answer, Answerer, Resources, Word
from apps.wsd.methods.catalogue import METHODS, method_named
from apps.wsd.models import Run, Suggestion, source_of

BATCH = 500

Answered = list[tuple[Occurrence, Answer]]


def lemma_sizes(corpus: Corpus | None, lemma: Lemma | None = None) -> dict[int, int]:
    """The number of uses of each lemma, in alphabetical order."""
    corpora = Corpus.objects.filter(pk=corpus.pk) if corpus else Corpus.objects.all()
    counts = LemmaCount.objects.filter(version__in=corpora.values("version"), uses__gt=0)
    if lemma:
        counts = counts.filter(lemma=lemma)
    sums = (
        counts.values("lemma").annotate(total=Sum("uses")).order_by("lemma__sort_key", "lemma_id")
    )
    return dict(sums.values_list("lemma", "total"))


def uses_of(lemma: Lemma, corpus: Corpus | None = None) -> QuerySet[Occurrence]:
    return Occurrence.objects.published([corpus] if corpus else None).filter(lemma=lemma)


def prepare(
    method: str,
    lemma: Lemma,
    inventory: Inventory | None,
    corpus: Corpus | None,
    resources: Resources,
) -> Answerer:
    """Raises NotCovered. Every worker draws the same sample, so their groups are the same."""
    word, sample = Word(lemma.headword, lemma.part_of_speech), []
    if inventory and method == "auto":
        word = words.labelled_word(lemma, inventory)
    elif inventory:
        word = word._replace(senses=words.senses_of(lemma, inventory))
    if METHODS[method].clusters:
        ids = uses_of(lemma, corpus).order_by("key", "id").values_list("id", flat=True)
        rows = Occurrence.objects.filter(id__in=list(ids[:SAMPLE_SIZE])).order_by("key", "id")
        sample = list(map(words.use_of, words.with_sentences(rows)))
        if not sample:
            return lambda uses: []
    return method_named(method)(word, sample, resources)


def answer_all(answerer: Answerer, ids: Iterable[int]) -> Iterator[Answered]:
    """The answers for occurrences, a batch at a time."""
    for batch in bulk.batches(ids, BATCH):
        if rows := words.with_sentences(Occurrence.objects.filter(id__in=batch).order_by("id")):
            yield list(zip(rows, answerer(list(map(words.use_of, rows))), strict=True))


def basis_of(lemma: Lemma, inventory: Inventory) -> str:
    """A value that changes with all that `auto` knows about the lemma."""
    labels = words.checksum(words.accepted().filter(lemma=lemma, inventory=inventory))
    return home.digest(words.senses_of(lemma, inventory), labels, home.model_stamp())


def store(
    answered: Sequence[tuple[Occurrence, Answer]],
    method: str,
    inventory: Inventory | None,
    basis: str,
    run: Run | None = None,
) -> None:
    """Put answers in place of the method's earlier ones. Storing them twice changes nothing."""
    corpora = dict(Corpus.objects.values_list("version", "pk"))
    rows = {
        occurrence.key: Suggestion(
            source=source_of(method, inventory),
            key=occurrence.key,
            corpus_id=corpora[occurrence.version_id],
            lemma_id=occurrence.lemma_id,
            run=run,
            sense_id=int(answer.label) if inventory else None,
            label="" if inventory else answer.label,
            confidence=answer.confidence,
            evidence=answer.evidence,
            basis=basis,
        )
        for occurrence, answer in answered
        if occurrence.version_id in corpora
    }
    fields = ["lemma", "sense", "label", "confidence", "evidence", "basis"]
    Suggestion.objects.bulk_create(
        [rows[key] for key in sorted(rows)],  # in one order, so that two workers cannot deadlock
        update_conflicts=True,
        unique_fields=["source", "key"],
        update_fields=[*fields, "run"] if run else fields,
    )
