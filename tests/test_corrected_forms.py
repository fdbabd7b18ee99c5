from datetime import timedelta

import pytest
from django.utils import timezone

from apps.annotation import corrections, reverting
from apps.annotation.models import Correction
from apps.common.errors import UserError
from apps.imports.upgrading import reread_outdated_corpora
from apps.lexicon import rereading
from apps.lexicon.models import Occurrence
from apps.lexicon.queries.patterns import plain_patterns_of
from apps.lexicon.queries.scope import Scope
from tests.samples import conllu

# The genitive of negation, tagged as a dative.
MISTAGGED = "Ne/ne/Q/2/advmod vidi/videti/Vmpr3s/0/root hiše/hiša/Ncfsd/2/obj/2:PAT"
# An object that was tagged and parsed as the subject.
MISPARSED = "Vidi/videti/Vmpr3s/0/root vlak/vlak/Ncmsn/1/nsubj/1:PAT"


@pytest.fixture
def curator(member):
    return member("kuratorka", "curator")


def the_use():
    return Occurrence.objects.published().get()


def state():
    use = the_use()
    (argument,), (pattern,) = use.arguments, plain_patterns_of(Scope(), use.lemma, "")
    return argument.form, argument.basic_form, pattern.name


def test_a_corrected_form_is_followed_kept_and_reverted(load, curator, client, monkeypatch):
    load(conllu(MISTAGGED))
    assert state() == ("3", "3", "3")
    client.force_login(curator)
    address = f"/uses/{the_use().key}/correct/"
    client.post(address, {"lemma": "videti", "revision": 0, "role-2": "PAT", "form-2": "2"})
    assert state() == ("2", "4", "4")
    assert "PAT:3(2)" in client.get("/history/").text
    assert client.get(address).context["words"][2].read_form == "3"

    monkeypatch.setattr(rereading, "GRAMMAR", -1)
    reread_outdated_corpora()
    assert state() == ("2", "4", "4")

    load(conllu(f"{MISTAGGED} več/več/Rgc/2/advmod"), replace=True)
    assert state() == ("2", "4", "4")

    reverting.revert(curator, curator, timezone.now() - timedelta(hours=1))
    assert state() == ("3", "3", "3")
    assert not Correction.objects.standing().exists()


def test_a_corrected_form_outvotes_the_tree(load, curator):
    load(conllu(MISPARSED))
    assert state() == ("1", "1", "0")
    corrections.correct(curator, the_use().key, "videti", [[1, "PAT", "4"]], 0)
    assert (*state(), the_use().subject) == ("4", "4", "4", "implied")
    assert the_use().sentence.plain.tree.relations[1] == "nsubj"


@pytest.mark.parametrize("form", ["z+9", "banana", "4\t5"])
def test_an_unknown_form_is_refused(load, curator, form):
    load(conllu(MISPARSED))
    with pytest.raises(UserError, match="Word 2"):
        corrections.correct(curator, the_use().key, "videti", [[1, "PAT", form]], 0)
    assert not Correction.objects.exists()
