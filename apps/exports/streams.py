"""Exports, as streams of text. A page, a job and a command all write the same ones."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from django.db.models import Count

from apps.annotation.models import AcceptedSense
from apps.common.errors import UserError, gettext_noop
from apps.common.files import replacing
from apps.common.iterables import batched
from apps.common.spreadsheets import tsv_lines
from apps.corpora.models import Corpus, Sentence
from apps.corpora.reading import whole_sentences
from apps.corpora.sentences import SenseNote
from apps.corpora.sentences import Sentence as PlainSentence
from apps.exports.entries import Entries, source_of
from apps.exports.tables import TABLES
from apps.exports.writers import corpus as corpus_writers
from apps.exports.writers import dmlex, plain, tei_lex0
from apps.jobs.progress import Progress
from apps.lexicon.models import Occurrence
from apps.lexicon.queries.scope import Scope
from apps.senses.identities import check_of
from apps.senses.models import Inventory

LEXICON_FORMATS = {
    "json": (plain.write_json, "json"),
    "csv": (plain.write_csv, "csv"),
    "tei-lex0": (tei_lex0.write_tei_lex0, "xml"),
    "dmlex": (dmlex.write_dmlex, "dmlex.json"),
}
CHANGED = gettext_noop("A corpus was replaced or deleted during the export. Start it again.")
CORPUS_FORMATS = {"conllu": "conllu", "tei": "xml"}


class Export(NamedTuple):
    name: str
    text: Iterator[str]
    progress: Callable[[], float]

    def save(self, path: Path, progress: Progress) -> None:
        with (
            replacing(path) as unfinished,
            unfinished.open("w", encoding="utf-8", newline="") as file,
        ):
            for parts in batched(self.text, 200):
                file.writelines(parts)
                progress(0.99 * self.progress(), gettext_noop("Writing"))


def export(
    kind: str, corpora: Sequence[Corpus], inventories: Sequence[Inventory], *, unmixed: bool = False
) -> Export:
    """The lexicon of the corpora, a table of them or, in a corpus format, the one corpus.

    With `unmixed`, the corpus's own sense labels are left out unless they are these inventories'.
    """
    if kind in CORPUS_FORMATS:
        return _corpus(kind, corpora[0], inventories, unmixed)
    if kind in TABLES:
        table = TABLES[kind](Scope.of(corpora))
        return Export(f"{kind}.tsv", _whole(tsv_lines(table.rows()), corpora), lambda: table.done)
    return _lexicon(kind, corpora, inventories)


def _lexicon(kind: str, corpora: Sequence[Corpus], inventories: Sequence[Inventory]) -> Export:
    write, suffix = LEXICON_FORMATS[kind]
    entries = Entries(corpora, inventories)
    text = _whole(write(entries, entries.sources), corpora)
    return Export(f"vezljivost.{suffix}", text, lambda: entries.done / max(1, len(entries.lemmas)))


def _corpus(kind: str, corpus: Corpus, inventories: Sequence[Inventory], unmixed: bool) -> Export:
    """Of a use's senses in several inventories, it gets the first that people gave it."""
    rows, done = Sentence.objects.of(corpus.version), 0
    items = AcceptedSense.objects.exported().filter(corpus=corpus, inventory__in=inventories)

    def sentences() -> Iterator[PlainSentence]:
        nonlocal done
        has_items, foreign = items.exists(), unmixed and not items.exclude(label=None).exists()
        for batch in whole_sentences(corpus.version):
            for row in batch if foreign else ():
                row.plain.senses.clear()
            if has_items:
                _add_senses(batch, inventories)
            yield from (row.plain for row in batch)
            done += len(batch)

    source = source_of(corpus)
    used = [source_of(one) for one in inventories if items.filter(inventory=one).exists()]
    if kind == "conllu":
        text = corpus_writers.write_conllu(sentences(), source, used)
    else:
        ids = rows.aggregate(distinct=Count("source_id", distinct=True))["distinct"]
        text = corpus_writers.write_tei(
            sentences(), source, used, unique_ids=ids == corpus.version.sentences
        )
    name = f"{corpus.slug}.{CORPUS_FORMATS[kind]}"
    return Export(name, _whole(text, [corpus]), lambda: done / corpus.version.sentences)


def _add_senses(rows: list[Sentence], inventories: Sequence[Inventory]) -> None:
    uses = Occurrence.objects.filter(sentence__gte=rows[0].pk, sentence__lte=rows[-1].pk)
    items = (
        AcceptedSense.objects.exported()
        .filter(key__in=uses.values("key"), inventory__in=inventories)
        .exclude(verdict="")
    )
    order = {inventory.pk: place for place, inventory in enumerate(inventories)}
    ranked = sorted(
        items.select_related("sense__entry__inventory"),
        key=lambda item: (
            not item.sense,
            item.origin == AcceptedSense.Origin.CORPUS,
            order[item.inventory_id],
        ),
    )
    accepted = {item.key: item for item in reversed(ranked)}
    by_id = {row.pk: row.plain for row in rows}
    for key, sentence, position in uses.filter(key__in=accepted).values_list(
        "key", "sentence", "position"
    ):
        _write_sense(by_id[sentence], position, accepted[key])


def _write_sense(sentence: PlainSentence, position: int, item: AcceptedSense) -> None:
    if not item.sense:  # people found that the corpus's own label does not fit
        sentence.senses.pop(position, None)
    elif item.origin != AcceptedSense.Origin.CORPUS or item.sense.public_id != sentence.senses.get(
        position
    ):
        sentence.senses[position] = item.sense.public_id
        sentence.sense_notes[position] = SenseNote(check_of(item.sense), item.suggested)


def _whole(text: Iterator[str], corpora: Sequence[Corpus]) -> Iterator[str]:
    """Fail, rather than end in silence, if rows may have been purged from under the export."""
    yield from text
    if Corpus.objects.filter(version__in=[corpus.version_id for corpus in corpora]).count() != len(
        corpora
    ):
        raise UserError(CHANGED)
