"""Applying a method to a lemma's occurrences, and keeping its answers."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet, Sum

from apps.common.iterables import batched
from apps.corpora.models import Corpus
from apps.lexicon.models import Lemma, LemmaCount, Occurrence
from apps.senses.models import Inventory, Sense
from apps.wsd import home, lessons, words
from apps.wsd.methods.base import SAMPLE_SIZE, Answer, Answerer, Resources, Word
from apps.wsd.methods.catalogue import METHODS, method_named
from apps.wsd.models import LiveSuggestion, Run, Suggestion

BATCH = 500

Answered = list[tuple[Occurrence, Answer]]


def lemma_sizes(corpus: Corpus | None, lemma: Lemma | None = None) -> dict[int, int]:
    """The number of uses of each lemma, in alphabetical order."""
    corpora = Corpus.objects.filter(pk=corpus.pk) if corpus else Corpus.objects.counted()
    counts = LemmaCount.objects.filter(version__in=corpora.values("version"), uses__gt=0)
    if lemma:
        counts = counts.filter(lemma=lemma)
    sums = (
        counts.values("lemma").annotate(total=Sum("uses")).order_by("lemma__sort_key", "lemma_id")
    )
    return dict(sums.values_list("lemma", "total"))


def uses_of(lemma: Lemma, corpus: Corpus | None = None) -> QuerySet[Occurrence]:
    corpora = [corpus] if corpus else Corpus.objects.counted()
    return Occurrence.objects.published(corpora).filter(lemma=lemma)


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
        word = words.labelled_word(lemma, inventory, words.to_learn_from(corpus))
        word = lessons.taught(word, lemma, inventory)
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
    for batch in batched(ids, BATCH):
        if rows := words.with_sentences(Occurrence.objects.filter(id__in=batch).order_by("id")):
            yield list(zip(rows, answerer(list(map(words.use_of, rows))), strict=True))


def basis_of(lemma: Lemma, inventory: Inventory) -> str:
    """A value that changes with all that `auto` knows about the lemma, in any corpus."""
    labels = words.checksum(words.gold().filter(lemma=lemma, inventory=inventory))
    counted = sorted(Corpus.objects.counted().values_list("pk", flat=True))
    senses = words.senses_of(lemma, inventory, with_patterns=True)
    edited = lessons.lessons_on(lemma, inventory)
    return home.digest(senses, edited, labels, counted, home.model_path().name, home.model_stamp())


def store(answered: Answered, run: Run) -> None:
    """Keep answers as the run's results. Storing them twice changes nothing."""
    sense_ids = {answer.label for _, answer in answered} if run.gives_senses else set()
    chosen = Sense.objects.filter(pk__in=sense_ids).select_related("entry__inventory")
    senses = {str(sense.pk): sense for sense in chosen}
    rows = []
    for use, corpus_id, answer in _to_store(answered):
        sense = senses.get(answer.label)
        rows.append(
            Suggestion(
                run=run,
                key=use.key,
                corpus_id=corpus_id,
                lemma_id=use.lemma_id,
                sense=sense,
                label=sense.public_id if sense else answer.label,
                confidence=answer.confidence,
                evidence=answer.evidence,
            )
        )
    Suggestion.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["run", "key"],
        update_fields=["sense", "label", "confidence", "evidence"],
    )


def store_live(answered: Answered, inventory: Inventory, basis: str) -> None:
    """Put answers of `auto` in place of those that the editor shows."""
    LiveSuggestion.objects.bulk_create(
        [
            LiveSuggestion(
                inventory=inventory,
                key=use.key,
                corpus_id=corpus_id,
                sense_id=int(answer.label),
                confidence=answer.confidence,
                basis=basis,
            )
            for use, corpus_id, answer in _to_store(answered)
        ],
        update_conflicts=True,
        unique_fields=["inventory", "key"],
        update_fields=["sense", "confidence", "basis"],
    )


def _to_store(answered: Answered) -> list[tuple[Occurrence, int, Answer]]:
    """Each key once, with its corpus's id; in one order, so that two workers cannot deadlock."""
    corpora = dict(Corpus.objects.values_list("version", "pk"))
    by_key = {
        use.key: (use, corpora[use.version_id], answer)
        for use, answer in answered
        if use.version_id in corpora
    }
    return [by_key[key] for key in sorted(by_key)]
