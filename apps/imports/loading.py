"""The part of an import that each process does: pieces of files in, committed rows out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db import transaction

from apps.common import bulk
from apps.common.iterables import batched
from apps.corpora.checksums import text_checksum
from apps.corpora.formats.pieces import Piece
from apps.corpora.models import FileCopy, Sentence
from apps.corpora.sentences import Sentence as PlainSentence
from apps.corpora.tags import read_tag
from apps.imports.models import Part, Plan
from apps.lexicon import storing
from apps.lexicon.counting import Totals, count_lemmas, mark_unlisted
from apps.lexicon.grammar.extraction import extract_uses
from apps.lexicon.grammar.verb_classes import VerbClasses
from apps.lexicon.placing import Placer
from apps.lexicon.rereading import apply_classes
from apps.lexicon.storing import Placed

if TYPE_CHECKING:
    from apps.imports.annotating import Annotator

# An id is made of its version, its part, its batch and its place in the batch. So processes number
# rows without asking the database, and ids follow the order of the text. Nothing reads an id apart.
BATCH_BITS = 18
PART_BITS = 31
VERSION_BITS = 44
SENTENCE_COLUMNS = ("id", "version_id", "document_id", "source_id", "text", "tokens")
LISTED_FAULTS = 20
Fault = tuple[str, int | None, str, dict[str, Any]]  # a FileError's arguments, which JSON can keep


def first_id(part: Part) -> int:
    return (part.plan_id << VERSION_BITS) + (part.number << PART_BITS)


class Paragraph(NamedTuple):
    document: int
    id: str
    text: str


class Batch(NamedTuple):
    part: int
    holder: str
    first_id: int
    pieces: list[tuple[int, Piece]]  # each with its document's id
    paragraphs: Sequence[Paragraph] = ()  # of plain text
    is_earlier: bool = False  # its sentences were in the corpus already, and stay as they are


class LostPart(Exception):
    """Another worker has taken the part over, or the import is given up."""


@dataclass
class Tally:
    totals: Counter[str] = field(default_factory=Counter)
    unframed: Counter[str] = field(default_factory=Counter)  # links, by reason
    uses: Counter[str] = field(default_factory=Counter)  # by lemma id, as JSON keeps it
    signs: Counter[str] = field(default_factory=Counter)  # of verbs' classes
    sentences: Counter[str] = field(default_factory=Counter)  # by file
    treeless: Counter[str] = field(
        default_factory=Counter
    )  # by file, those that lost their only tree
    faults: list[Fault] = field(default_factory=list)  # the first few, and each file's first
    # Of plain texts, the first few files.
    unread: list[Fault] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    partly_scanned: list[str] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        for name in ("totals", "unframed", "uses", "signs", "sentences", "treeless"):
            getattr(self, name).update(getattr(other, name))
        for name in ("unread", "repeated", "partly_scanned"):
            getattr(self, name).extend(getattr(other, name))
        listed = {file for file, *_ in self.faults}
        for fault in other.faults:
            if len(self.faults) < LISTED_FAULTS or fault[0] not in listed:
                self.faults.append(fault)
                listed.add(fault[0])

    def note_uses(self, placed: list[Placed]) -> None:
        self.uses.update(str(one.lemma_id) for one in placed)
        self.signs.update(sign for one in placed for sign in one.use.signs)
        self.totals["occurrences"] += len(placed)
        self.totals["sense_labels"] += sum(bool(one.use.label) for one in placed)

    def note(self, sentence: PlainSentence) -> None:
        totals = self.totals
        totals["tokens"] += len(sentence.forms)
        totals["role_links"] += len(sentence.links)
        totals["untagged_tokens"] += sentence.tags.count("")
        if "" in sentence.lemmas:
            pairs = zip(sentence.lemmas, sentence.tags, strict=True)
            totals["unlemmatised_verbs"] += sum(
                not lemma and read_tag(tag).is_main_verb for lemma, tag in pairs
            )
        if fault := sentence.tree_fault:
            totals["broken_trees"] += 1
            self.faults.append((fault.file, fault.line, fault.template, dict(fault.values)))
        elif not sentence.trees:
            totals["unparsed_sentences"] += 1


class Loader:
    def __init__(self, plan: Plan, annotator: "Annotator | None") -> None:
        self.annotator = annotator
        self.version = plan.version
        self.label_roles = plan.label_roles
        self.placer = Placer(plan.version, plan.slug)

    def load(self, batch: Batch) -> Tally:
        tally, version = Tally(), self.version.pk
        rows, lines, found = [], [], []
        for pk, (document, sentence) in enumerate(self._sentences(batch, tally), batch.first_id):
            rows.append((pk, version, document, sentence.id, sentence.text, sentence.pack()))
            lines.append(sentence.lines)
            tally.note(sentence)
            found.append((pk, sentence, extract_uses(sentence, tally.unframed)))
        placed = self.placer.place(found, batch.first_id)
        tally.note_uses(placed)
        copy = FileCopy.pack(lines) if any(lines) else None
        with transaction.atomic():
            bulk.insert(Sentence, SENTENCE_COLUMNS, rows)
            storing.store(placed)
            if copy:
                FileCopy.objects.create(pk=batch.first_id, version_id=version, packed=copy)
            if not Part.objects.filter(pk=batch.part, holder=batch.holder).exists():
                raise LostPart
        tally.totals.update(
            sentences=len(rows),
            text_checksum=text_checksum(PlainSentence.unpack_forms(row[-1]) for row in rows),
        )
        return tally

    def _sentences(self, batch: Batch, tally: Tally) -> Iterator[tuple[int, PlainSentence]]:
        """Each with its document's id."""

        def parsed() -> Iterator[tuple[int, PlainSentence]]:
            for document, piece in batch.pieces:
                for sentence in piece.parse(piece):
                    tally.sentences[piece.file] += 1
                    if sentence.tree_fault and not sentence.trees:
                        tally.treeless[piece.file] += 1
                    yield document, sentence

        if self.annotator and self.label_roles and not batch.is_earlier:
            for group in batched(parsed(), 1024):
                self.annotator.complete([sentence for _, sentence in group], tally.totals)
                yield from group
        else:
            yield from parsed()
        if self.annotator and batch.paragraphs:
            texts = [paragraph.text for paragraph in batch.paragraphs]
            analysed = self.annotator.analyse(texts, tally.totals)
            for paragraph, sentences in zip(batch.paragraphs, analysed, strict=True):
                for number, sentence in enumerate(sentences, 1):
                    sentence.id = f"{paragraph.id}.{number}"
                    yield paragraph.document, sentence

    def count(self, task: tuple[list[int], VerbClasses]) -> Totals:
        lemmas, classes = task
        apply_classes(self.version, lemmas, classes)
        return count_lemmas(self.version, lemmas)

    def mark_unlisted(self, lemmas: list[int]) -> None:
        mark_unlisted(self.version, lemmas)
