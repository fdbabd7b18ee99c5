"""Which labels the methods learn from and are scored on."""

from io import StringIO

import pytest
from django.core.management import call_command

from apps.annotation.decisions import Decision, decide
from apps.common.errors import UserError
from apps.jobs.progress import ignore_progress
from apps.lexicon.models import Occurrence
from apps.wsd import live, services, training
from apps.wsd.models import Evaluation, Run, Suggestion
from tests.pages import texts
from tests.samples import conllu
from tests.wsd.samples import plays


def take(players, keys):
    wanted = [Decision(key, str(players.music.pk), suggestion="taken") for key in keys]
    decide(players.ana, players.inventory, wanted)


def test_a_taken_suggestion_neither_trains_nor_scores(players, client):
    take(players, players.keys[4:7])
    assert training.training_words() == []
    with pytest.raises(UserError, match=r"only accepted suggestions \(3\)"):
        training.evaluate(players.corpus, None, ignore_progress)
    players.decide(kitara=players.music, nogomet=players.sport)
    assert [len(word.labelled) for word in training.training_words()] == [2]
    table = StringIO()
    call_command("evaluate_wsd", corpus="test", stdout=table)
    assert "Accuracy: 2 uses" in table.getvalue()
    assert "Accepted suggestions left out: 3." in table.getvalue()
    client.force_login(players.ana)
    page = client.get(Evaluation.objects.get().get_absolute_url())
    assert "accepted suggestions left out 3" in texts(page, "//dl/div")


@pytest.fixture
def demo(players, load):
    """A demo with two uses, of which the first is labelled against what the glosses say."""
    corpus = load(
        conllu(plays("xyzzy"), plays("xyzzy", "spet/spet/Rgp/1/advmod")), "demo", labels="model"
    )
    uses = Occurrence.objects.published([corpus]).order_by("id")
    corpus.keys = list(uses.values_list("key", flat=True))
    decide(players.ana, players.inventory, [Decision(corpus.keys[0], str(players.sport.pk))])
    return corpus


def test_the_demo_teaches_only_those_who_practise_on_it(players, demo):
    assert training.training_words() == []
    keys = [players.keys[-1], demo.keys[1]]
    live.current(players.lemma, players.inventory, keys)
    live.answer_requests()
    found, pending = live.current(players.lemma, players.inventory, keys)
    assert ([found[key].sense for key in keys], pending) == ([players.music, players.sport], False)


def test_a_run_covers_the_demo_only_if_it_is_chosen(players, demo, run_jobs, client):
    everything, chosen = (
        services.start(players.curator, Run(method="induce", corpus=corpus, lemma=players.lemma))
        for corpus in (None, demo)
    )
    run_jobs()
    for run, keys in ((everything, players.keys), (chosen, demo.keys)):
        assert {row.key for row in Suggestion.objects.filter(run=run)} == set(keys)
    client.force_login(players.curator)
    page = client.get(f"{chosen.get_absolute_url()}lemmas/{players.lemma.pk}/")
    assert sum(len(group["uses"]) for group in page.context["groups"]) == 2


def test_the_demo_s_sentences_open_wherever_they_are_worked_on(players, demo, client):
    decide(players.curator, players.inventory, [Decision(demo.keys[0], str(players.music.pk))])
    client.force_login(players.curator)
    page = client.get(f"/editor/{players.lemma.pk}/?corpus=demo&show=all")
    assert [row.key for row in page.context["rows"]] == demo.keys
    assert [row.key for row in client.get("/adjudication/").context["rows"]] == demo.keys[:1]
    assert client.get(f"/uses/{demo.keys[0]}/correct/").status_code == 200
