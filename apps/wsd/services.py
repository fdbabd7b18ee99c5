"""Starting, stopping and resuming runs, and making a sense of a group."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation.decisions import Decision, decide
from apps.annotation.models import Item
from apps.corpora.models import Corpus
from apps.errors import UserError, gettext_noop
from apps.jobs import services as jobs
from apps.jobs.models import Job
from apps.lexicon.frames import clitic
from apps.lexicon.models import Lemma
from apps.senses.models import Inventory, Sense
from apps.senses.services import add_sense
from apps.wsd import home, runs
from apps.wsd.methods.base import NO_WORDNET
from apps.wsd.methods.catalogue import METHODS
from apps.wsd.models import Run
from apps.wsd.suggesting import uses_of


def inventory_for(method: str, inventory: Inventory | None) -> Inventory | None:
    """Check that the method can run, and give the inventory if it uses one."""
    if METHODS[method].needs_wordnet and not home.wordnet_path().exists():
        raise UserError(NO_WORDNET)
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
    for job in run.jobs.order_by("pk"):
        jobs.retry(job)


def start_evaluation(curator: User, corpus: Corpus, inventory: Inventory | None) -> Job:
    require(curator, Rank.CURATOR)
    title = _("Evaluation on %(corpus)s") % {"corpus": corpus}
    return jobs.enqueue(
        runs.evaluate, title, curator, corpus_id=corpus.pk, inventory_id=inventory and inventory.pk
    )


@transaction.atomic
def make_sense(
    curator: User, inventory: Inventory, lemma: Lemma, gloss: str, keys: Collection[int]
) -> tuple[Sense, int]:
    """Add a sense and give it to the uses that the curator has checked, if no one has decided them.

    Returns the sense and how many uses have it. If all have se or si, so does its headword.
    """
    require(curator, Rank.CURATOR)
    traits = dict(uses_of(lemma).filter(key__in=keys).values_list("key", "traits"))
    clitics = set(map(clitic, traits.values()))
    headword = f"{lemma.headword} {clitics.pop() if len(clitics) == 1 else ''}"
    sense = add_sense(curator, inventory, headword, lemma.part_of_speech, gloss)
    items = Item.objects.filter(inventory=inventory, key__in=traits)
    taken = set(items.exclude(verdict="", answers=0, blind=False).values_list("key", flat=True))
    decisions = [Decision(key, str(sense.pk)) for key in traits if key not in taken]
    outcomes = decide(curator, inventory, decisions)
    return sense, sum(not outcome.refusal for outcome in outcomes)
