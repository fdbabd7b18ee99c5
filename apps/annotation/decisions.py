"""Giving occurrences a sense. The editor, the admin and the API all come here."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import acceptance, locks
from apps.annotation.acceptance import Content
from apps.annotation.models import AcceptedSense, Change, Claim, SenseAssignment, Suggested, Verdict
from apps.common.errors import CONFLICT, UserError, gettext_noop
from apps.corpora.models import Corpus
from apps.lexicon.models import Occurrence
from apps.senses.models import Inventory, Sense

MOST_AT_ONCE = 500
COMMENT_LENGTH = 2000
GONE = gettext_noop("This sentence is no longer in the corpus.")
WRONG_SENSE = gettext_noop("That sense is retired, merged, or not one of this word's.")
NOT_A_MEMBER = gettext_noop("This sentence is in a campaign that you are not part of.")
FULL = gettext_noop("This sentence already has all the annotators that its campaign needs.")
STILL_OPEN = gettext_noop(
    "You annotate in this campaign, so you cannot rule on its open sentences."
)


class Decision(NamedTuple):
    key: int  # the occurrence's
    choice: str | None  # a sense's id, a verdict, "" to withdraw, or None to leave it
    revision: int = 0  # of the assignment as its author last saw it
    comment: str | None = None  # None leaves it
    suggestion: str = ""  # one of Suggested, if the choice was made beside one
    batch_id: int | None = None


class Outcome(NamedTuple):
    key: int
    assignment: SenseAssignment | None  # as it now stands
    refusal: str = ""


@locks.alongside_others()
def decide(
    user: User, inventory: Inventory, decisions: Sequence[Decision], *, ruling: bool = False
) -> list[Outcome]:
    """Save what can be saved. Sending the same decision again is harmless."""
    require(user, Rank.CURATOR if ruling else Rank.ANNOTATOR)
    decisions = list({decision.key: decision for decision in decisions}.values())
    if len(decisions) > MOST_AT_ONCE or any(
        len(d.comment or "") > COMMENT_LENGTH for d in decisions
    ):
        raise UserError(
            gettext_noop(
                "Up to 500 sentences are saved at once, and a comment has up to 2,000 characters."
            )
        )
    items = items_for(inventory, [decision.key for decision in decisions])
    own = Q(is_ruling=True) if ruling else Q(is_ruling=False, user=user)
    assignments = {
        a.item_id: a for a in SenseAssignment.objects.filter(own, item__in=items.values())
    }
    sense_ids = [
        d.choice for d in decisions if d.choice and d.choice.isdecimal() and len(d.choice) < 19
    ]
    usable = (
        Sense.objects.usable()
        .filter(entry__inventory=inventory, pk__in=sense_ids)
        .select_related("entry")
    )
    senses = {str(sense.pk): sense for sense in usable}
    gate = _CampaignGate(user, items.values(), ruling=ruling)

    outcomes, edits = [], []
    for decision in decisions:
        item = items.get(decision.key)
        if not item:
            outcomes.append(Outcome(decision.key, None, GONE))
            continue
        assignment = assignments.get(item.pk) or SenseAssignment(
            item=item, user=user, is_ruling=ruling
        )
        content = _content(decision, assignment, item, senses)
        refusal = ""
        if content is None:
            refusal = WRONG_SENSE
        elif content != Content.of(assignment):
            refusal = (
                CONFLICT
                if decision.revision != assignment.revision
                else gate.refusal(item, assignment)
            )
            if not refusal:
                assignment.user = user
                edits.append((assignment, content))
        outcomes.append(Outcome(decision.key, assignment, refusal))
    acceptance.record(edits, user, Change.Reason.DECISION)
    gate.release_claims(edits)
    return outcomes


@locks.alongside_others()
def amend(
    curator: User, assignment_id: int, revision: int, comment: str, *, withdraw: bool
) -> None:
    """Withdraw another person's decision, or change its comment. The history names the curator."""
    require(curator, Rank.CURATOR)
    visible = SenseAssignment.objects.visible_to(curator).filter(pk=assignment_id)
    acceptance.lock(visible.values_list("item", flat=True))
    assignment = visible.filter(revision=revision).first()
    if not assignment:
        raise UserError(CONFLICT)
    content = (Content() if withdraw else Content.of(assignment))._replace(comment=comment)
    if content != Content.of(assignment):
        acceptance.record([(assignment, content)], curator, Change.Reason.DECISION)


def items_for(inventory: Inventory, keys: Collection[int]) -> dict[int, AcceptedSense]:
    """The locked items of published occurrences, by key. Those that are missing are made.

    The caller holds one of `locks`.
    """
    corpora = dict(Corpus.objects.values_list("version", "pk"))
    uses = Occurrence.objects.filter(key__in=keys).values_list("key", "version", "lemma")
    found = {
        key: AcceptedSense(key=key, inventory=inventory, corpus_id=corpora[version], lemma_id=lemma)
        for key, version, lemma in uses
        if version in corpora
    }
    AcceptedSense.objects.bulk_create([found[key] for key in sorted(found)], ignore_conflicts=True)
    items = AcceptedSense.objects.filter(inventory=inventory, key__in=found).order_by("pk")
    # First, so that what is joined below is read after any wait.
    acceptance.lock(items.values_list("pk", flat=True))
    return {item.key: item for item in items.select_related("campaign", "lemma")}


def _content(
    decision: Decision, assignment: SenseAssignment, item: AcceptedSense, senses: dict[str, Sense]
) -> Content | None:
    comment = (
        assignment.comment
        if decision.comment is None
        else decision.comment.replace("\0", "").strip()
    )
    if decision.choice is None or decision.choice == assignment.choice:
        return Content.of(assignment)._replace(comment=comment)
    if not decision.choice:
        return Content(comment=comment)
    if decision.choice in (Verdict.NONE, Verdict.UNSURE, Verdict.ERROR):
        shown = Suggested.SHOWN if decision.suggestion else ""  # only a sense is ever suggested
        return Content(decision.choice, None, comment, shown)
    sense = senses.get(decision.choice)
    if sense and sense.entry.describes(item.lemma):
        return Content(Verdict.SENSE, sense.pk, comment, decision.suggestion, decision.batch_id)
    return None


class _CampaignGate:
    """Keeps a campaign's items to its members, and to as many answers as it asks for."""

    def __init__(self, user: User, items: Iterable[AcceptedSense], *, ruling: bool) -> None:
        self.user = user
        self.ruling = ruling
        self.items = {item.pk for item in items if item.campaign and not item.campaign.closed}
        self.campaigns = set(user.campaigns.values_list("pk", flat=True)) if self.items else set()
        claims = Claim.objects.filter(item__in=self.items, expires__gt=timezone.now()).exclude(
            user=user
        )
        self.claimed = list(claims.values_list("item", flat=True))

    def refusal(self, item: AcceptedSense, assignment: SenseAssignment) -> str:
        if item.pk not in self.items or not item.campaign:
            return ""
        is_member = item.campaign_id in self.campaigns
        if self.ruling:
            return STILL_OPEN if item.blind and is_member else ""
        if assignment.verdict:
            return ""
        if not is_member:
            return NOT_A_MEMBER
        return FULL if item.answers + self.claimed.count(item.pk) >= item.campaign.per_item else ""

    def release_claims(self, edits: Iterable[tuple[SenseAssignment, Content]]) -> None:
        answered = [
            a.item_id for a, content in edits if content.verdict and a.item_id in self.items
        ]
        Claim.objects.filter(user=self.user, item__in=answered).delete()
