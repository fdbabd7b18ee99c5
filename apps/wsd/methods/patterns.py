"""A use's pattern and the semantic types of its fillers, and how they fit a stated pattern."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from apps.corpora.tags import read_tag
from apps.lexicon.grammar import extraction
from apps.lexicon.grammar.animacy import animacy_of
from apps.lexicon.grammar.arguments import SUBJECT
from apps.lexicon.grammar.clauses import Clauses
from apps.lexicon.grammar.verb_classes import UNLEARNT
from apps.senses.formats.patterns import OBLIGATORY, PatternRecord, SlotRecord
from apps.wsd.methods.base import Sense, Types, Use

Reading = extraction.Use | None  # the lexicon's, which a noun or an untagged example lacks

# What a stated pattern adds to its sense's score. No open data has such patterns to learn it from.
FILLED_SLOT, EMPTY_SLOT, STRAY_COMPLEMENT = 0.5, -1.0, -0.8
TYPICAL_FILLER, OF_THE_TYPE, OF_ANOTHER_TYPE = 1.5, 1.0, -0.3


def reading_of(use: Use, *, is_verb: bool) -> Reading:
    """`is_verb` is of the word that it is a use of, as a participle is one of two."""
    sentence, position = use
    if not read_tag(sentence.tags[position]).can_be_predicate:
        return None
    lemma = sentence.lemmas[position], "V" if is_verb else "A"
    return extraction.use_at(sentence, position, lemma, UNLEARNT)


def slot_features(reading: Reading, types: Types) -> dict[str, float]:
    """Its headword and its slots by basic form, so that a passive or a negation changes nothing."""
    if not reading:
        return {}
    features = dict.fromkeys(reading.slots.split(), 1.0)
    features[f"pattern {reading.clitic} {reading.slots}"] = features[f"with {reading.clitic}"] = 1
    features[f"actor {reading.actor}"] = 0.5
    for argument in reading.arguments:
        if argument.slot:
            for code, share in types(argument.filler).items():
                features[f"{argument.slot} {code}"] = 0.7 * share
    return features


def type_features(
    use: Use, clauses: Clauses, fillers: Mapping[int, float], types: Types
) -> dict[str, float]:
    """What kinds of things it is joined to in the tree, which words of any class are."""
    features: dict[str, float] = defaultdict(float)
    for position, weight in fillers.items():
        lemma, tag = use.sentence.lemmas[position], clauses.tags[position]
        if tag.is_noun:
            is_child = clauses.heads[position] == use.position
            relation = clauses.relations[position] if is_child else "head"
            features[f"{relation} is {animacy_of(lemma, tag.code)}"] += weight / 2
            for code, share in types(lemma).items():
                features[f"{relation} {code}"] += weight * share
                features[code] += weight * share / 2
    return features


def stated_scores(senses: Sequence[Sense], reading: Reading, types: Types) -> list[float]:
    """By each sense's best pattern. Without patterns or without roles, nothing is said."""
    if not reading or not reading.arguments:
        return [0.0] * len(senses)
    return [
        max((_score(pattern, reading, types) for pattern in sense.patterns), default=0.0)
        for sense in senses
    ]


def _score(pattern: PatternRecord, reading: extraction.Use, types: Types) -> float:
    stray = {slot for slot in reading.slots.split() if ":" not in slot}  # no circumstances
    score = 0.0
    for slot in pattern.slots:
        is_subject = "1" in slot.forms and slot.role != "RESLT"
        argument = next((one for one in reading.arguments if _fills(one, slot, is_subject)), None)
        if argument:
            score += _filler_score(argument.filler, slot, types)
        # A passive's object is among the slots even where no word fills it.
        forms = stray.intersection(slot.forms) | ({argument.slot} if argument else set())
        stray -= forms
        if is_subject or SUBJECT in forms:  # which any sense has, and Slovene drops
            continue
        if forms:
            score += FILLED_SLOT
        elif slot.status == OBLIGATORY:
            score += EMPTY_SLOT
    return score + STRAY_COMPLEMENT * len(stray)


def _fills(argument: extraction.Dependent, slot: SlotRecord, is_subject: bool) -> bool:
    """A slot is known by its forms, as roles waver."""
    if not slot.forms:
        return argument.role == slot.role
    if argument.slot == SUBJECT:
        return is_subject
    return bool(argument.slot) and not is_subject and argument.basic_form in slot.forms


def _filler_score(filler: str, slot: SlotRecord, types: Types) -> float:
    if filler in slot.fillers:
        return TYPICAL_FILLER
    if not slot.types or not (shares := types(filler)):
        return 0.0
    share = sum(shares.get(code, 0) for code in slot.types)
    return share * OF_THE_TYPE + (1 - share) * OF_ANOTHER_TYPE
