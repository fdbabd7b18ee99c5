"""An import's work in parts, which any number of workers load and no crash makes them redo."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from hashlib import sha256
from time import monotonic
from uuid import uuid4

from django.db import DatabaseError, transaction
from django.db.models import F, Q, Sum
from django.utils import timezone

from apps.common.errors import FileError, UserError, gettext_noop
from apps.common.processes import Pool
from apps.corpora import services as corpora
from apps.corpora.documents import UNKNOWN_DOCUMENT
from apps.corpora.formats.pieces import Findings, Piece
from apps.corpora.formats.reader import Reader
from apps.corpora.models import Document, Version
from apps.imports.earlier import Earlier
from apps.imports.loading import BATCH_BITS, PART_BITS, Batch, Loader, LostPart, Tally, first_id
from apps.imports.models import Part, Plan
from apps.imports.staging import Stager, staged_batches
from apps.jobs.claims import claim
from apps.lexicon.grammar.extraction import GRAMMAR
from apps.lexicon.services import purge_text

BATCH_BYTES = 4 * 2**20
PART_BYTES = 64 * 2**20
MOST_PARTS = 4000  # of files; the ids have room for as many staged ones
SILENCE = timedelta(seconds=45)  # after which a part's holder counts as dead
# What takes as long as a character of plain text, roughly. It only sets the pace of progress.
BYTE_WORK = 1 / 100
EARLIER_TOKEN_WORK = 1 / 2


class TakenOver(UserError):
    pass


def signature(reader: Reader, plan: Plan) -> str:
    files = [(source.identity, source.size, source.changed) for source in reader.sources.all_files]
    options = GRAMMAR, plan.slug, plan.label_roles, plan.parses, plan.earlier_id
    return sha256(repr([files or uuid4(), options]).encode()).hexdigest()


@transaction.atomic
def lead(reader: Reader, wanted: Plan, upload: str) -> Plan:
    """The unfinished plan for the same files, which its last leader then loses; or else `wanted`."""
    unfinished = Plan.objects.filter(version__in=Version.objects.hidden())
    if plan := unfinished.filter(signature=signature(reader, wanted)).first():
        plan.parts.filter(holder=plan.leader, result__isnull=True).update(holder="", progress=0)
        corpora.keep_loading(plan.version)
    else:
        plan = wanted
        plan.version = corpora.begin_version(upload)
    plan.leader = uuid4().hex
    plan.paths = [str(path.absolute()) for path in reader.paths]
    plan.base = str(reader.base or "")
    plan.save()
    return plan


def check_leading(plan: Plan) -> None:
    if not Plan.objects.filter(pk=plan.pk, leader=plan.leader).exists():
        raise TakenOver(gettext_noop("Another run of the same import has taken it over."))
    corpora.keep_loading(plan.version)


def divide(
    plan: Plan, reader: Reader, advance: Callable[[float], None], *, stage_files: bool
) -> None:
    """Make a new plan's parts. Only then does it get the signature by which it is taken up."""
    mark, sources, parts = signature(reader, plan), reader.sources, []
    if plan.earlier:
        parts.append(Part(kind=Part.Kind.EARLIER, work=EARLIER_TOKEN_WORK * plan.earlier.tokens))
    if not stage_files and (sources.files or not sources.texts):
        sizes = [source.estimated_length for source in sources.files]
        for first, last in _stretches(sizes):
            work = 1 + BYTE_WORK * sum(sizes[first : last + 1])
            parts.append(Part(first=first, last=last, work=work))
    for number, part in enumerate(parts):
        part.plan, part.number = plan, number
    Part.objects.bulk_create(parts)
    if stage_files or sources.texts or sources.unreadable:
        stager = Stager(plan, len(parts), advance)
        if stage_files:
            stager.add_files(reader)
        stager.add_texts(reader)
        stager.finish()
    plan.signature = mark
    plan.save(update_fields=["signature"])


def share_done(plan: Plan) -> float:
    sums = plan.parts.aggregate(done=Sum(F("progress") * F("work")), whole=Sum("work"))
    return float(sums["done"] / sums["whole"]) if sums["whole"] else 1.0


def _stretches(sizes: list[int]) -> Iterator[tuple[int, int]]:
    enough, first, size = max(PART_BYTES, sum(sizes) // MOST_PARTS), 0, 0
    for last, file_size in enumerate(sizes[:-1]):
        size += file_size
        if size >= enough:
            yield first, last
            first, size = last + 1, 0
    yield first, max(first, len(sizes) - 1)


@dataclass
class Held:
    """A part that this worker is loading."""

    part: Part
    tally: Tally = field(default_factory=Tally)
    findings: Findings = field(default_factory=Findings)
    is_lost: bool = False


class Holder:
    """One worker's share of a plan. The pool gets a part's batches while the last part's finish."""

    def __init__(self, plan: Plan, reader: Reader, pool: Pool[Loader], name: str) -> None:
        self.plan, self.reader, self.pool, self.name = plan, reader, pool, name
        self.unfinished = Part.objects.filter(plan=plan.pk, result__isnull=True)
        self.mine = self.unfinished.filter(holder=name)
        self.held: dict[int, Held] = {}
        # For each batch in the pool: its part, the share that ends with it, and if it is the last.
        self.sent: deque[tuple[Held, float, bool]] = deque()

    def load_free_parts(self, advance: Callable[[], None]) -> None:
        last_seen = monotonic()
        try:
            for loaded in self.pool.map(_load, self._free_batches()):
                held, share, is_last = self.sent.popleft()
                if loaded:
                    held.tally.add(loaded)
                else:
                    held.is_lost = True
                if is_last:
                    self._finish(held)
                if monotonic() - last_seen > 0.5:
                    self.mine.update(seen=timezone.now())
                    self.mine.filter(pk=held.part.pk).update(progress=share)
                    last_seen = monotonic()
                advance()
        except BaseException:
            with suppress(DatabaseError):
                self.mine.update(holder="", progress=0)  # whoever is next meets the same fault
            raise

    def _free_batches(self) -> Iterator[Batch]:
        while part := self._claim():
            held = self.held[part.pk] = Held(part)
            waiting, share = None, 0.0  # one batch is kept back, to know the last
            try:
                for batch, later_share in self._batches_of(held):
                    if waiting:
                        self.sent.append((held, share, False))
                        yield waiting
                    waiting, share = batch, later_share
            except LostPart:
                held.is_lost = True
            self.sent.append((held, share, True))
            yield waiting or Batch(part.pk, part.holder, first_id(part), [])

    def _batches_of(self, held: Held) -> Iterator[tuple[Batch, float]]:
        part = held.part
        if part.kind == Part.Kind.STAGED:
            yield from staged_batches(part)
        elif part.kind == Part.Kind.FILES:
            self.reader.findings = held.findings
            for batch in _batches(part, self.reader.pieces(slice(part.first, part.last + 1))):
                yield batch, self.reader.progress
        elif self.plan.earlier:
            earlier = Earlier(self.plan.earlier)
            for batch in _batches(part, earlier.pieces()):
                yield batch._replace(is_earlier=True), earlier.progress

    def _claim(self) -> Part | None:
        if not Plan.objects.filter(pk=self.plan.pk).exclude(leader="").exists():
            return None  # it is cancelled
        now = timezone.now()
        free = self.unfinished.filter(Q(holder="") | Q(seen__lt=now - SILENCE))
        part = claim(free.exclude(pk__in=self.held).order_by("number"), holder=self.name, seen=now)
        if not part:
            return None
        part.holder = self.name
        if part.seen:  # someone began it
            first = first_id(part)
            purge_text(pk__gte=first, pk__lt=first + (1 << PART_BITS))
        return part

    @transaction.atomic
    def _finish(self, held: Held) -> None:
        del self.held[held.part.pk]
        result = {"tally": vars(held.tally), "findings": asdict(held.findings)}
        if not held.is_lost and self.mine.filter(pk=held.part.pk).update(progress=1, result=result):
            held.part.batches.all().delete()


def _load(loader: Loader, batch: Batch) -> Tally | None:
    try:
        return loader.load(batch)
    except LostPart:
        return None


def _batches(part: Part, pieces: Iterable[Piece]) -> Iterator[Batch]:
    """A document may span several batches, so it is stored here, before any of them is loaded."""
    first = first_id(part)
    batch, size = Batch(part.pk, part.holder, first, []), 0
    header, document_id, documents = None, first - 1, []
    for piece in pieces:
        if piece.document is not header:
            header, document_id = piece.document, document_id + 1
            documents.append(Document.of(header, document_id, part.plan_id))
        batch.pieces.append((document_id, piece._replace(document=UNKNOWN_DOCUMENT)))
        size += len(piece.data)
        if size >= BATCH_BYTES:
            _store(documents, part)
            yield batch
            batch = batch._replace(first_id=batch.first_id + (1 << BATCH_BITS), pieces=[])
            size, documents = 0, []
            if batch.first_id - first >= 1 << PART_BITS:
                cause = gettext_noop(
                    "With what it includes, this is over the limit of 32 GiB. Import its folder instead."
                )
                raise FileError(piece.file, None, cause)
    _store(documents, part)
    yield batch


@transaction.atomic
def _store(documents: list[Document], part: Part) -> None:
    if not Part.objects.filter(pk=part.pk, holder=part.holder).exists():
        raise LostPart
    Document.objects.bulk_create(documents, 500)
