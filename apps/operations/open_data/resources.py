"""The steps that load a folder of open resources, and train the models on it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from apps.common.errors import UserError, gettext_noop
from apps.common.names import named
from apps.corpora.formats.reader import MemoryReader
from apps.corpora.models import Corpus, Sentence
from apps.imports.importing import import_corpus
from apps.imports.inventories import import_senses
from apps.jobs.progress import Progress, stretch
from apps.lexicon.labelling import train_site_labeller
from apps.operations.open_data.open_corpora import (
    CORPORA,
    ELEXIS_CREDIT,
    LICENCE,
    MAKERS,
    Merged,
    Share,
)
from apps.operations.open_data.relocating import dissolve, relocate
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Inventory
from apps.terminology.loading import train_terminology
from apps.wsd.loading import load_wordnet, train_suggester

Loaded = TypeVar("Loaded", Corpus, Inventory)

MOST_LOST = 0.01  # of a corpus's sentences; more means that a file is missing
TRAINING_LABELLER = gettext_noop("Training the role labeller")


def load_corpora(folder: Path, progress: Progress) -> Iterator[str | UserError]:
    """A corpus gives up sentences only once an earlier one has them, so a failure loses none."""
    merged = Merged()
    for source in CORPORA:
        yield from merged.read(source, folder)
    corpora: dict[Share, Corpus | None] = {}
    for share in merged.shares:
        try:
            corpora[share] = corpus = _loaded_before(Corpus, share.source.name, MAKERS)
        except UserError as error:
            yield error
            continue
        if corpus:
            _check_files_hold(corpus, merged, list(corpora))
    loaded: dict[Share, Corpus] = {}
    for share, corpus in corpora.items():
        if corpus:
            relocate(corpus, merged, loaded)
        label_roles = share.source.automatic and _train_labeller(progress)
        if share.sentences:
            start, end = (0.9, 1) if share.source.automatic else (0, 0.2)
            loaded[share] = corpus = import_corpus(
                MemoryReader(share.sentences),
                corpus.name if corpus else share.source.name,
                replace=corpus is not None,
                licence=LICENCE,
                credit=share.credit,
                label_roles=label_roles,
                progress=stretch(progress, start, end),
            )
            yield f"Corpus “{corpus}”: {len(share.sentences):,} sentences, {LICENCE}. {share.credit}"
            continue
        if corpus:
            heir = list(loaded.values())[-1]
            if detached := dissolve(corpus, heir):
                yield f"Uses of “{corpus}” whose work could not follow, and is detached in “{heir}”: {detached:,}."
        if share.edition:
            yield f"Corpus “{share.source.name}”: all its sentences are in the corpora above."
        else:
            cause = gettext_noop("No file of the corpus “%(name)s” could be read.")
            yield UserError(cause, {"name": share.source.name})


def _loaded_before(model: type[Loaded], name: str, credited: str) -> Loaded | None:
    """What an earlier run made, though it has been renamed since."""
    there = named(model, name) or model.objects.filter(slug=name).first()
    if there and credited not in there.credit:
        cause = gettext_noop("The site has a “%(name)s” of its own, which is left as it is.")
        raise UserError(cause, {"name": there.name})
    return there


def _check_files_hold(corpus: Corpus, merged: Merged, shares: list[Share]) -> None:
    found = [merged.find(row.plain) for row in Sentence.objects.of(corpus.version).iterator()]
    lost = sum(not kept or kept.share not in shares for kept in found)
    allowed = 0 if corpus.version.report.additions else MOST_LOST * len(found)
    if lost > allowed:
        cause = gettext_noop(
            "The files lack sentences of “%(name)s” (%(count)s), so the corpora are left as they are."
        )
        raise UserError(cause, {"name": corpus.name, "count": lost})


def _train_labeller(progress: Progress) -> bool:
    progress(0.2, TRAINING_LABELLER)
    try:
        train_site_labeller()
    except UserError:  # no gold corpus could be loaded, and that is reported already
        return False
    return True


def load_senses(folder: Path, progress: Progress) -> Iterator[str | UserError]:
    """Only once: from then on the inventory, and who sees it, is the curators' to change."""
    if inventory := _loaded_before(Inventory, "elexis", ELEXIS_CREDIT):
        yield f"Inventory “{inventory}”: already here, and left as it is."
        return
    records = read_inventory(folder / "senses/elexis-inventory.tsv")
    licence, credit = "CC BY-SA 4.0", f"{ELEXIS_CREDIT}, from the Digital Dictionary Database."
    import_senses(records, "elexis", public=True, licence=licence, credit=credit)
    senses = sum(len(record.senses) for record in records.entries)
    yield f"Inventory “elexis”: {senses:,} senses, {licence}. {credit}"


class Step(NamedTuple):
    holding: str  # the name of what it gives the site
    stage: str
    seconds: int  # roughly, for its share of the progress bar
    # It takes the folder, and yields what it has loaded, or a failure that it carries on past.
    run: Callable[[Path, Progress], Iterator[str | UserError]]


STEPS = [
    Step("corpora", gettext_noop("Reading sentences"), 30, load_corpora),
    Step("senses", gettext_noop("Reading senses"), 5, load_senses),
    Step("wordnet", gettext_noop("Reading the wordnet"), 3, load_wordnet),
    Step("suggester", gettext_noop("Learning from the accepted senses"), 15, train_suggester),
    Step(
        "definitions", gettext_noop("Training the definition classifiers"), 100, train_terminology
    ),
]
