from dataclasses import replace

import pytest

from apps.entries import services
from apps.entries.records import EditedSense, EntryContent, Example
from apps.lexicon.grammar.wording import Headword
from apps.senses.formats.patterns import PatternRecord, SlotRecord
from apps.wsd import lessons, live, words
from apps.wsd.methods.auto import auto
from apps.wsd.methods.base import Resources, Sense, Word
from tests.wsd.samples import PLAYED, plays, use


def takes(form, **more):
    return (PatternRecord((SlotRecord("ACT", ("1",)), SlotRecord("PAT", (form,), **more))),)


def with_object(text):
    found = use(text)
    found.sentence.links.append((0, len(found.sentence.forms) - 1, "PAT"))
    return found


@pytest.mark.parametrize(
    "stated",
    [
        (takes("na+4"), takes("4")),
        (takes("na+4", status="obligatory"), ()),
        (takes("4", fillers=("boben",)), takes("4", fillers=("šah",))),
        (takes("4", types=("thing",)), takes("4", types=("event",))),
    ],
)
def test_a_stated_pattern_tells_senses_apart_by_form_filler_or_type(stated):
    senses = [Sense(name, "", patterns=own) for name, own in zip("ab", stated, strict=True)]
    resources = Resources(types=lambda lemma: {"event": 1.0} if lemma == "šah" else {})
    found = auto(Word("igrati", "V", senses), [], resources)(
        [with_object(plays("šah")), use(plays("šah"))]
    )
    assert [answer.label for answer in found] == ["b", "a"]  # no roles, so no evidence


def test_suggestions_follow_a_draft_s_examples(players):
    def suggested():
        live.current(players.lemma, players.inventory, players.keys)
        live.answer_requests()
        found = live.current(players.lemma, players.inventory, players.keys).suggestions
        return found[players.keys[PLAYED.index("xyzzy")]].sense

    assert suggested() == players.music
    sense = EditedSense(examples=(Example("igrati xyzzy"),), linked_senses=(players.sport.pk,))
    content = EntryContent("igrati", "V", senses=(sense,))
    entry = services.begin(players.ana, Headword("igrati", "", "V"), content)
    assert suggested() == players.sport
    quoted = replace(sense, examples=(Example("Igra xyzzy", use=players.keys[-1]),))
    services.save(players.ana, entry, content.with_part(quoted), entry.revision)
    word = Word("igrati", "V", words.senses_of(players.lemma, players.inventory))
    word = lessons.taught(word, players.lemma, players.inventory)
    assert [label for _, label in word.labelled] == [str(players.sport.pk)]
    assert not word.senses[1].examples
    both = replace(sense, linked_senses=(players.music.pk, players.sport.pk))
    services.save(players.ana, entry, content.with_part(both), entry.revision)
    assert suggested() == players.music
