from datetime import timedelta
from random import Random

import krippendorff
import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import ProtectedError
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from sklearn.metrics import cohen_kappa_score

from apps.annotation import (
    agreement,
    campaigns,
    corrections,
    decisions,
    merges,
    reverting,
    safeguards,
)
from apps.annotation.decisions import Decision, decide
from apps.annotation.models import AcceptedSense, Change, Claim, SenseAssignment
from apps.common.errors import UserError
from apps.corpora.models import Corpus
from apps.imports.inventories import import_senses
from apps.lexicon.models import FillerCount, Lemma, Occurrence, RoleCount
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Sense
from apps.senses.services import propose, save_sense
from tests.marking import mark, marked
from tests.pages import frames_on, of_class, texts
from tests.samples import LETTER, conllu
from tests.teams import LETTERS


def test_the_rule(team):
    steps = [
        (team.ana, 1, False, (1, "person", False)),
        (team.bor, 1, False, (1, "agreement", False)),
        (team.bor, 2, False, ("", "", True)),
        (team.curator, 3, True, (3, "curator", False)),
        (team.curator, "", True, ("", "", True)),
        (team.ana, "", False, (2, "person", False)),
        (team.cene, "unsure", False, (2, "person", True)),
        (team.cene, "", False, (2, "person", False)),
        (team.bor, "unsure", False, ("", "", True)),
        (team.bor, "none", False, ("none", "person", False)),
    ]
    for user, choice, ruling, expected in steps:
        assert not team.say(user, choice, ruling=ruling)
        assert team.accepted() == expected
    assert Change.objects.count() == len(steps)


def test_a_double_submit_and_a_stale_tab(team):
    assert not team.say(team.ana, 1, revision=0)
    assert not team.say(team.ana, 1, revision=0)
    assert team.say(team.ana, 2, revision=0) == decisions.CONFLICT
    assert (team.accepted()[0], Change.objects.count()) == (1, 1)


def test_what_is_refused(team, member, load_senses):
    load_senses("čakati;1;biti kje", name="drugi")
    assert (
        team.say(team.ana, str(Sense.objects.last().pk))
        == team.say(team.ana, "sense")
        == decisions.WRONG_SENSE
    )
    assert decide(team.ana, team.inventory, [Decision(1, "none")])[0].refusal == decisions.GONE
    for user, ruling in ((member("new", ""), False), (team.ana, True)):
        with pytest.raises(PermissionDenied):
            team.say(user, 1, ruling=ruling)


def test_one_decision_or_many_cost_the_same_queries(team):
    counts = []
    assert team.ana.is_annotator  # which is looked up once
    for keys in (team.keys[:1], team.keys[1:]):
        with CaptureQueriesContext(connection) as queries:
            decide(
                team.ana, team.inventory, [Decision(key, str(team.senses[0].pk)) for key in keys]
            )
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 20


def test_a_campaign_is_blind_until_all_have_answered(team, client):
    campaign = team.campaign(team.ana, team.bor, team.curator)
    team.say(team.ana, 2, comment="skrivnost")
    assert team.accepted() == ("", "", False)
    lemma = Lemma.objects.get()
    pages = ["/history/", f"/editor/{lemma.pk}/?show=all", f"/campaigns/{campaign.pk}/", f"/campaigns/{campaign.pk}/work/", "/adjudication/", "/admin/annotation/senseassignment/", f"/uses/{team.keys[0]}/", "/api/v1/assignments/"]  # fmt: skip
    for user in (team.cene, team.curator, team.bor):
        client.force_login(user)
        assert not SenseAssignment.objects.visible_to(user).exists()
        assert not any("skrivnost" in client.get(page).text for page in pages)
    assert team.say(team.curator, 1, ruling=True) == decisions.STILL_OPEN
    Claim.objects.all().delete()
    assert team.say(team.cene, 2) == decisions.NOT_A_MEMBER
    team.say(team.bor, 2)
    assert team.accepted() == (2, "agreement", False)
    assert team.say(team.curator, 2) == decisions.FULL
    assert "skrivnost" in client.get("/history/").text


def test_claims_fill_up_and_expire(team):
    campaign = team.campaign(team.ana, team.bor, team.cene)
    assert [
        len(campaigns.claim(user, campaign)) for user in (team.ana, team.ana, team.bor, team.cene)
    ] == [4, 4, 4, 0]
    assert team.say(team.cene, 1) == decisions.FULL
    Claim.objects.filter(user=team.ana).update(expires=timezone.now())
    assert len(campaigns.claim(team.cene, campaign)) == 4
    assert team.say(team.ana, 1) == decisions.FULL
    team.say(team.cene, 1)
    campaigns.close(team.curator, campaign)
    assert team.accepted() == (1, "person", False)


def test_a_merge_moves_decisions_and_can_be_undone(team):
    for use, choice in enumerate((2, 1, 2, 2)):
        team.say(team.ana, choice, use)
    team.say(team.bor, 1)
    first = merges.merge(team.curator, team.senses[1], team.senses[0])
    assert team.accepted() == (1, "agreement", False)
    assert team.say(team.cene, 2) == decisions.WRONG_SENSE
    team.say(team.ana, 3, use=2)
    team.say(team.ana, 1, use=2)
    second = merges.merge(team.curator, team.senses[0], team.senses[2])
    with pytest.raises(UserError, match="first"):
        merges.undo(team.curator, first)
    for merge in (second, first):
        merges.undo(team.curator, merge)
    assert [team.accepted(use)[0] for use in range(4)] == ["", 1, 1, 2]


@pytest.mark.parametrize("corpus_first", [True, False])
def test_a_corpus_label_is_accepted_whichever_comes_first(load, write, member, corpus_first):
    senses = write(
        "i.tsv", "lemma\tupos\tsense_id\tdefinition\nbati se\tMWE\tD|bati se|MWE|1\tčutiti strah\n"
    )
    table = write(
        "c.tsv", "1\tBoji\tbati\t_\tD|bati se|MWE|1\tMWE_1\n2\tse\tse\t_\tD|bati se|MWE|1\tMWE_1\n"
    )
    steps = [lambda: load(table), lambda: import_senses(read_inventory(senses), "i")]
    for step in steps if corpus_first else reversed(steps):
        step()
    item = AcceptedSense.objects.get()
    assert (item.sense.gloss, item.origin, item.corpus.name) == ("čutiti strah", "corpus", "test")
    decide(member("ana"), item.inventory, [Decision(item.key, "none")])
    item.refresh_from_db()
    assert (item.origin, item.disputed) == ("corpus", True)


def test_what_carries_decisions_is_not_deleted(team):
    team.say(team.ana, 1)
    with pytest.raises(UserError, match="carries decisions"):
        safeguards.delete_corpus(team.corpus)
    for thing in (team.senses[0], team.inventory, team.ana):
        with pytest.raises(ProtectedError):
            thing.delete()
    team.say(team.ana, "")
    safeguards.delete_corpus(team.corpus)
    assert not Corpus.objects.exists()


def test_a_correction_outlasts_a_new_import(team, load, client):
    team.say(team.ana, 1)
    corrections.correct(team.curator, team.keys[0], "pisati", [[0, "ACT"], [3, "RESLT"]], 0)
    with pytest.raises(UserError, match="changed elsewhere"):
        corrections.correct(team.curator, team.keys[0], "risati", [], 0)
    for _ in range(2):
        assert frames_on(client.get("/verbs/pisati/?group=roles")) == ["ACT:1 RESLT:4"]
        assert texts(client.get("/verbs/napisati/"), "//article/header/p") == ["3 of 3 · 100 %"]
        assert Corpus.objects.get().version.report.roles == {
            "ACT": 4,
            "PAT": 3,
            "REC": 3,
            "RESLT": 1,
        }
        assert team.accepted() == ("", "", True)  # the decision is for another verb now
        load(conllu(*LETTERS, ids=False), replace=True)
    assert (
        len(reverting.revert(team.curator, team.curator, timezone.now() - timedelta(hours=1))) == 1
    )
    assert client.get("/verbs/pisati/").status_code == 404
    assert team.accepted() == (1, "person", False)


def test_one_persons_changes_are_reverted_together(team, member):
    vandal = member("vandal", "curator")
    team.say(vandal, 1)
    team.say(team.curator, 2, use=1, ruling=True)
    since = timezone.now()
    team.say(vandal, 2)
    team.say(vandal, 3, use=1, ruling=True)
    team.say(vandal, 3, use=2)
    team.say(team.ana, 1, use=2)
    team.senses[0].gloss = "čečka"
    save_sense(team.senses[0], vandal)
    propose(vandal, team.inventory, Lemma.objects.get(), "še ena")
    merges.merge(vandal, team.senses[1], team.senses[2])
    assert len(reverting.revert(team.curator, vandal, since)) == 6
    assert [team.accepted(use) for use in range(3)] == [
        (1, "person", False),
        (2, "curator", False),
        (1, "person", False),
    ]
    assert [s.gloss for s in Sense.objects.usable().order_by("pk")] == [
        "zapisati s črkami",
        "ustvariti besedilo",
        "pisno sporočiti",
    ]


@pytest.mark.parametrize("seed", range(5))
def test_agreement_matches_independent_libraries(seed):
    random = Random(seed)
    truth = [random.choice("1123") for _ in range(40)]
    items = [
        {who: random.choice([t, t, "1", "4"]) for who in "abc" if random.random() < 0.8}
        for t in truth
    ]
    matrix = [[float(item.get(who, "nan")) for item in items] for who in "abc"]
    alpha = agreement.krippendorffs_alpha(items)
    assert alpha.value == pytest.approx(krippendorff.alpha(matrix, level_of_measurement="nominal"))
    assert alpha.n == sum(len(item) > 1 for item in items)
    for pairs in agreement.answers_by_pair(items).values():
        assert agreement.cohens_kappa(pairs).value == pytest.approx(
            cohen_kappa_score(*zip(*pairs, strict=True))
        )


def test_agreement_is_undefined_without_variety():
    same = [{"a": "1", "b": "1"}] * 3
    assert agreement.raw_agreement([*same, {"a": "1", "b": "1", "c": "2"}]) == (
        pytest.approx(10 / 12),
        4,
    )
    assert (
        agreement.krippendorffs_alpha(same) == agreement.cohens_kappa([("1", "1")] * 3) == (None, 3)
    )
    assert agreement.raw_agreement([]) == (None, 0)


def test_the_entry_by_sense(team, load, client):
    load(conllu(*LETTERS, LETTER.replace("/3:REC", ""), ids=False), replace=True)
    team.keys = list(Occurrence.objects.published().order_by("id").values_list("key", flat=True))
    for use, choice in ((0, 3), (1, 3), (4, 2)):
        team.say(team.ana, choice, use)
    address = "/verbs/napisati/?group=senses"
    assert "pisno" not in client.get(address).text + client.get(f"/uses/{team.keys[0]}/").text
    assert client.get(f"{address}&inventory=slovar&sense={team.senses[2].pk}").status_code == 404
    client.force_login(team.bor)
    page = client.get(address)
    assert texts(page, "//section/header") == [
        "1zapisati s črkami 0 of 5 · 0 %",
        "2ustvariti besedilo 1 of 5 · 20 %",
        "3pisno sporočiti 2 of 5 · 40 %",
        "pomen ni definiran 2 of 5 · 40 %",
    ]
    assert texts(page, "//tbody/tr") == ["ACT PAT REC·● 2 100 %", "ACT PAT1 100 %·"]
    assert len(of_class(client.get(f"{address}&sense=none"), "sentence")) == 2


def test_the_editor_as_a_plain_form(team, client):
    client.force_login(team.ana)
    editor = f"/editor/{Lemma.objects.get().pk}/"
    fields = {"inventory": team.inventory.pk, "use": team.keys[:2], "next": editor}
    page = client.post(
        "/editor/decide/", fields | {"choice": team.senses[1].pk, "comment": "obe"}, follow=True
    )
    assert (team.accepted(1)[0], len(of_class(page, "row"))) == (2, 2)
    page = client.post("/editor/decide/", fields | {"choice": "none"}, follow=True)
    assert "changed elsewhere" in page.text


def test_the_admin_goes_through_the_same_services(team, client):
    team.say(team.ana, 1)
    client.force_login(team.curator)
    address = f"/admin/annotation/senseassignment/{SenseAssignment.objects.get().pk}/change/"
    assert "Ana je napisala" in client.get(address).text
    client.post(address, {"verdict": "sense", "sense": team.senses[1].pk, "seen": 1})
    assert team.accepted() == (2, "curator", False)
    assert SenseAssignment.objects.get(user=team.ana).sense == team.senses[0]
    chosen = {"action": "merge", "_selected_action": [sense.pk for sense in team.senses[:2]]}
    merge_page = client.post("/admin/senses/sense/", chosen).url
    client.post(merge_page, {"source": team.senses[1].pk, "target": team.senses[0].pk})
    assert team.accepted()[0] == 1
    client.post(
        "/admin/annotation/merge/",
        {"action": "undo", "_selected_action": [merges.Merge.objects.get().pk]},
    )
    assert team.accepted()[0] == 2
    sense = f"/admin/senses/sense/{team.senses[2].pk}"
    client.post(
        f"{sense}/change/",
        {"order": 0, "number": "3", "gloss": "drugače", "parent": team.senses[0].pk},
    )
    assert "pisno sporočiti → drugače" in client.get(f"{sense}/history/").text


def test_a_ruling_can_be_changed_and_is_not_made_by_an_idle_save(team, client):
    team.say(team.ana, 1)
    client.force_login(team.curator)
    address = f"/admin/annotation/senseassignment/{SenseAssignment.objects.get().pk}/change/"
    for sense, seen, expected in ((1, 0, "person"), (2, 0, "curator"), (3, 1, "curator")):
        fields = {"verdict": "sense", "sense": team.senses[sense - 1].pk}
        client.post(address, fields | {"seen": 1, "seen_ruling": seen})
        assert team.accepted()[:2] == (sense, expected)
    link = f"/adjudication/?item={team.item().pk}"
    assert link in client.get(f"/uses/{team.keys[0]}/").text
    assert of_class(client.get(link), "wording") == ["3. pisno sporočiti"]


def test_a_stale_admin_page_overwrites_no_sense(team, client):
    client.force_login(team.curator)
    entry = team.senses[0].entry
    address = f"/admin/senses/entry/{entry.pk}/change/"
    shown = {"homograph": 0, "senses-TOTAL_FORMS": 3, "senses-INITIAL_FORMS": 3}
    for row, form in enumerate(client.get(address).context["inline_admin_formsets"][0].formset):
        names = ("id", "entry", "order", "number", "gloss", "seen")
        shown |= {f"senses-{row}-{name}": form[name].value() for name in names}
    client.post(address, shown | {"senses-0-gloss": "prvi"})
    assert "Someone else" in client.post(address, shown | {"senses-2-gloss": "drugi"}).text
    assert Sense.objects.get(pk=team.senses[0].pk).gloss == "prvi"


def test_slots_are_not_overwritten_and_are_reverted(team, member):
    sense, other = team.senses[0], member("other", "curator")
    mark(team.curator, sense, "ACT(obligatory):1")
    with pytest.raises(UserError, match="changed elsewhere"):
        mark(other, sense, "", revision=0)
    since = timezone.now()
    mark(other, sense, "PAT(typical):4")
    assert len(reverting.revert(team.curator, other, since)) == 2
    assert marked(sense) == "ACT(obligatory):1"


def test_a_corrected_lemma_is_spelled_as_lemmas_are(team):
    corrections.correct(team.curator, team.keys[0], "Písati se", [], 0)
    assert Occurrence.objects.get(key=team.keys[0]).lemma.headword == "pisati"


def test_an_administrator_cannot_lock_themselves_out(member, client):
    me = member("me", "administrator")
    client.force_login(me)
    client.post(f"/admin/accounts/user/{me.pk}/change/", {"username": "me"})
    assert client.get("/admin/accounts/user/").status_code == 200


def edit_in_admin(client, assignment, **changes):
    fields = {"verdict": assignment.verdict, "sense": assignment.sense_id or ""}
    fields |= {"comment": assignment.comment, "seen": assignment.revision, **changes}
    return client.post(f"/admin/annotation/senseassignment/{assignment.pk}/change/", fields)


@pytest.mark.parametrize("cleared", [{"verdict": ""}, {"sense": ""}, {"verdict": "", "sense": ""}])
def test_the_admin_clears_anothers_decision(team, client, cleared):
    team.say(team.ana, 1)
    client.force_login(team.curator)
    edit_in_admin(client, SenseAssignment.objects.get(), **cleared)
    assert (team.accepted(), SenseAssignment.objects.get().user) == (("", "", False), team.ana)
    assert Change.objects.latest("pk").actor == team.curator


def test_a_comment_in_the_admin_makes_no_ruling_and_a_stale_one_is_not_lost(team, client):
    team.say(team.ana, 1)
    client.force_login(team.curator)
    seen = SenseAssignment.objects.get()
    edit_in_admin(client, seen, comment="preveri")
    assert (team.accepted(), SenseAssignment.objects.get().comment) == (
        (1, "person", False),
        "preveri",
    )
    page = edit_in_admin(client, seen, comment="dolga opomba")
    assert "changed elsewhere" in page.text
    assert "dolga opomba" in page.text


def test_a_taken_suggestion_leaves_a_trace_until_someone_decides_for_themselves(team, client):
    choice = str(team.senses[0].pk)
    decide(team.ana, team.inventory, [Decision(team.keys[0], choice, suggestion="taken")])
    team.say(team.ana, None, comment="drži")
    assert team.item().suggested
    client.force_login(team.bor)
    for page in ("/history/", f"/uses/{team.keys[0]}/"):
        assert "accepted suggestion" in of_class(client.get(page), "badge")
    assert client.get("/api/v1/assignments/").json()["results"][0]["suggestion"] == "taken"
    team.say(team.bor, 1)
    assert not team.item().suggested


def slots_of(sense):
    return [(slot.role, slot.status, slot.forms) for slot in sense.slots]


def test_a_merge_brings_slots_along_and_its_undoing_takes_them_back(team):
    stays, goes = team.senses[:2]
    mark(team.curator, stays, "PAT(optional):4")
    mark(team.curator, goes, "ACT(obligatory):1 PAT(obligatory):da,4 REC(typical):3")
    merge = merges.merge(team.curator, goes, stays)
    assert slots_of(stays) == [
        ("ACT", "obligatory", "1"),
        ("PAT", "optional", "4,da"),
        ("REC", "typical", "3"),
    ]
    mark(team.curator, stays, "ACT(obligatory):1 PAT(optional):4,da REC(optional):3")
    merges.undo(team.curator, merge)
    assert slots_of(stays) == [("PAT", "optional", "4"), ("REC", "optional", "3")]
    assert len(slots_of(goes)) == 3


def test_a_corrected_lemma_is_the_filler_of_the_verb_above(load, member):
    load(conllu("Začel/začeti/Vmep-sm/0/root pisati/psiati/Vmpn/1/xcomp/1:PAT"))
    below = Occurrence.objects.get(position=1)
    corrections.correct(member("k", "curator"), below.key, "pisati", [], 0)
    assert Occurrence.objects.get(position=0).arguments[0].filler == "pisati"
    assert RoleCount.objects.get().fillers == {"pisati": 1}
    assert list(FillerCount.objects.values_list("filler", "uses")) == [("pisati", 1)]


@pytest.mark.parametrize(
    ("verdict", "headword", "stands"),
    [
        ("error", "pisati", False),
        ("error", "napisati", False),
        ("none", "pisati", False),
        ("none", "napisati", True),
    ],
)
def test_a_correction_withdraws_the_verdicts_that_it_answers(team, verdict, headword, stands):
    team.say(team.ana, verdict, comment="lema")
    since = timezone.now()
    corrections.correct(team.curator, team.keys[0], headword, [[0, "ACT"]], 0)
    assert team.accepted() == ((verdict, "person", False) if stands else ("", "", False))
    assert SenseAssignment.objects.get().comment == "lema"
    reverting.revert(team.curator, team.curator, since)
    assert team.accepted() == (verdict, "person", False)


def test_a_gloss_that_cannot_be_seen_is_none(team):
    with pytest.raises(UserError, match="A gloss has"):
        propose(team.ana, team.inventory, Lemma.objects.get(), "\u200b")
