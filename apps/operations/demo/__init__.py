"""The demo that a new site starts with. A language model wrote and labelled all of it."""

from contextlib import suppress
from pathlib import Path

from django.contrib.auth.hashers import make_password
from django.db.models import ProtectedError, QuerySet

from apps.accounts.models import User
from apps.accounts.services import set_group
from apps.annotation import campaigns, locks, safeguards
from apps.annotation.decisions import Decision, decide
from apps.annotation.models import Campaign
from apps.common.errors import UserError, gettext_noop
from apps.corpora.formats.reader import Reader
from apps.corpora.models import Corpus
from apps.imports.importing import import_corpus
from apps.imports.inventories import import_senses
from apps.lexicon.models import Lemma, Occurrence
from apps.operations.models import Milestone
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Entry, Inventory, Pattern, Sense
from apps.terminology import demo as terminology
from apps.wsd.models import Run

NAME = "demo"
FOLDER = Path(__file__).parent
ACCOUNTS = ("demo-model-a", "demo-model-b", "demo-model-curator")
CAMPAIGN_VERBS = ("igrati", "dati", "držati")
KEPT = gettext_noop("“%(name)s” stays, as it holds people’s own work.")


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
    """What people have done on the demo's own sentences, and would lose with them."""
    their_campaigns = Campaign.objects.filter(sample__corpus=corpus).exclude(
        members__in=_accounts()
    )
    kinds = [
        safeguards.decisions_on(corpus).exclude(user__in=_accounts()),
        safeguards.corrections_on(corpus),
        their_campaigns.distinct(),
        Run.objects.filter(corpus=corpus),
    ]
    return sum(rows.count() for rows in kinds) + terminology.practice_count()


def is_all_there_is() -> bool:
    """Whether the site holds nothing but the demo, or what is left of it, as it was loaded."""
    return (
        not User.objects.exclude(pk__in=_accounts()).exists()
        and all(_is_as_loaded(corpus) for corpus in Corpus.objects.all())
        and all(_is_untouched(inventory) for inventory in Inventory.objects.all())
        and terminology.is_all_there_is()
    )


@locks.alone()
def delete(corpus: Corpus, *, with_practice: bool = False) -> list[str]:
    """Its inventory and its collection stay if people have made them their own. Returns their names."""
    if not with_practice and (count := practice_count(corpus)):
        cause = gettext_noop(
            "People made decisions, corrections, campaigns, runs or reviews on the demo (%(count)s). "
            "Add --with-practice to delete those too."
        )
        raise UserError(cause, {"count": count})
    kept = terminology.delete()
    safeguards.discard_work(corpus)
    safeguards.delete_corpus(corpus)
    with suppress(ProtectedError):  # people may have used these with their own corpora
        _accounts().delete()
    inventories = Inventory.objects.filter(slug=NAME, by_model=True)
    for inventory in filter(_is_untouched, inventories.all()):
        with suppress(ProtectedError):
            inventory.delete()
    return [*inventories.values_list("name", flat=True), *kept]


def _accounts() -> QuerySet[User]:
    """The demo's, and not those of people who have taken the same names."""
    return User.objects.filter(username__in=ACCOUNTS, is_active=False)


def _is_as_loaded(corpus: Corpus) -> bool:
    """The demo's text came before its accounts, so a later one is somebody's own."""
    return (
        is_demo(corpus)
        and _accounts().filter(date_joined__gte=corpus.version.created).exists()
        and not practice_count(corpus)
    )


def _is_untouched(inventory: Inventory) -> bool:
    """Whether this is the demo's inventory, with nothing added, edited, marked or run."""
    if (inventory.slug, inventory.name, inventory.by_model) != (NAME, NAME, True):
        return False
    entries = read_inventory(FOLDER / "senses.tsv").entries
    loaded = {(entry.headword, sense.source_id) for entry in entries for sense in entry.senses}
    held = Entry.objects.filter(inventory=inventory).values_list("headword", "senses__source_id")
    return (
        loaded.issuperset(held)
        and not Sense.history.filter(entry__inventory=inventory).exists()
        and not Pattern.objects.filter(sense__entry__inventory=inventory).exists()
        and not Run.objects.filter(inventory=inventory).exists()
    )
