"""The draft that the site makes, for a lexicographer to correct."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from apps.accounts.models import User
from apps.common.errors import UserError, gettext_noop
from apps.corpora.tagset import ASPECTS
from apps.entries import fitting
from apps.entries.checking import MOST_PARTS, TEXT_LENGTH
from apps.entries.fitting import Use
from apps.entries.queries.bases import Basis, bases
from apps.entries.queries.evidence import Evidence
from apps.entries.queries.examples import new_lines
from apps.entries.queries.partners import named_as_partner
from apps.entries.queries.printed_uses import printed_uses
from apps.entries.records import LIGHT_VERB, PHRASE, EditedSense, EntryContent, Example, Phrase
from apps.entries.services import Invalid
from apps.entries.suggesting import (
    FEW_USES,
    checked_pattern,
    pattern_from,
    patterns_from,
    with_fillers,
)
from apps.lexicon.grammar import phrases
from apps.lexicon.grammar.patterns import LACKING_SLOT
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.models import LemmaCount
from apps.lexicon.queries.phrases import Phrase as PhraseCandidate
from apps.senses.formats.patterns import OPTIONAL, PatternRecord, SlotRecord
from apps.senses.models import Sense

MOST_PHRASES = 100
CORPUS_EXAMPLES = 2  # or one for each pattern, if that is more
PRINTED_EXAMPLES = 3
READ_FOR_EXAMPLES = 200  # of a sense's best sentences


def empty(headword: Headword, member: User) -> Evidence:
    return Evidence(EntryContent(str(headword), headword.part_of_speech), member)


def draft(headword: Headword, member: User, basis_name: str = "") -> EntryContent:
    """From the named basis, or else from the best."""
    evidence = empty(headword, member)
    offered = bases(evidence)
    basis = next((one for one in offered if basis_name in ("", one.name)), None)
    if not basis:
        cause = gettext_noop("“%(value)s” is not one of: %(choices)s.")
        names = ", ".join(one.name for one in offered)
        raise Invalid(UserError(cause, {"value": basis_name[:80], "choices": names}))
    content = replace(
        evidence.content,
        aspect=_aspect(evidence),
        partners=_partners(evidence),
        senses=_bare_senses(basis),
        phrases=tuple(map(_printed_phrase, filter(_is_phrase, basis.senses)))[:MOST_PHRASES],
    )
    evidence = Evidence(content, member)
    fixed = [_with_examples(phrase, evidence) for phrase in content.phrases]
    return replace(content, senses=_filled_senses(evidence), phrases=tuple(fixed))


def _aspect(evidence: Evidence) -> str:
    counts = LemmaCount.objects.filter(
        lemma_id=evidence.lemma.pk or 0, version__in=evidence.scope.versions
    )
    commonest = counts.exclude(aspect="").order_by("-uses").first()
    return ASPECTS.get(commonest.aspect, "") if commonest else ""


def _partners(evidence: Evidence) -> tuple[str, ...]:
    entries = {sense.entry for sense in evidence.inventory_senses.values()}
    printed = [p for one in entries if one.clitic == evidence.headword.clitic for p in one.partners]
    return tuple(sorted({*printed, *named_as_partner(evidence.headword)}))


def _is_phrase(sense: Sense) -> bool:
    """A dictionary may list “igrati vlogo” as a headword."""
    entry = sense.entry
    return entry.record.spelling != f"{entry.word} {entry.clitic}".strip()


def _bare_senses(basis: Basis) -> tuple[EditedSense, ...]:
    senses = [_printed_sense(sense) for sense in basis.senses if not _is_phrase(sense)]
    senses += [EditedSense(linked_groups=(group,)) for group in basis.groups]
    return tuple(senses[: MOST_PARTS - MOST_PHRASES]) or (EditedSense(),)


def _printed_sense(sense: Sense) -> EditedSense:
    patterns = map(checked_pattern, sense.pattern_records)
    return EditedSense(
        labels=sense.labels[:TEXT_LENGTH],
        gloss=sense.gloss[:TEXT_LENGTH],
        examples=_printed_examples(sense),
        patterns=tuple(patterns),
        subsense=sense.parent_id is not None,
        linked_senses=(sense.pk,),
    )


def _printed_phrase(sense: Sense) -> Phrase:
    return Phrase(
        labels=sense.labels[:TEXT_LENGTH],
        gloss=sense.gloss[:TEXT_LENGTH],
        examples=_printed_examples(sense),
        text=sense.entry.record.spelling,
    )


def _printed_examples(sense: Sense) -> tuple[Example, ...]:
    texts = sense.example_list[:PRINTED_EXAMPLES]
    return tuple(Example(text[:TEXT_LENGTH], sense.entry.inventory.name) for text in texts)


def _filled_senses(evidence: Evidence) -> tuple[EditedSense, ...]:
    """What is known of each sense gives its patterns, and these then find it more uses."""
    known = _known_uses(evidence)
    bare = [_with_patterns(sense, evidence, known[sense.id]) for sense in evidence.content.senses]
    seeded = [_with_fillers(sense, known[sense.id].every) for sense in bare]
    finding = Evidence(replace(evidence.content, senses=tuple(seeded)), evidence.member)
    senses = []
    for sense in bare:
        uses = known[sense.id]
        likely = finding.likely_uses_of(sense) if uses.every and len(bare) > 1 else []
        filled = _with_fillers(sense, uses.every, likely)
        examples = _examples(evidence, uses.free or uses.own or likely, filled.patterns)
        senses.append(replace(filled, examples=(*examples, *sense.examples)))
    return tuple(senses)


class Known(NamedTuple):
    """The uses that surely have a sense."""

    own: list[Use]  # in the corpus
    free: list[Use]  # those of them that show a pattern
    printed: list[Use]  # in the dictionary's examples, if the corpus has few

    @property
    def every(self) -> list[Use]:
        return [*self.printed, *self.free]


def _known_uses(evidence: Evidence) -> dict[str, Known]:
    """A word's only sense has all its uses."""
    senses = evidence.content.senses
    own = {one.id: evidence.uses_of(one) if len(senses) > 1 else evidence.sample for one in senses}
    thin = {
        sense.id: evidence.inventory_senses[pk]
        for sense in senses
        for pk in sense.linked_senses
        if len(evidence.free(own[sense.id])) < FEW_USES
    }
    printed = printed_uses(evidence, thin)
    return {
        sense_id: Known(uses, evidence.free(uses), evidence.free(printed.get(sense_id, [])))
        for sense_id, uses in own.items()
    }


def _with_patterns(sense: EditedSense, evidence: Evidence, known: Known) -> EditedSense:
    if sense.patterns:
        return replace(sense, patterns=tuple(with_roles(one, evidence) for one in sense.patterns))
    least = 1 if known.printed else 2  # a dictionary chose each of its examples
    patterns = patterns_from(evidence.headword, known.every, evidence.framed, least)
    return replace(sense, patterns=patterns or usual_pattern(evidence))


def _with_fillers(
    sense: EditedSense, sure: Sequence[Use], likely: Sequence[Use] = ()
) -> EditedSense:
    return replace(sense, patterns=tuple(with_fillers(one, sure, likely) for one in sense.patterns))


def usual_pattern(evidence: Evidence) -> tuple[PatternRecord, ...]:
    """For a sense with no uses: the outline of the word's commonest, which claims little."""
    uses = evidence.free(evidence.framed)
    patterns = [with_fillers(one, uses) for one in patterns_from(evidence.headword, uses, uses)[:1]]
    return tuple(PatternRecord(tuple(map(_outline, pattern.slots))) for pattern in patterns)


def _outline(slot: SlotRecord) -> SlotRecord:
    status = OPTIONAL if slot.status == OPTIONAL else ""
    return SlotRecord(slot.role, slot.forms[:1], status, slot.types)


def with_corpus_pattern(evidence: Evidence, sense: EditedSense, name: str) -> EditedSense | None:
    """With one of those that the entry lacks, and with examples if it is the sense's first."""
    missing = next((one for one in evidence.missing if one.pattern.name == name), None)
    if not missing:
        return None
    pattern = pattern_from(missing.pattern, evidence.framed, evidence.framed)
    pattern = with_fillers(pattern, missing.uses)
    examples = () if sense.patterns else _examples(evidence, missing.uses, [pattern])
    return replace(
        sense, patterns=(*sense.patterns, pattern), examples=(*sense.examples, *examples)
    )


def with_roles(pattern: PatternRecord, evidence: Evidence) -> PatternRecord:
    """A slot that has only forms gets the role that they mostly have with this word."""
    slots = [
        replace(slot, role=slot.role or _usual_role(evidence, pattern, place))
        for place, slot in enumerate(pattern.slots)
    ]
    return replace(pattern, slots=tuple(slots))


def _usual_role(evidence: Evidence, pattern: PatternRecord, place: int) -> str:
    if fitting.is_subject(pattern, place):
        return "ACT"
    arguments = (argument for use in evidence.framed for argument in use.arguments)
    alike = [one for one in arguments if one.basic_form in pattern.slots[place].forms]
    roles = Counter(one.role for one in [one for one in alike if one.slot] or alike)
    return max(roles, key=roles.__getitem__, default="")


def phrase(evidence: Evidence, candidate: PhraseCandidate) -> Phrase:
    kind = LIGHT_VERB if candidate.kind == phrases.LIGHT_VERB else PHRASE
    return _with_examples(Phrase(text=candidate.wording, kind=kind), evidence)


def _with_examples(phrase: Phrase, evidence: Evidence) -> Phrase:
    examples = _examples(evidence, evidence.uses_of_phrase(phrase), ())
    return replace(phrase, examples=(*examples, *phrase.examples))


def _examples(
    evidence: Evidence, uses: Sequence[Use], patterns: Sequence[PatternRecord]
) -> tuple[Example, ...]:
    """The best that fills each pattern, then the best of the rest. Readers can see public ones."""
    corpora = evidence.scope.by_version

    def cost(use: Use, empty_slots: int = 0) -> tuple[bool, int, int]:
        return not corpora[use.version].public, use.penalty + LACKING_SLOT * empty_slots, use.id

    ranked = sorted(uses, key=cost)
    lines = new_lines(evidence.scope, ranked, evidence.content, READ_FOR_EXAMPLES)
    keys = {line.key for line in lines}
    ranked = [use for use in ranked if use.key in keys]
    chosen: list[Use] = []
    for pattern in patterns:
        fits = {use: fitting.fit(use, pattern) for use in ranked if use not in chosen}
        if whole := [use for use, fit in fits.items() if fit.is_whole]:
            chosen.append(min(whole, key=lambda use: cost(use, -fits[use].empty_slots)))
    chosen += [use for use in ranked if use not in chosen][: max(CORPUS_EXAMPLES - len(chosen), 0)]
    return tuple(Example("", use=use.key) for use in chosen)
