"""The uses in a dictionary's own examples, which show a sense's patterns before anyone annotates."""

from collections import Counter
from collections.abc import Mapping

from apps.common.errors import MissingModel
from apps.corpora.parsing import has_parser
from apps.entries.fitting import Use
from apps.entries.queries.evidence import Evidence
from apps.lexicon import typed_text
from apps.lexicon.grammar import extraction
from apps.lexicon.grammar.complements import Governed, complements
from apps.lexicon.queries.patterns import government
from apps.lexicon.tallies import StoredArgument
from apps.senses.models import Sense

EXAMPLES = 10  # of a sense
LONGEST = 300  # characters


def printed_uses(evidence: Evidence, senses: Mapping[str, Sense]) -> dict[str, list[Use]]:
    """Under the keys of `senses`. There are none on a site that cannot analyse text yet."""
    examples = [
        (sense_id, text)
        for sense_id, sense in senses.items()
        for text in sense.example_list[:EXAMPLES]
        if len(text) <= LONGEST
    ]
    if not (examples and has_parser()):
        return {}
    try:
        analysed = typed_text.uses_in([_as_sentence(text) for _, text in examples], evidence.scope)
    except MissingModel:
        return {}
    word = evidence.headword.lemma, evidence.headword.part_of_speech
    found = [
        (sense_id, use)
        for (sense_id, _), uses in zip(examples, analysed, strict=True)
        for use in uses
        if use.lemma == word
    ]
    governed = _governed(evidence, Counter(use.slots for _, use in found))
    by_sense: dict[str, list[Use]] = {}
    for sense_id, use in found:
        by_sense.setdefault(sense_id, []).append(_unsaved(use, governed))
    return by_sense


def _governed(evidence: Evidence, uses_by_slots: Counter[str]) -> Governed:
    """With no corpus to tell a circumstance from a complement, the author is left to strike it."""
    printed = complements(uses_by_slots, sure=uses_by_slots)
    if evidence.framed:
        return {**printed, **government(*evidence.word).governed}
    slots = [slot for slots in uses_by_slots for slot in slots.split() if "+" in slot]
    return {**{slot: slot.rpartition(":")[2] for slot in slots}, **printed}


def _as_sentence(example: str) -> str:
    """The parser learnt from sentences, and a dictionary prints “skrbeti za otroke”."""
    stop = "" if example.endswith((".", "!", "?")) else "."
    return f"{example[:1].upper()}{example[1:]}{stop}"


def _unsaved(use: extraction.Use, governed: Governed) -> Use:
    arguments = [
        StoredArgument(one.role, one.form, one.basic_form, one.filler, one.slot, one.animacy)
        for one in use.arguments
    ]
    return Use(
        id=0,
        key=0,
        version=0,
        penalty=use.penalty,
        slots=use.slots,
        actor=use.actor,
        passive="",
        arguments=tuple(arguments),
        governed=governed,
    )
