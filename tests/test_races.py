"""Twenty annotators at once, on PostgreSQL."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from threading import Barrier

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from apps.annotation import acceptance, batches, campaigns, corrections, locks, merges, reverting
from apps.annotation.decisions import Decision, decide, items_for
from apps.annotation.models import AcceptedSense, Change, SenseAssignment
from apps.jobs.claims import claim
from apps.jobs.models import Job
from apps.senses.editions import Edition
from tests.samples import LETTER, conllu
from tests.teams import GLOSSES

pytestmark = pytest.mark.usefixtures("postgresql", "transactional_db")


def together(work, users):
    start = Barrier(len(users))

    def run(user):
        try:
            connection.ensure_connection()
            start.wait()
            return work(user)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(users)) as threads:
        return list(threads.map(run, users))


@pytest.fixture
def crowd(member):
    return [member(f"u{number}") for number in range(20)]


def test_nothing_is_lost_or_doubled(team, crowd, load):
    load(conllu(*(f"{LETTER} {n}/x/Q" for n in range(40))), replace=True)
    campaign = team.campaign(*crowd, per_item=3)

    def annotate(user):
        saved = []
        while items := campaigns.claim(user, campaign):
            for item in items:
                for _ in range(2):  # a double submit
                    assert not decide(user, team.inventory, [Decision(item.key, "none")])[0].refusal
                saved.append((user.pk, item.pk))
        return saved

    acknowledged = [pair for saved in together(annotate, crowd) for pair in saved]
    assert sorted(acknowledged) == sorted(SenseAssignment.objects.values_list("user", "item"))
    assert Change.objects.count() == 120
    assert Counter(AcceptedSense.objects.values_list("answers", "origin")) == {(3, "agreement"): 40}


@pytest.mark.parametrize("locked", [True, False])
def test_a_rush_for_one_item_and_a_control_without_the_lock(team, crowd, monkeypatch, locked):
    team.campaign(*crowd)
    if not locked:
        monkeypatch.setattr(acceptance, "lock", lambda ids: None)
    for key in team.keys:
        together(lambda user, key=key: decide(user, team.inventory, [Decision(key, "none")]), crowd)
    assert (SenseAssignment.objects.count() == 2 * len(team.keys)) == locked


@pytest.mark.parametrize("locked", [True, False])
def test_overlapping_batches_and_a_control_without_the_lock(team, monkeypatch, locked):
    with locks.alongside_others():
        items_for(team.inventory, team.keys)  # or the second batch would wait to make them
    if not locked:
        both_looked, decide_batch = Barrier(2), batches.decide
        monkeypatch.setattr(acceptance, "lock", lambda ids: None)
        monkeypatch.setattr(batches, "decide", lambda *a: (both_looked.wait(), decide_batch(*a))[1])
    wishes = {
        team.ana: (team.senses[0], team.keys[:3]),
        team.bor: (team.senses[1], team.keys[:0:-1]),
    }
    given = together(lambda user: batches.give(user, *wishes[user], {}), list(wishes))
    assert sum(one.uses for one in given) == (4 if locked else 6)
    if locked:
        assert set(AcceptedSense.objects.values_list("answers", "disputed")) == {(1, False)}
        batch = given[0].batch
        undone = together(lambda user: batches.undo(user, batch), [team.ana, team.curator])
        assert sorted(undone) == [0, given[0].uses]
        assert AcceptedSense.objects.exclude(sense=None).count() == given[1].uses


@pytest.mark.parametrize("is_control", [False, True])
@pytest.mark.parametrize("work", ["edition", "correction", "preview"])
def test_annotators_save_during_long_work_and_a_control_that_runs_alone(
    team, load_senses, monkeypatch, work, is_control
):
    since, saved = timezone.now(), []
    team.say(team.ana, 1)
    owner, long_step, run = {
        "edition": (Edition, "apply", lambda: load_senses(*GLOSSES[::2], "napísati;2;nov")),
        "correction": (corrections, "recount", lambda: corrections.correct(team.curator, team.keys[1], "pisati", [], 0)),
        "preview": (merges, "catch_up", lambda: reverting.preview(team.curator, team.ana, since)),
    }[work]  # fmt: skip
    step = getattr(owner, long_step)

    def save(user):
        connection.cursor().execute("SET lock_timeout = 500")
        try:
            return not team.say(user, 2, use=1)
        except OperationalError:
            return False

    def step_and_save(*args):
        step(*args)
        saved.extend(together(save, [team.bor]))

    monkeypatch.setattr(owner, long_step, step_and_save)
    with locks.alone() if is_control else nullcontext():
        run()
    assert saved == [not is_control]
    if not is_control:  # it ends as if the decision had come first
        assert team.accepted(1) == (
            ("", "", True) if work == "correction" else (2, "person", False)
        )


def test_a_revert_and_a_crowd_leave_every_item_settled(team, crowd, member):
    since, vandal = timezone.now(), member("vandal", "curator")
    everything = [Decision(key, "none") for key in team.keys]
    decide(team.ana, team.inventory, everything)
    corrections.correct(vandal, team.keys[0], "napisati", [], 0)

    def work(user):
        if user in (team.ana, vandal):
            reverting.revert(team.curator, user, since)
        else:
            decide(user, team.inventory, everything)

    together(work, [*crowd[:10], team.ana, vandal, *crowd[10:]])
    assert set(AcceptedSense.objects.values_list("answers", "origin")) == {(20, "agreement")}


def test_each_piece_of_work_is_claimed_once(crowd):
    Job.objects.bulk_create(Job() for _ in range(60))

    def work(user):
        free = Job.objects.filter(state="queued")
        return [job.pk for job in iter(lambda: claim(free, state="running"), None)]

    claimed = [pk for own in together(work, crowd) for pk in own]
    assert sorted(claimed) == sorted(Job.objects.values_list("pk", flat=True))
