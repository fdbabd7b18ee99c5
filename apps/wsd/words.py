"""The site's senses, occurrences and accepted senses as the plain records that methods take."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from django.db.models import BigIntegerField, Count, F, QuerySet, Sum, Value, Window
from django.db.models.functions import RowNumber

from apps.annotation.models import AcceptedSense
from apps.common.iterables import batched
from apps.corpora.models import Corpus, Sentence
from apps.corpora.tags import read_tag
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.models import Inventory, Sense
from apps.wsd.methods import base
from apps.wsd.methods.base import Use, Word

MOST_LABELS = 600  # of one word, which its suggestions rest on
MOST_TRAINING_LABELS = 150  # of one word
MOST_TRAINING_VERB_LABELS = 10_000
MOST_TRAINING_SENTENCES = 2500  # of a corpus, for the labels on its other words


def with_sentences(occurrences: Iterable[Occurrence]) -> list[Occurrence]:
    """Uses of one sentence share it. A join would copy it, and SQLite prefetches only 1,000."""
    rows = list(occurrences)
    sentences = Sentence.objects.in_bulk({row.sentence_id for row in rows})
    rows = [row for row in rows if row.sentence_id in sentences]  # unless just deleted
    for row in rows:
        row.sentence = sentences[row.sentence_id]
    return rows


def use_of(occurrence: Occurrence) -> Use:
    return Use(occurrence.sentence.plain, occurrence.position)


def plain_senses(senses: Iterable[Sense], *, with_patterns: bool = False) -> list[base.Sense]:
    """A sense's id is its row's. A heading such as “4.”, with no gloss, leaves it to 4a and 4b."""
    senses = list(senses)
    parents = {sense.parent_id for sense in senses}
    return [
        base.Sense(
            str(sense.pk),
            sense.gloss,
            tuple(sense.example_list),
            tuple(filter(str.isalpha, sense.entry.record.spelling.split()[1:])),  # not “(se)”
            tuple(sense.pattern_records) if with_patterns else (),
        )
        for sense in senses
        if sense.gloss or sense.pk not in parents
    ]


def senses_of(
    lemma: Lemma, inventory: Inventory, *, with_patterns: bool = False
) -> list[base.Sense]:
    senses = Sense.objects.of(lemma).usable().filter(entry__inventory=inventory)
    if with_patterns:
        senses = senses.prefetch_related("patterns__slots")
    return plain_senses(senses, with_patterns=with_patterns)


def accepted() -> QuerySet[AcceptedSense]:
    return AcceptedSense.objects.filter(sense__retired=False, sense__merged_into=None)


def gold() -> QuerySet[AcceptedSense]:
    """A taken suggestion is the method's own answer, so it neither teaches nor tests a method."""
    return accepted().filter(suggested=False)


def to_learn_from(chosen: Corpus | None = None) -> QuerySet[AcceptedSense]:
    """The labels of the corpora that count, and those of the corpus that is being worked on."""
    corpora = list(Corpus.objects.counted())
    return gold().filter(corpus__in=[*corpora, chosen] if chosen else corpora)


def checksum(items: QuerySet[AcceptedSense]) -> list[Any]:
    """Figures that change when an accepted sense does."""
    mixed = (F("key") % Value(1_000_003, BigIntegerField()) + 1) * F("sense")
    figures = items.aggregate(count=Count("pk"), sum=Sum(mixed, output_field=BigIntegerField()))
    return list(figures.values())


def labelled_word(
    lemma: Lemma, inventory: Inventory, items: QuerySet[AcceptedSense], most: int = MOST_LABELS
) -> Word:
    """The lemma with up to `most` labels from `items`, among which are some of each sense."""
    senses = senses_of(lemma, inventory, with_patterns=True)
    items = items.filter(
        lemma=lemma, inventory=inventory, sense__in=[int(sense.id) for sense in senses]
    )
    # A key is a hash, so the smallest ones are a random sample.
    labels = dict(items.order_by("key").values_list("key", "sense")[:most])
    if len(labels) == most:
        places = items.annotate(place=Window(RowNumber(), partition_by="sense", order_by="key"))
        labels |= dict(places.filter(place__lte=5).values_list("key", "sense"))
    return Word(lemma.headword, lemma.part_of_speech, senses, labelled_uses(labels))


def labelled_uses(labels: Mapping[int, int]) -> list[tuple[Use, str]]:
    """From the keys of uses and the ids of their senses."""
    uses = Occurrence.objects.published().order_by("key")
    rows = (row for keys in batched(labels) for row in uses.filter(key__in=keys))
    found = {occurrence.key: occurrence for occurrence in with_sentences(rows)}
    return distinct((use_of(occurrence), str(labels[key])) for key, occurrence in found.items())


def distinct(labelled: Iterable[tuple[Use, str]]) -> list[tuple[Use, str]]:
    """A sentence that corpora repeat counts once, or training would learn to trust its twin."""
    return list({(*use.sentence.forms, use.position): (use, s) for use, s in labelled}.values())


def labelled_verbs(items: QuerySet[AcceptedSense], most: int) -> Iterator[Word]:
    inventories = Inventory.objects.in_bulk()
    items = items.filter(lemma__part_of_speech="V")
    pairs = items.values_list("lemma", "inventory").order_by(
        "lemma__sort_key", "lemma", "inventory_id"
    )
    lemmas = {lemma.pk: lemma for lemma in Lemma.objects.filter(pk__in=items.values("lemma"))}
    for lemma, inventory in list(pairs.distinct()):
        word = labelled_word(lemmas[lemma], inventories[inventory], items, most)
        if word.labelled and len(word.senses) > 1:
            yield word


def training_verbs() -> list[Word]:
    """With their accepted senses."""
    items = to_learn_from()
    sizes = list(
        items.values("lemma", "inventory").annotate(n=Count("pk")).values_list("n", flat=True)
    )
    most = MOST_TRAINING_LABELS
    while most > 2 and sum(min(size, most) for size in sizes) > MOST_TRAINING_VERB_LABELS:
        most -= 1
    return list(labelled_verbs(items, most))


def other_words() -> list[Word]:
    """With the labels that corpora give them. Some have just one sense."""
    labelled = AcceptedSense.objects.filter(
        label__isnull=False, corpus__in=Corpus.objects.counted()
    )
    pairs = labelled.values_list("inventory", "corpus").distinct()
    labels: dict[int, list[tuple[Use, str]]] = defaultdict(list)
    for inventory, corpus_id in sorted(pairs):
        version = Corpus.objects.get(pk=corpus_id).version
        for row in Sentence.objects.of(version)[:MOST_TRAINING_SENTENCES]:
            labels[inventory] += [
                (Use(row.plain, position), label)
                for position, label in row.plain.senses.items()
                if not read_tag(row.plain.tags[position]).is_verb
            ]
    return [word for pair in labels.items() for word in _entries_with_labels(*pair)]


def _entries_with_labels(inventory: int, labels: list[tuple[Use, str]]) -> Iterator[Word]:
    uses = defaultdict(list)
    for use, label in labels:
        uses[use.sentence.lemmas[use.position].lower(), label].append(use)
    senses = Sense.objects.usable().filter(entry__inventory=inventory).select_related("entry")
    entries = defaultdict(list)
    for lemmas in batched(sorted({lemma for lemma, _ in uses})):
        for sense in senses.filter(entry__word__in=lemmas).order_by(
            "entry__word", "entry", "order"
        ):
            entries[sense.entry].append(sense)
    for entry, own in entries.items():
        labelled = distinct(
            (use, str(sense.pk))
            for sense in own
            if sense.gloss
            for use in uses[entry.word, sense.source_id]
        )
        if labelled:
            kept = [labelled[place] for place in base.spread(len(labelled), MOST_TRAINING_LABELS)]
            yield Word(entry.word, "", plain_senses(own), kept)


def gloss_finder(inventory: Inventory) -> Callable[[str], list[str]]:
    @lru_cache(2**16)
    def glosses(lemma: str) -> list[str]:
        senses = Sense.objects.usable().filter(entry__inventory=inventory, entry__word=lemma)
        return list(senses.values_list("gloss", flat=True))

    return glosses
