import json
from io import StringIO

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command

from apps.annotation import campaigns
from apps.annotation.models import AcceptedSense, Campaign, SenseAssignment
from apps.annotation.safeguards import delete_corpus
from apps.common.errors import UserError
from apps.imports.inventories import import_senses
from apps.jobs import services as jobs
from apps.jobs.models import Job
from apps.senses.formats.reader import read_inventory
from apps.senses.home import wordnet_path
from apps.senses.models import Sense
from apps.wsd import live, runs, services, suggesting, training
from apps.wsd.methods.catalogue import METHODS
from apps.wsd.models import Evaluation, Run, Suggestion
from tests.samples import conllu
from tests.wsd.samples import plays


def start(players, method="auto", **scope):
    return services.start(players.curator, Run(method=method, inventory=players.inventory, **scope))


def state(run):
    return Run.objects.get(pk=run.pk).state


def stored(run):
    rows = Suggestion.objects.filter(run=run)
    return {row.key: (row.sense_id or row.label, round(row.confidence, 4)) for row in rows}


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(runs, "PIECE_USES", 3)
    monkeypatch.setattr(runs, "LANE_USES", 3)
    monkeypatch.setattr(suggesting, "BATCH", 1)


@pytest.mark.parametrize("method", METHODS)
def test_a_run_split_over_jobs_gives_what_one_job_gives(players, run_jobs, method, request):
    first = start(players, method, lemma=players.lemma)
    run_jobs()
    whole = stored(first)
    assert sorted(whole) == sorted(players.keys)
    request.getfixturevalue("small_pieces")
    run = start(players, method, lemma=players.lemma)
    run_jobs()
    assert (state(run), run.jobs.count()) == ("done", 4)
    assert stored(run) == stored(first) == whole
    assert not AcceptedSense.objects.exists()


def test_a_finished_run_helps_the_editor_and_never_changes(players, run_jobs, client):
    run = start(players)
    run_jobs()
    client.force_login(players.curator)
    table = f"{run.get_absolute_url()}suggestions.tsv"
    before = client.get(table).getvalue()
    ready = live.current(players.lemma, players.inventory, players.keys)
    assert (len(ready.suggestions), ready.pending) == (8, False)

    players.decide(xyzzy=players.sport)
    live.current(players.lemma, players.inventory, players.keys)
    live.answer_requests()
    now = live.current(players.lemma, players.inventory, players.keys).suggestions
    assert now[players.keys[-1]].sense != ready.suggestions[players.keys[-1]].sense
    assert client.get(table).getvalue() == before
    later = start(players)
    run_jobs()
    assert stored(later) != stored(run)
    players.music.delete()
    assert client.get(table).getvalue() == before


def test_a_killed_worker_loses_and_doubles_nothing(players, run_jobs, small_pieces, monkeypatch):
    run, store = start(players, "lesk_nltk"), suggesting.store

    def store_and_die(*arguments):
        store(*arguments)
        if Suggestion.objects.count() == 4:
            raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(suggesting, "store", store_and_die)
        run_jobs()
    assert state(run) == "running"
    # As if the planning job had not lived to say that it was done, either.
    Job.objects.filter(kind="plan_run").update(state="running")
    jobs.beat("another worker")
    run_jobs()
    assert (state(run), run.jobs.count(), Suggestion.objects.count()) == ("done", 4, 8)
    assert sum(piece.without_evidence for piece in run.pieces.all()) == 8


def test_a_cancelled_run_carries_on(players, run_jobs, small_pieces, client):
    run = start(players)
    for _ in range(2):
        jobs.run(Job.objects.filter(state="queued").earliest("pk").pk, "test")
    client.force_login(players.curator)
    client.post(f"/wsd/runs/{run.pk}/cancel/")
    run_jobs()
    assert state(run) == "cancelled"
    assert Suggestion.objects.count() < 8
    client.post(f"/wsd/runs/{run.pk}/retry/")
    run_jobs()
    assert (state(run), Suggestion.objects.count()) == ("done", 8)


def test_only_a_curator_starts_a_run_and_only_one_that_can_work(players):
    with pytest.raises(PermissionDenied):
        services.start(players.ana, Run(method="induce"))
    with pytest.raises(UserError, match="needs an inventory"):
        services.start(players.curator, Run(method="auto"))
    wordnet_path().unlink()
    with pytest.raises(UserError, match="load_resources"):
        start(players, "kmeans")
    assert not Job.objects.exists()


def test_suggestions_do_not_keep_a_corpus_from_being_deleted(players, run_jobs):
    start(players)
    run_jobs()
    waiting = start(players, corpus=players.corpus).jobs.get()
    delete_corpus(players.corpus)
    run_jobs()
    waiting.refresh_from_db()
    assert (waiting.state, Suggestion.objects.count()) == ("failed", 0)


def test_the_pages_of_a_run(players, run_jobs, client):
    client.force_login(players.curator)
    form = {"method": "auto", "inventory": players.inventory.pk}
    assert "No corpus has" in client.post("/wsd/", form | {"lemma": "peti"}).text
    address = client.post("/wsd/", form).url
    run_jobs()
    page = client.get(address).text
    assert "The inventory has no senses for it." in page
    assert "deževati" in page
    assert "auto: all corpora" in client.get("/wsd/").text
    assert "o športu" in client.get(f"{address}lemmas/{players.lemma.pk}/").text
    lines = client.get(f"{address}suggestions.tsv").getvalue().decode().splitlines()
    assert len(lines) == 9
    assert any(line.startswith(f"s4\t1\tigrati\t{players.sport.public_id}\t0.") for line in lines)
    client.force_login(players.ana)
    for path in ("/wsd/", address, f"{address}suggestions.tsv", f"{address}lemmas/1/"):
        assert client.get(path).status_code == 403


def test_the_admin_starts_and_cancels_a_run(players, client):
    client.force_login(players.curator)
    client.post("/admin/wsd/run/add/", {"method": "induce", "lemma": "Igráti se"})
    run = Run.objects.get(lemma=players.lemma, owner=players.curator)
    assert client.get(f"/admin/wsd/run/{run.pk}/change/").status_code == 200
    client.post("/admin/wsd/run/", {"action": "cancel", "_selected_action": run.pk})
    assert "cancelled" in client.get("/admin/wsd/run/").text


def test_a_group_becomes_a_sense_without_replacing_a_decision(players, run_jobs, client):
    run = start(players, "induce")
    run_jobs()
    client.force_login(players.curator)
    address = f"/wsd/runs/{run.pk}/lemmas/{players.lemma.pk}/"
    groups = client.get(address).context["groups"]
    keys = [{use["suggestion"].key for use in group["uses"]} for group in groups]
    assert set(players.keys[:3]) in keys
    form = {"inventory": players.inventory.pk, "key": players.keys[:1], "gloss": "brenkati"}
    client.post(address, form)
    page = client.post(
        address, form | {"key": players.keys[:3], "gloss": "=muzicirati"}, follow=True
    )
    assert "2 of 3" in page.text
    assert Sense.objects.get(gloss="=muzicirati").author == players.curator
    glosses = [AcceptedSense.objects.get(key=key).sense.gloss for key in players.keys[:3]]
    assert glosses == ["brenkati", "=muzicirati", "=muzicirati"]
    assert SenseAssignment.objects.count() == 3


def test_disambiguate_writes_the_inventory_s_ids_and_reports_the_rest(players, load, tmp_path):
    Sense.objects.filter(pk=players.sport.pk).update(source_id="igrati|2")
    text = conllu(
        f"Rad/rad/Rgp/2/advmod {plays('hokej').replace('/1/', '/2/')}", "Sneži/snežiti/Vmpr3s"
    )
    load(text.replace("= s1", "= =1+1"), "new")
    file, errors = tmp_path / "senses.tsv", StringIO()
    call_command("disambiguate", corpus="new", inventory="slovar", output=file, stderr=errors)
    header, row = (line.split("\t") for line in file.read_text("utf-8").splitlines())
    assert header == ["sent_id", "token", "lemma", "sense", "confidence"]
    assert row[:4] == ["'=1+1", "2", "igrati", "igrati|2"]
    assert 0.5 < float(row[4]) < 1
    assert "The inventory has no senses for it. snežiti" in errors.getvalue()


def test_a_corpus_s_labels_on_nouns_train_the_model(players, load, write):

    rows = [
        "lemma\tupos\tsense_id\tdefinition",
        "igrati\tVERB\tv|1\tnastopati",
        "vloga\tNOUN\tn|1\tlik",
        "vloga\tNOUN\tn|2\tprošnja",
    ]
    import_senses(read_inventory(write("inventory.tsv", "\n".join(rows))), "labels")
    load(conllu("Igra/igrati/Vmpr3s/0/root/WSD=v~1 vlogo/vloga/Ncfsa/1/obj/WSD=n~1"), "labelled")
    [word] = training.training_words()
    [(use, sense)] = word.labelled
    assert (word.lemma, use.position, Sense.objects.get(pk=sense).gloss) == ("vloga", 1, "lik")


def test_evaluation_by_command_and_by_job(players, run_jobs, client):
    with pytest.raises(UserError, match="no accepted senses"):
        call_command("evaluate_wsd", corpus="test")
    players.decide(
        kitara=players.music, klavir=players.music, violina=players.music, hokej=players.sport
    )
    data, table = StringIO(), StringIO()
    call_command("evaluate_wsd", corpus="test", json=True, stdout=data)
    report = json.loads(data.getvalue())
    assert report["methods"]["first_sense"]["accuracy"]["value"] == 0.75
    call_command("evaluate_wsd", corpus="test", stdout=table)
    assert "first sense 0.750 (0.75–0.75) 0.500" in " ".join(table.getvalue().split())

    client.force_login(players.curator)
    client.post("/wsd/evaluations/", {"corpus": players.corpus.pk})
    run_jobs()
    assert Evaluation.objects.first().report == report
    page = client.get(Job.objects.get().result["url"], headers={"Accept-Language": "sl"}).text
    assert 'cx="73.0%"' in page  # an accuracy of 0.75, with a point whatever the language


def test_a_curator_in_a_blind_campaign_sees_no_suggestion_for_it(players, run_jobs, client):
    run = start(players)
    run_jobs()
    campaign = Campaign(name="slepa", inventory=players.inventory, per_item=1)
    campaigns.start(players.curator, campaign, [players.curator], [players.lemma], 5)
    client.force_login(players.curator)
    address = run.get_absolute_url()
    assert client.get(f"{address}suggestions.tsv").getvalue().count(b"igrati\t") == 3
    groups = client.get(f"{address}lemmas/{players.lemma.pk}/").context["groups"]
    assert sum(group["size"] for group in groups) == 3
    assert "not shown or downloaded here: 5." in client.get(address).text


def test_a_group_leaves_alone_what_someone_else_decided(players):
    players.decide(kitara=players.music)
    _, count = services.make_sense(
        players.curator, players.inventory, players.lemma, "novo", players.keys[:2]
    )
    assert (count, AcceptedSense.objects.get(key=players.keys[0]).sense) == (1, players.music)
