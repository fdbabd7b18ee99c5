"""The patterns of an inventory's senses: marking, merging, reverting and upgrading them."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import ProtectedError
from django.utils import timezone

from apps.annotation import merges
from apps.annotation.reverting import revert
from apps.common.errors import UserError
from apps.lexicon.models import Lemma
from tests.forms import form_of
from tests.marking import mark, marked
from tests.pages import of_class, texts

TEACHING = "ACT:1[person]{mati} PAT(optional):4 PAT:4,inf ?:o+5 control=PAT passive=se"


@pytest.fixture
def page(team, client):
    client.force_login(team.curator)
    return f"/senses/{team.senses[0].pk}/slots/{Lemma.objects.get().pk}/"


def test_the_page_changes_one_slot_of_one_pattern_and_checks_its_forms(team, client, page):
    sense = team.senses[0]
    mark(team.curator, sense, "ACT:1")
    mark(team.curator, sense, TEACHING, place=1)
    page += f"?pattern={sense.patterns.last().pk}"
    form = form_of(client.get(page))
    for typed in ("z+9", "4, banana"):
        refused = client.post(page, form | {"forms-PAT.2": typed})
        assert "is not a form" in of_class(refused, "errorlist")[0]
    client.post(page, form | {"forms-PAT.2": "s + 6"})
    assert marked(sense) == "ACT:1; " + TEACHING.replace("4,inf", "z+6")
    answer = client.get("/api/v1/senses/").json()["results"][0]
    assert [slot["forms"] for slot in answer["slots"]] == ["1", "4", "z+6", "o+5"]
    assert answer["patterns"][1]["slots"][0]["fillers"] == ["mati"]


def test_a_status_is_offered_only_from_enough_uses(team, client, page, monkeypatch):
    monkeypatch.setattr("apps.annotation.queries.slots.ENOUGH_USES", 4)
    offered = []
    for use in range(4):
        team.say(team.ana, 1, use=use)
        offered += texts(client.get(page), '//select[@name="status-REC"]/option[@selected]')
    assert offered == ["–", "–", "–", "obligatory"]


def test_a_merge_adds_the_patterns_that_a_sense_lacks(team):
    stays, goes = team.senses[:2]
    mark(team.curator, stays, "ACT:1")
    mark(team.curator, goes, TEACHING)
    mark(team.curator, goes, "ACT:1", place=1)
    merge = merges.merge(team.curator, goes, stays)
    assert marked(stays) == f"ACT:1; {TEACHING}"
    merges.undo(team.curator, merge)
    assert (marked(stays), marked(goes)) == ("ACT:1", f"{TEACHING}; ACT:1")
    with pytest.raises(ProtectedError):
        stays.delete()


def test_a_revert_restores_patterns_in_order_and_keeps_what_others_did(team, member):
    sense, vandal = team.senses[0], member("vandal", "curator")
    mark(team.curator, sense, TEACHING)
    mark(team.curator, sense, "REC:3 ACT:1 LOC", place=1)
    since = timezone.now()
    mark(vandal, sense, "REC:3 LOC", place=1)
    mark(vandal, sense, "")
    mark(team.curator, sense, "REC:3,za+4 LOC")
    revert(team.curator, vandal, since)
    assert marked(sense) == f"{TEACHING}; REC:3,za+4 ACT:1 LOC"
    assert not revert(team.curator, vandal, since)


def test_released_slots_become_a_pattern_with_their_history(transactional_db, team, member, client):
    sense, vandal, since = team.senses[0], member("vandal", "curator"), timezone.now()
    call_command("migrate", "senses", "0003_withheld", verbosity=0)
    old = MigrationLoader(connection).project_state(("senses", "0003_withheld")).apps
    for role, forms, user in [
        ("ACT", "0/1", team.curator),
        ("PAT", "4, banana", team.curator),
        ("PAT", "z+9", vandal),
    ]:
        values = {"order": int(role == "PAT"), "status": "optional", "forms": forms}
        slot, _ = old.get_model("senses", "Slot").objects.update_or_create(
            values, sense_id=sense.pk, role=role
        )
        history = {"history_date": timezone.now(), "history_user_id": user.pk, "history_type": "~"}
        old.get_model("senses", "HistoricalSlot").objects.create(
            id=slot.pk, sense_id=sense.pk, role=role, **values, **history
        )
    call_command("migrate", verbosity=0)

    client.force_login(team.curator)
    assert client.get("/api/v1/senses/").json()["results"][0]["slots"] == [
        {"role": "ACT", "status": "optional", "forms": "0/1"},
        {"role": "PAT", "status": "optional", "forms": "z+9"},
    ]
    revert(team.curator, vandal, since)
    assert marked(sense) == 'ACT(optional):1 PAT(optional):4,"banana"'
    mark(team.curator, sense, 'PAT(typical):4,"banana"')
    with pytest.raises(UserError, match="“ananas” is not a form"):
        mark(team.curator, sense, 'PAT(typical):"ananas"')
