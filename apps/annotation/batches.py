"""Giving many like uses one sense in one step, and taking that step back."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import acceptance, locks, merges
from apps.annotation.acceptance import Content
from apps.annotation.decisions import GONE, MOST_AT_ONCE, Decision, decide, items_for
from apps.annotation.models import AcceptedSense, Batch, Change, SenseAssignment
from apps.annotation.versions import Choice, decision_histories, standing_versions
from apps.common.errors import UserError, gettext_noop
from apps.senses.models import Sense

TOO_MANY = gettext_noop("Up to 500 uses are given a sense at once.")
DECIDED = gettext_noop("This sentence has been decided already.")
IN_CAMPAIGN = gettext_noop("This sentence is in a campaign, where each is answered by itself.")


@dataclass
class Given:
    batch: Batch | None = None  # none if nothing changed
    uses: int = 0
    refusals: dict[int, str] = field(default_factory=dict)  # by key

    @property
    def causes(self) -> Counter[str]:
        return Counter(self.refusals.values())


@locks.alongside_others()
def give(
    user: User,
    sense: Sense,
    keys: Collection[int],
    replacing: Mapping[int, int],
    description: str = "",
    odd_ones: Mapping[int, int] | None = None,
) -> Given:
    """Decide those of `keys` that are still undecided. Sending the same again is harmless.

    `replacing` has the decided uses to answer too, each with the revision of the user's own decision.
    `odd_ones` has those of all these that get another sense, each with that sense's id.
    """
    require(user, Rank.ANNOTATOR)
    odd_ones = odd_ones or {}
    # The odd ones go last, as a batch is known by the sense of its first decision.
    wanted = sorted(dict.fromkeys([*keys, *replacing]), key=lambda key: key in odd_ones)
    if len(wanted) > MOST_AT_ONCE:
        raise UserError(TOO_MANY)
    inventory = sense.entry.inventory
    items = items_for(inventory, wanted)
    mine = SenseAssignment.objects.filter(item__in=items.values(), user=user, is_ruling=False)
    own_by_item = {assignment.item_id: assignment for assignment in mine}
    batch = Batch.objects.create(user=user, description=description[: Batch.DESCRIPTION_LENGTH])
    given, decisions = Given(), []
    for key in wanted:
        item = items.get(key)
        own = own_by_item.get(item.pk if item else 0) or SenseAssignment()
        sense_id = odd_ones.get(key, sense.pk)
        if own.sense_id == sense_id:
            continue
        if refusal := _refusal(item, own, is_asked=key in replacing):
            given.refusals[key] = refusal
        else:
            revision = replacing.get(key, own.revision)
            decisions.append(Decision(key, str(sense_id), revision, batch_id=batch.pk))
    for outcome in decide(user, inventory, decisions):
        if outcome.refusal:
            given.refusals[outcome.key] = outcome.refusal
        else:
            given.batch, given.uses = batch, given.uses + 1
    if not given.batch:
        batch.delete()
    return given


def _refusal(item: AcceptedSense | None, own: SenseAssignment, *, is_asked: bool) -> str:
    if not item:
        return GONE
    if item.campaign and not item.campaign.closed:  # its figures rest on single judgements
        return IN_CAMPAIGN
    if (item.verdict or own.verdict) and not is_asked:
        return DECIDED
    return ""


@locks.alongside_others()
def undo(user: User, batch: Batch) -> int:
    """Put back what its uses had before, but for those decided anew since. Return how many."""
    require(user, Rank.ANNOTATOR if batch.user_id == user.pk else Rank.CURATOR)
    acceptance.lock(batch.assignments.values_list("item", flat=True))
    assignments = batch.assignments.in_bulk()
    edits = []
    for pk, history in decision_histories(assignments).items():
        standing = (version.value for version in standing_versions(history.choices))
        earlier = next((choice for choice in standing if choice.batch_id != batch.pk), Choice())
        content = Content(comment=assignments[pk].comment, **earlier._asdict())
        edits.append((assignments[pk], content))
    acceptance.record(edits, user, Change.Reason.REVERT)
    merges.catch_up(user, list(assignments))
    return len(edits)
