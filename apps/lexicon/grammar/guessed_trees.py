"""A stand-in for syntax, for a corpus that has roles and no trees."""

from itertools import pairwise

from apps.corpora.sentences import UNKNOWN, Sentence, Tree
from apps.corpora.tags import Tag
from apps.lexicon.grammar.headwords import CLITICS


def guess_tree(sentence: Sentence, tags: list[Tag]) -> Tree:
    """Attach modifiers and function words by their place in the sentence."""
    heads = _heads_of_modifiers(sentence, tags)
    predicates = {predicate for predicate, _, _ in sentence.links}
    breaks = [p for p, tag in enumerate(tags) if tag.is_punctuation or tag.is_coordinator]
    relations, stranded = [""] * len(tags), []
    for before, end in pairwise([-1, *breaks, len(tags)]):
        clause = range(before + 1, end)
        verbs = [p for p in clause if tags[p].is_main_verb or (tags[p].is_verb and p in predicates)]
        stranded += [
            p
            for p in clause
            if tags[p].is_reflexive_pronoun and sentence.forms[p].lower() in CLITICS
        ]
        if not verbs:  # its clitic waits for the next verb: “se, na primer, spominjajo”
            continue
        leaning = (
            p
            for p in clause
            if tags[p].is_subordinator or tags[p].is_particle or tags[p].is_auxiliary
        )
        for position in {*stranded, *leaning}.difference(verbs):
            heads[position] = verbs[0]
        stranded = []
        for governor, verb in pairwise(verbs):
            if tags[verb].is_infinitive and not tags[governor].is_infinitive:
                heads[verb], relations[verb] = governor, "xcomp"
    return Tree(heads, relations)


def _heads_of_modifiers(sentence: Sentence, tags: list[Tag]) -> list[int]:
    """A noun phrase is read from its noun leftwards, as far as its preposition."""
    heads = [UNKNOWN] * len(tags)
    arguments = {argument for _, argument, _ in sentence.links}
    noun = UNKNOWN
    for position in reversed(range(len(tags))):
        tag = tags[position]
        if tag.is_noun or position in arguments:
            noun = position
        elif noun == UNKNOWN:
            continue
        elif tag.is_preposition:
            heads[position], noun = noun, UNKNOWN
        elif tag.is_adjective or tag.is_numeral or (tag.is_pronoun and tag.case == tags[noun].case):
            heads[position] = noun
        elif not tag.is_adverb:
            noun = UNKNOWN
    return heads
