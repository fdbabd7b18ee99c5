"""Patterns are checked, read as people type them, and written without loss."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.common.errors import UserError
from apps.lexicon.grammar.known_forms import KNOWN_FORMS
from apps.senses.formats.notation import read_patterns, write_patterns
from apps.senses.formats.patterns import STATUSES, PatternRecord, SlotRecord
from apps.senses.formats.typed_forms import read_forms


@pytest.mark.parametrize(
    ("typed", "headword", "written"),
    [
        ("ACT:1 PAT:4,da", "", "ACT:1 PAT:4,da"),
        ("act: 1, pat: 4, da", "", "ACT:1 PAT:4,da"),
        (
            "ACT(1;obl) PAT(4,da;opt) LOC(typ)",
            "",
            "ACT(obligatory):1 PAT(optional):4,da LOC(typical)",
        ),
        ('ACT:0/1 PAT:"s+6"', "", "ACT:1 PAT:z+6"),
        ("PAT:4 PAT:4 ACT", "", "PAT:4 PAT:4 ACT"),
        ("kdo komu kaj", "", "?:1[person] ?:3[person] ?:4[thing]"),
        ("KDO, KOMU, KAJ", "", "?:1[person] ?:3[person] ?:4[thing]"),
        ("na+4", "", "?:na+4"),
        ("s + 6; h+3 | v/na+4\nna + tož.", "", "?:z+6; ?:k+3; ?:v+4,na+4; ?:na+4"),
        ("1. 4, da\n2. 3 4", "", "?:4,da; ?:3 ?:4"),
        ("koga/kaj, na koga/kaj", "", "?:4,na+4[person, thing]"),
        ("koga/česa", "", "?:2[person, thing]"),
        ("s kom ali čim o čem", "", "?:z+6[person, thing] ?:o+5[thing]"),
        (
            "kdo pomaga komu (pri čem)",
            "pomagati",
            "?:1[person] ?:3[person] ?(optional):pri+5[thing]",
        ),
        ("kdo se boji koga", "báti se", "?:1[person] ?:2[person]"),
        ("koga skrbi kaj", "skrbeti", "?:4[person] ?:1[thing]"),
        ("dati kaj komu", "dati", "?:4[thing] ?:3[person]"),
        ("kdo da komu kaj", "dati", "?:1[person] ?:3[person] ?:4[thing]"),
        ("kdo meni, da …", "meniti", "?:1[person] ?:da"),
        ("kdo gre od kod kam", "iti", "?:1[person] SOURCE GOAL"),
        ("kdo živi v čem/kje", "živeti", "?:1[person] LOC:v+5[thing]"),
        ("kdo kaj, na kaj", "", "?:1[person] ?:4,na+4[thing]"),
        ("kdo prosi koga, da …", "prositi", "?:1[person] ?:4[person] ?:da"),
        ("+ nedoločnik; da-stavek", "", "?:inf; ?:da"),
        ("REC:3 PAT:inf control=rec passive=se", "", "REC:3 PAT:inf control=REC passive=se"),
        (" – ", "", ""),
    ],
)
def test_a_pattern_is_read_as_it_is_typed(typed, headword, written):
    assert write_patterns(read_patterns(typed, headword)) == written


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("PAT:z+9", r"“z\+9” is not a form. With this preposition there is: z\+2, z\+6"),
        ("banana", "“banana” is not a form"),
        ("ACT:1 PAT:4,banana", "“banana” is not a form"),
        ("pri kaj", r"“pri\+4” is not a form"),
        ("ACT:1 (PAT:4", "“.PAT:4” is not understood"),
        ("ACT:1 control=REC", "names “REC”, but no slot has it"),
        ("ACT:1 reciprocity=ACT", "needs two roles"),
        ("ACT:1 passive=yes", "“yes” is not one of: biti, se"),
    ],
)
def test_what_is_no_pattern_is_refused(typed, message):
    with pytest.raises(UserError, match=message):
        read_patterns(typed, "bati se")


def test_the_forms_of_one_slot_are_checked():
    assert read_forms("4, S+6 / o kom/čem  da") == ("4", "z+6", "o+5", "da")
    with pytest.raises(UserError, match="banana"):
        read_forms("4, banana")
    with pytest.raises(UserError, match="banana"):
        read_patterns('PAT:"banana"')[0].check()


TEXTS = st.text(' ač"\\,;|{}[]():=\n', min_size=1, max_size=5)
SLOTS = st.builds(
    SlotRecord,
    st.sampled_from(["", "ACT", "LOC", "arg-0"]),
    st.lists(st.sampled_from(KNOWN_FORMS) | TEXTS.map("x{}".format), max_size=3, unique=True).map(
        tuple
    ),
    st.sampled_from(["", *STATUSES]),
    st.lists(st.sampled_from(["person", "event"]), max_size=2, unique=True).map(tuple),
    st.lists(TEXTS, max_size=2).map(tuple),
).filter(lambda slot: slot.role or slot.forms)


@given(st.lists(st.lists(SLOTS, max_size=4), max_size=3), st.sampled_from(["", "dati", "lagati"]))
def test_what_is_written_is_read_back(slots, headword):
    patterns = [PatternRecord(tuple(own)) for own in slots]
    noted = (SlotRecord("ACT", ("1",)), SlotRecord("PAT"))
    patterns.append(PatternRecord(noted, "ACT", ("ACT", "PAT"), ("biti", "se")))
    assert read_patterns(write_patterns(patterns), headword) == patterns
