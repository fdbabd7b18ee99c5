"""What a headword's first draft can take its senses from."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Count, prefetch_related_objects

from apps.annotation.queries.inventories import counted_inventories
from apps.entries.models import WORKING_INVENTORY
from apps.entries.queries.evidence import Evidence
from apps.senses.models import Inventory, Sense
from apps.wsd.models import Run

CORPUS = "corpus"


@dataclass
class Basis:
    name: str  # what a form sends
    uses: int  # that have one of its senses
    inventory: Inventory | None = None
    senses: list[Sense] = field(default_factory=list)
    run: Run | None = None
    groups: list[str] = field(default_factory=list)  # the largest first


def bases(evidence: Evidence) -> list[Basis]:
    """The best first: inventories, then the latest induced groups, then the corpus alone."""
    inventories = sorted(_inventories(evidence), key=_rank)
    return [*inventories, *_groups(evidence), Basis(CORPUS, 0)]


def _rank(basis: Basis) -> tuple[bool, int, bool]:
    assert basis.inventory
    return basis.inventory.by_model, -basis.uses, not basis.inventory.public


def _inventories(evidence: Evidence) -> Iterator[Basis]:
    used = Counter(dict(evidence.word.accepted().values_list("sense").annotate(Count("pk"))))
    by_inventory = defaultdict(list)
    for sense in evidence.inventory_senses.values():
        is_own = sense.entry.clitic == evidence.headword.clitic or used[sense.pk]
        if is_own and not sense.retired and not sense.merged_into_id:
            by_inventory[sense.entry.inventory_id].append(sense)
    inventories = Inventory.objects.filter(pk__in=by_inventory).exclude(slug=WORKING_INVENTORY)
    for inventory in counted_inventories(inventories, evidence.scope.corpora):
        senses = by_inventory[inventory.pk]
        prefetch_related_objects(senses, "patterns__slots")
        count = sum(used[sense.pk] for sense in senses)
        yield Basis(f"inventory:{inventory.slug}", count, inventory, senses)


def _groups(evidence: Evidence) -> Iterator[Basis]:
    induced = evidence.word.suggestions(evidence.member).filter(run__method="induce")
    if latest := induced.select_related("run").order_by("-run_id").first():
        run = latest.run
        sizes = Counter(dict(induced.filter(run=run).values_list("label").annotate(Count("pk"))))
        groups = [f"{run.pk}:{label}" for label, _ in sizes.most_common()]
        yield Basis(f"run:{run.pk}", sizes.total(), run=run, groups=groups)
