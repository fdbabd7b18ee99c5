"""A stored corpus as its files had it."""

from collections.abc import Iterable, Iterator

from apps.common.iterables import batched
from apps.corpora.models import Document, FileCopy, Sentence, Version

BATCH = 1000


def whole_sentences(version: Version) -> Iterator[list[Sentence]]:
    """In batches, each `plain` with its document and with the lines that it was read from."""
    return made_whole(version, batched(Sentence.objects.of(version).iterator(BATCH), BATCH))


def made_whole(version: Version, batches: Iterable[list[Sentence]]) -> Iterator[list[Sentence]]:
    """`batches` are all of the version's sentences, in order."""
    copies = iter(
        FileCopy.objects.filter(version=version).order_by("pk").values_list("pk", flat=True)
    )
    next_copy = next(copies, None)
    lines: dict[int, str] = {}
    documents: dict[int, Document] = {}
    for rows in batches:
        ids = {row.document_id for row in rows}
        kept = {pk: documents[pk] for pk in ids & documents.keys()}  # with the same header
        documents = Document.objects.in_bulk(ids - kept.keys()) | kept
        for row in rows:
            if row.pk == next_copy:
                lines, next_copy = FileCopy.objects.get(pk=row.pk).lines(), next(copies, None)
            row.plain.lines = lines.get(row.pk, "")
            row.plain.document = documents[row.document_id].header
        yield rows
