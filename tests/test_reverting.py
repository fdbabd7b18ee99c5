"""Taking back one person's work."""

import pytest
from django.utils import timezone

from apps.annotation import corrections, merges
from apps.annotation.decisions import amend
from apps.annotation.models import Change, SenseAssignment
from apps.annotation.reverting import preview, revert
from apps.lexicon.models import Occurrence
from apps.senses.models import Entry, Sense
from apps.senses.services import save_sense
from tests.marking import mark, marked
from tests.pages import texts
from tests.teams import GLOSSES


@pytest.fixture
def vandal(member):
    return member("vandal", "curator")


def test_a_revert_is_previewed_first(team, client):
    team.say(team.ana, 2)
    client.force_login(team.curator)
    address, fields = f"/history/revert/{team.ana.pk}/", {"since": "24. 12. 2020 18:30"}
    page = client.post(address, fields)
    assert texts(page, "//tbody/tr") == ["decision napisati (test) 2. ustvariti besedilo –"]
    assert (team.accepted()[0], Change.objects.count()) == (2, 1)
    fields["previewed"] = page.context["previewed"]
    client.post(address, fields | {"since": "2019-01-01T00:00"})  # not what was previewed
    assert team.accepted()[0] == 2
    client.post(address, fields)
    assert team.accepted()[0] == ""


def test_the_preview_shows_no_blind_answer(team, client):
    team.campaign(team.ana, team.curator)
    team.say(team.ana, 2)
    client.force_login(team.curator)
    page = client.post(f"/history/revert/{team.ana.pk}/", {"since": "2020-01-01T00:00"})
    assert texts(page, "//tbody/tr") == ["decision napisati (test) … …"]


def test_a_second_and_wider_revert_reaches_the_rest(team, vandal):
    def state():
        sense, use = (
            Sense.objects.get(pk=team.senses[0].pk),
            Occurrence.objects.get(key=team.keys[3]),
        )
        slots = marked(sense)
        return team.accepted()[0], team.accepted(1)[0], sense.gloss, slots, use.lemma.headword

    team.say(team.ana, "unsure")
    team.say(team.curator, 3, use=1, ruling=True)
    states, times = [], []
    for number in (1, 2):
        states.append(state())
        times.append(timezone.now())
        team.say(vandal, number)
        team.say(vandal, number, use=1, ruling=True)
        sense = team.senses[0]
        sense.gloss = f"čečka {number}"
        save_sense(sense, vandal)
        mark(vandal, sense, f"PAT(typical):{number}")
        corrections.correct(vandal, team.keys[3], f"x{number}", [], number - 1)
    for since, expected in zip(times[::-1], states[::-1], strict=True):
        revert(team.curator, vandal, since)
        assert state() == expected
    assert not revert(team.curator, vandal, times[0])


def test_reverting_an_earlier_curator_brings_no_vandal_back(team, vandal, member):
    since, other = timezone.now(), member("druga", "curator")
    team.say(other, 1, ruling=True)
    team.say(vandal, 2, ruling=True)
    for person, expected in ((vandal, 1), (other, "")):
        revert(team.curator, person, since)
        assert team.accepted()[0] == expected


@pytest.mark.parametrize("model", [Sense, Entry])
def test_deleted_senses_come_back_as_the_dictionarys(team, vandal, client, load_senses, model):
    load_senses(*GLOSSES, "napísati;3a;na hitro")
    before = list(Sense.objects.order_by("pk").values())
    since = timezone.now()
    client.force_login(vandal)
    chosen = list(model.objects.values_list("pk", flat=True))
    fields = {"action": "delete_selected", "_selected_action": chosen, "post": "yes"}
    client.post(f"/admin/senses/{model._meta.model_name}/", fields)
    assert not Sense.objects.exists()
    assert len(revert(team.curator, vandal, since)) == 4
    assert list(Sense.objects.order_by("pk").values()) == before


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("1 since 3 merge", 1),
        ("1 merge since 3", 1),
        ("1 merge comment since 3", 1),
        ("1 since 2 merge", 1),
        ("2 since 1 merge", 2),
        ("1 merge since comment", 1),
    ],
)
def test_undoing_a_merge_gives_back_what_a_revert_put_back(team, steps, expected):
    for step in steps.split():
        if step == "since":
            since = timezone.now()
        elif step == "merge":
            done = merges.merge(team.curator, team.senses[0], team.senses[1])
        elif step == "comment":
            team.say(team.ana, None, comment="opomba")
        else:
            team.say(team.ana, int(step))
    revert(team.curator, team.ana, since)
    assert team.accepted()[0] == 2
    merges.undo(team.curator, done)
    assert team.accepted()[0] == expected


def test_a_comment_shields_no_decision_and_outlasts_its_revert(team):
    since = timezone.now()
    team.say(team.ana, 3)
    amend(team.curator, SenseAssignment.objects.get().pk, 1, "sumljivo", withdraw=False)
    revert(team.curator, team.ana, since)
    assert (team.accepted()[0], SenseAssignment.objects.get().comment) == ("", "sumljivo")


def test_the_preview_lists_the_verdicts_that_reverting_a_correction_withdraws(team, vandal):
    since = timezone.now()
    corrections.correct(vandal, team.keys[0], "napisati", [[0, "ACT"]], 0)
    team.say(team.ana, "error")
    steps = preview(team.curator, vandal, since)
    assert steps[1:] == [("decision", "napisati (test)", "corpus error", "")]
    assert revert(team.curator, vandal, since) == steps
