"""The part of an import that each process does: pieces of files in, committed rows out."""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from django.db import transaction

from apps import bulk
from apps.corpora.formats.pieces import Piece
from apps.corpora.models import Sentence, Version
from apps.lexicon.counting import count_lemmas
from apps.lexicon.extraction import Use, extract_uses
from apps.lexicon.models import Occurrence
from apps.lexicon.services import LemmaKey, lemma_ids

BATCH_BITS = 20  # a batch holds far fewer rows than this leaves room for
OCCURRENCE_COLUMNS = ("id", "key", "sentence_id", "lemma_id", *Use._fields[1:])


class Batch(NamedTuple):
    number: int
    pieces: list[Piece]


@dataclass
class Tally:
    totals: Counter[str] = field(default_factory=Counter)
    unframed: Counter[str] = field(default_factory=Counter)  # links, by reason
    uses: Counter[int] = field(default_factory=Counter)  # by lemma id

    def add(self, other: "Tally") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))


class Loader:
    def __init__(self, version: Version, corpus_slug: str) -> None:
        self.version = version
        self.corpus_slug = corpus_slug
        self.lemmas: dict[LemmaKey, int] = {}

    def load(self, batch: Batch) -> Tally:
        tally = Tally()
        first_id = self.version.ids[0] + (batch.number << BATCH_BITS)
        sentences: list[tuple[Any, ...]] = []
        found = []
        tokens = links = untagged = unparsed = unlemmatised = 0
        for piece in batch.pieces:
            for sentence in piece.parse(piece):
                sentence_id = first_id + len(sentences)
                sentences.append((sentence_id, sentence.id, sentence.pack()))
                tokens += len(sentence.forms)
                links += len(sentence.links)
                untagged += sentence.tags.count("")
                unparsed += not sentence.trees
                if "" in sentence.lemmas:
                    pairs = zip(sentence.lemmas, sentence.tags, strict=True)
                    unlemmatised += sum([not lemma and tag[:2] == "Vm" for lemma, tag in pairs])
                if uses := extract_uses(sentence, tally.unframed):
                    fingerprint = sentence.fingerprint(self.corpus_slug)
                    found += [(fingerprint + use.position, sentence_id, use) for use in uses]

        if new := {use.lemma for _, _, use in found} - self.lemmas.keys():
            self.lemmas |= lemma_ids(new)
        occurrences = [
            (occurrence_id, key, sentence_id, self.lemmas[use.lemma], *use[1:])
            for occurrence_id, (key, sentence_id, use) in enumerate(found, first_id)
        ]
        with transaction.atomic():
            bulk.insert(Sentence, ("id", "source_id", "tokens"), sentences)
            bulk.insert(Occurrence, OCCURRENCE_COLUMNS, occurrences)
        tally.uses.update([row[3] for row in occurrences])
        tally.totals.update(
            sentences=len(sentences),
            tokens=tokens,
            role_links=links,
            occurrences=len(occurrences),
            sense_labels=sum([bool(use.label) for _, _, use in found]),
            untagged_tokens=untagged,
            unparsed_sentences=unparsed,
            unlemmatised_verbs=unlemmatised,
        )
        return tally

    def count(self, lemmas: list[int]) -> Counter[str]:
        return count_lemmas(self.version, lemmas)
