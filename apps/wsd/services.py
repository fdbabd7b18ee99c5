"""Starting, stopping and resuming runs, and making a sense of a group."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import locks
from apps.annotation.decisions import MOST_AT_ONCE, Decision, decide, items_for
from apps.annotation.models import AcceptedSense, SenseAssignment, Suggested
from apps.common.errors import MissingModel, UserError, gettext_noop
from apps.common.iterables import batched
from apps.corpora.models import Corpus
from apps.jobs import services as jobs
from apps.jobs.models import Job
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.home import wordnet_path
from apps.senses.models import Inventory, Sense
from apps.senses.services import add_sense
from apps.wsd import runs
from apps.wsd.methods.base import NO_WORDNET
from apps.wsd.methods.catalogue import METHODS
from apps.wsd.models import Run


def inventory_for(method: str, inventory: Inventory | None) -> Inventory | None:
    """Check that the method can run, and give the inventory if it uses one."""
    if METHODS[method].needs_wordnet and not wordnet_path().exists():
        raise MissingModel(NO_WORDNET)
    if not METHODS[method].gives_senses:
        return None
    if not inventory:
        raise UserError(gettext_noop("The method %(name)s needs an inventory."), {"name": method})
    return inventory


@transaction.atomic
def start(curator: User, run: Run) -> Run:
    require(curator, Rank.CURATOR)
    run.owner, run.inventory = curator, inventory_for(run.method, run.inventory)
    run.save()
    run.jobs.add(jobs.enqueue(runs.plan, str(run), curator, run_id=run.pk))
    return run


def cancel(curator: User, run: Run) -> None:
    require(curator, Rank.CURATOR)
    # The first job may be adding the others just now, so they are listed once it is told.
    for chosen in (slice(1), slice(1, None)):
        for job in run.jobs.order_by("pk")[chosen]:
            jobs.cancel(job)


def retry(curator: User, run: Run) -> None:
    """Carry on with what is not done."""
    require(curator, Rank.CURATOR)
    if not (
        run.owner and run.owner.is_curator
    ):  # the jobs that are yet to be planned get its owner
        run.owner = curator
        run.save(update_fields=["owner"])
    for job in run.jobs.order_by("pk"):
        jobs.retry(job, curator)


def start_evaluation(curator: User, corpus: Corpus, inventory: Inventory | None) -> Job:
    require(curator, Rank.CURATOR)
    title = _("Evaluation on %(corpus)s") % {"corpus": corpus}
    return jobs.enqueue(
        runs.evaluate,
        title,
        curator,
        corpus_id=corpus.pk,
        inventory_id=inventory and inventory.pk,
    )


def make_sense(
    curator: User,
    inventory: Inventory,
    lemma: Lemma,
    gloss: str,
    checked: Collection[int],
    unseen: Collection[int] = (),
) -> tuple[Sense, int]:
    """Add a sense and give it to a group's uses, by their keys, if no one has decided them.

    Returns the sense and how many of them have it. If all have se or si, so does its headword.
    Each batch commits, so that others can save meanwhile; the same call again does what is left.
    """
    require(curator, Rank.CURATOR)
    traces = dict.fromkeys(checked, Suggested.SHOWN) | dict.fromkeys(unseen, Suggested.TAKEN)
    uses = Occurrence.objects.published().filter(lemma=lemma)
    clitics = {
        clitic
        for keys in batched(traces)
        for clitic in uses.filter(key__in=keys).values_list("clitic", flat=True)
    }
    headword = f"{lemma.headword} {clitics.pop() if len(clitics) == 1 else ''}"
    sense = add_sense(curator, inventory, headword, lemma.part_of_speech, gloss)
    count = 0
    for keys in batched(traces, MOST_AT_ONCE):
        _give(curator, sense, {key: traces[key] for key in keys})
        count += AcceptedSense.objects.filter(sense=sense, key__in=keys).count()
    return sense, count


@locks.alongside_others()
def _give(curator: User, sense: Sense, traces: Mapping[int, Suggested]) -> None:
    inventory = sense.entry.inventory
    items = items_for(inventory, traces).values()
    free = [item for item in items if not (item.verdict or item.answers or item.blind)]
    own = SenseAssignment.objects.filter(item__in=free, user=curator, is_ruling=False)
    revisions = dict(own.values_list("item", "revision"))  # of cleared decisions and of comments
    decisions = [
        Decision(item.key, str(sense.pk), revisions.get(item.pk, 0), suggestion=traces[item.key])
        for item in free
    ]
    decide(curator, inventory, decisions)
