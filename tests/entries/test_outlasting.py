"""An entry, a curator's pattern and a batch, through all that happens to their sources."""

import pytest

from apps.annotation import batches, merges
from apps.annotation.models import AcceptedSense
from apps.entries import working_senses
from apps.entries.queries.evidence import Evidence
from apps.senses.formats.notation import read_patterns
from apps.senses.models import Sense
from apps.senses.pattern_services import save_pattern
from apps.senses.services import set_public
from tests.entries.conftest import MUSIC, SENTENCES, SPORT, latest, plays
from tests.samples import conllu

pytestmark = pytest.mark.one_database
(PATTERN,) = read_patterns("ACT:1 PAT(obligatory):4[thing]{hokej} passive=se")


def test_work_outlasts_an_edition_a_merge_and_a_new_corpus(writers, load, load_senses):
    music, sport = Sense.objects.order_by("order")
    entry = writers.begin()
    writers.publish(entry)
    save_pattern(writers.curator, sport, PATTERN, 0)
    batch = batches.give(writers.ana, sport, [], dict.fromkeys(writers.keys[:2], 1)).batch

    def state():
        evidence = Evidence(latest(entry), writers.ana)
        return (
            [len(evidence.uses_of(sense)) for sense in latest(entry).senses],
            [Sense.objects.get(pk=sense.pk).pattern_records for sense in (music, sport)],
            writers.visitor.get("/exports/entries/csv/").getvalue(),
        )

    before = state()
    assert before[:2] == ([4, 5], [[], [PATTERN]])
    load_senses(f"igráti;1;{SPORT}", "igráti;2;nastopati", f"igráti;3;{MUSIC}", public=True)
    assert state() == before
    merge = merges.merge(writers.curator, sport, music)
    assert music.pattern_records == [PATTERN]
    merges.undo(writers.curator, merge)
    assert state() == before
    load(conllu(plays("šah"), *SENTENCES), replace=True)
    assert state() == before
    assert batches.undo(writers.ana, batch) == 2
    assert AcceptedSense.objects.filter(sense=music).count() == 6


def test_a_drafts_senses_stay_withheld_when_a_curator_changes_them(writers, member):
    inventory = working_senses.offer(writers.ana, writers.begin())
    set_public(member("skrbnik", "administrator"), inventory, public=True)
    first, second = Sense.objects.filter(entry__inventory=inventory)
    merges.undo(writers.curator, merges.merge(writers.curator, first, second))
    senses = writers.visitor.get("/api/v1/senses/", {"inventory": inventory.slug})
    assert senses.json()["results"] == []
