"""The demo that a new site starts with. A language model wrote and labelled all of it."""

from contextlib import suppress
from pathlib import Path

from django.contrib.auth.hashers import make_password
from django.db.models import ProtectedError

from apps.accounts.models import User
from apps.accounts.services import set_group
from apps.annotation import campaigns, locks, safeguards
from apps.annotation.decisions import Decision, decide
from apps.annotation.models import Campaign
from apps.corpora.formats.reader import Reader
from apps.corpora.models import Corpus
from apps.errors import UserError, gettext_noop
from apps.exchange.importing import import_corpus
from apps.exchange.inventories import import_senses
from apps.exchange.models import Milestone
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Inventory, Sense
from apps.terminology import demo as terminology

NAME = "demo"
FOLDER = Path(__file__).parent
ACCOUNTS = ("demo-model-a", "demo-model-b", "demo-model-curator")
CAMPAIGN_VERBS = ("igrati", "dati", "držati")


def is_demo(corpus: Corpus) -> bool:
    return corpus.slug == NAME and corpus.labels == Corpus.Labels.MODEL


@locks.alone()
def load_once() -> None:
    _, is_first = Milestone.objects.get_or_create(name=NAME)
    taken = (
        Corpus.objects.filter(slug=NAME).exists() or Inventory.objects.filter(slug=NAME).exists()
    )
    if not is_first or taken or User.objects.filter(username__in=ACCOUNTS).exists():
        return
    corpus = import_corpus(Reader([FOLDER / "demo.conllu"]), NAME, labels=Corpus.Labels.MODEL)
    inventory = import_senses(read_inventory(FOLDER / "senses.tsv"), NAME, public=True).inventory
    inventory.by_model = True
    inventory.save()
    _annotate(corpus, inventory)
    terminology.load()


def _annotate(corpus: Corpus, inventory: Inventory) -> None:
    """Leave some uses undecided, and script a few disagreements, so that every page has something."""
    first, second, curator = (
        User.objects.create(username=name, password=make_password(None)) for name in ACCOUNTS
    )
    for account in (first, second, curator):
        set_group(account, "curator" if account == curator else "annotator")
    campaign = Campaign(name="demo (scripted)", inventory=inventory, per_item=2)
    lemmas = Lemma.objects.filter(headword__in=CAMPAIGN_VERBS, part_of_speech="V")
    campaigns.start(curator, campaign, [first, second], lemmas, 100, corpus)
    sampled = set(campaign.items.values_list("key", flat=True))

    senses = dict(Sense.objects.filter(entry__inventory=inventory).values_list("source_id", "pk"))
    uses = Occurrence.objects.published([corpus]).values_list(
        "sentence__source_id", "position", "key"
    )
    keys = {(sentence, str(position + 1)): key for sentence, position, key in uses}
    rows = [line.split("\t") for line in (FOLDER / "uses.tsv").read_text("utf-8").splitlines()]
    right = [
        (Decision(keys[sentence, token], str(senses[sense])), sense)
        for sentence, token, sense in rows
    ]
    decide(
        first,
        inventory,
        [d for number, (d, _) in enumerate(right) if d.key in sampled or number % 4 != 3],
    )
    shared = [(decision, sense) for decision, sense in right if decision.key in sampled]
    mistaken = [
        d._replace(choice=str(senses[sense[:-1] + ("2" if sense[-1] == "1" else "1")]))
        for d, sense in shared[2::6]
    ]
    decide(second, inventory, [decision for decision, _ in shared] + mistaken)
    decide(curator, inventory, [decision for decision, _ in shared[2::18]], ruling=True)
    campaigns.close(curator, campaign)
    User.objects.filter(username__in=ACCOUNTS).update(is_active=False)


def practice_count(corpus: Corpus) -> int:
    """The decisions and corrections that people have made on the demo."""
    decisions = safeguards.decisions_on(corpus).exclude(user__username__in=ACCOUNTS)
    return (
        decisions.count() + safeguards.corrections_on(corpus).count() + terminology.practice_count()
    )


@locks.alone()
def delete(corpus: Corpus, *, with_practice: bool = False) -> None:
    if not with_practice and (count := practice_count(corpus)):
        cause = gettext_noop(
            "People made decisions or corrections on the demo (%(count)s). Add --with-practice to delete those too."
        )
        raise UserError(cause, {"count": count})
    terminology.delete()
    safeguards.discard_work(corpus)
    safeguards.delete_corpus(corpus)
    with suppress(ProtectedError):  # people may have used these with their own corpora
        User.objects.filter(username__in=ACCOUNTS, is_active=False).delete()
    for inventory in Inventory.objects.filter(slug=NAME, by_model=True):
        if (
            with_practice
            or not Sense.objects.filter(entry__inventory=inventory, author__isnull=False).exists()
        ):
            with suppress(ProtectedError):
                inventory.delete()
