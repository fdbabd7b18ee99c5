from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from apps.annotation import batches, merges, reverting
from apps.annotation.decisions import GONE, WRONG_SENSE
from apps.annotation.models import Batch, Change, SenseAssignment
from apps.annotation.safeguards import delete_corpus
from apps.common.errors import CONFLICT, UserError
from apps.senses.models import Sense


def give(team, number, user=None, replacing=None):
    return batches.give(user or team.ana, team.senses[number - 1], team.keys, replacing or {})


def accepted(team):
    return [team.accepted(use)[0] for use in range(4)]


def test_a_batch_decides_each_use_with_history_and_one_undo(team):
    given = give(team, 2)
    assert (given.uses, given.refusals, accepted(team)) == (4, {}, [2] * 4)
    assert Change.objects.filter(batch=given.batch, actor=team.ana, revision=1).count() == 4
    assert give(team, 2) == batches.Given()
    assert Batch.objects.count() == 1

    assert batches.undo(team.ana, given.batch) == 4
    assert accepted(team) == [""] * 4
    assert batches.undo(team.ana, given.batch) == 0
    assert give(team, 1).uses == 4


def test_odd_ones_get_their_own_senses_in_the_same_batch(team):
    odd_ones = {team.keys[0]: team.senses[2].pk, team.keys[1]: 0, team.keys[3]: team.senses[0].pk}
    given = batches.give(team.ana, team.senses[1], team.keys[:3], {}, odd_ones=odd_ones)
    assert given.refusals == {team.keys[1]: WRONG_SENSE}
    assert [team.accepted(use)[0] for use in range(3)] == [3, "", 2]
    assert Batch.objects.with_summary().get().sense_id == team.senses[1].pk
    assert batches.undo(team.ana, given.batch) == 2


def test_decided_uses_are_left_alone_unless_asked(team):
    team.say(team.ana, 1, use=0, comment="prvi")
    team.say(team.bor, 1, use=1)
    team.say(team.ana, "unsure", use=2)
    assert give(team, 2).refusals == dict.fromkeys(team.keys[:3], batches.DECIDED)
    assert accepted(team) == [1, 1, "", 2]

    given = give(team, 2, replacing={team.keys[0]: 1, team.keys[1]: 0, team.keys[2]: 7})
    assert given.refusals == {team.keys[2]: CONFLICT}
    assert team.accepted(0) == (2, "person", False)
    assert team.accepted(1) == ("", "", True)  # Bor's answer stays, for a curator to rule on

    batches.undo(team.ana, given.batch)
    assert accepted(team) == [1, 1, "", 2]
    own = SenseAssignment.objects.get(item=team.item(0))
    assert (own.comment, own.batch) == ("prvi", None)


def test_undo_spares_later_decisions_but_not_comments_or_merges(team):
    team.say(team.ana, 1, use=3)
    batch = give(team, 2, replacing={team.keys[3]: 1}).batch
    team.say(team.ana, 3, use=0)
    team.say(team.ana, None, use=1, comment="hm")
    merges.merge(team.curator, team.senses[0], team.senses[2])
    merges.merge(team.curator, team.senses[1], team.senses[2])
    assert Batch.objects.with_summary().get().standing == 3
    assert batches.undo(team.ana, batch) == 3
    assert accepted(team) == [3, "", "", 3]
    assert SenseAssignment.objects.get(item=team.item(1)).comment == "hm"


def test_batches_are_undone_one_under_another(team):
    first = give(team, 1).batch
    second = give(team, 2, replacing=dict.fromkeys(team.keys, 1)).batch
    assert batches.undo(team.ana, second) == 4
    assert accepted(team) == [1] * 4
    assert batches.undo(team.ana, first) == 4
    assert accepted(team) == [""] * 4


def test_a_curator_reverts_a_batch_like_any_decisions(team):
    give(team, 2)
    steps = reverting.revert(team.curator, team.ana, timezone.now() - timedelta(hours=1))
    assert len(steps) == 4
    assert not SenseAssignment.objects.exclude(verdict="", batch=None).exists()
    delete_corpus(team.corpus)
    assert not Batch.objects.exists()


def test_an_open_campaign_is_not_answered_in_bulk(team):
    team.campaign(team.ana, team.bor)
    for user in team.ana, team.cene:
        given = give(team, 1, user, dict.fromkeys(team.keys, 0))
        assert set(given.refusals.values()) == {batches.IN_CAMPAIGN}
    assert not SenseAssignment.objects.exists()


def test_ranks_limits_and_wrong_input(team, member):
    with pytest.raises(PermissionDenied):
        give(team, 1, member("nova", "waiting"))
    with pytest.raises(UserError, match="500"):
        batches.give(team.ana, team.senses[0], range(501), {})
    assert batches.give(team.ana, team.senses[0], [5], {}).refusals == {5: GONE}
    Sense.objects.filter(pk=team.senses[2].pk).update(retired=True)
    assert give(team, 3).causes == {WRONG_SENSE: 4}

    batch = give(team, 1).batch
    with pytest.raises(PermissionDenied):
        batches.undo(team.bor, batch)
    assert not Batch.objects.visible_to(team.bor).exists()
    assert batches.undo(team.curator, Batch.objects.visible_to(team.curator).get()) == 4
