"""How good an example a use is, after GDEX (Kilgarriff and others, 2008). The lower, the better."""

import re
from collections.abc import Sequence
from functools import lru_cache

from apps.corpora.analysis.known_words import is_known
from apps.corpora.sentences import Sentence
from apps.corpora.tags import read_tag
from apps.lexicon.grammar.arguments import Phrase
from apps.lexicon.grammar.clauses import Clauses
from apps.lexicon.grammar.subjects import IMPLIED, SHARED, Subject

SHORTEST, LONGEST = 6, 12  # tokens; each one outside costs
FRAGMENT = 25
SYMBOL = 8
DANGLING = 6  # for what points outside the sentence
RARE_WORD = 4
DISGUISED = 4  # for what hides the pattern: a passive, a genitive of negation
NAME_OR_NUMBER = 2
MOST = 900
PLAIN = re.compile(r"[^\W\d_]+|[,.?!]")
LONG_WORD = 13  # letters


def sentence_penalty(sentence: Sentence) -> int:
    forms, first = sentence.forms, read_tag(sentence.tags[0])
    penalty = 3 * max(SHORTEST - len(forms), 0) + max(len(forms) - LONGEST, 0)
    is_shouted = all(map(str.isupper, filter(str.isalpha, forms)))
    if is_shouted or not (forms[0][:1].isupper() and forms[-1] in (".", "?", "!")):
        penalty += FRAGMENT
    if sentence.spaces[-2:-1] == "1":  # a space before its full stop
        penalty += NAME_OR_NUMBER
    if first.is_coordinator or first.is_demonstrative_pronoun:
        penalty += DANGLING
    return penalty + sum(map(_word_penalty, sentence.lemmas, sentence.tags))


@lru_cache(2**17)
def _word_penalty(lemma: str, code: str) -> int:
    tag = read_tag(code)
    if tag.is_proper_noun or tag.is_in_digits:
        return NAME_OR_NUMBER
    if tag.is_residual or tag.is_abbreviation or not PLAIN.fullmatch(lemma):
        return SYMBOL
    if tag.is_content_word and (len(lemma) >= LONG_WORD or not is_known(lemma)):
        return RARE_WORD
    return 0


def use_penalty(
    clauses: Clauses, predicate: int, phrases: Sequence[Phrase], subject: Subject
) -> int:
    """Every slot should be filled by a word that tells what goes there, in its basic form."""
    penalty = 0
    for phrase in phrases:
        tag = clauses.tags[phrase.head]
        if tag.is_pronoun and not tag.is_of_speakers:
            penalty += DANGLING
        if phrase.form != phrase.basic_form:
            penalty += DISGUISED
    if clauses.heads[clauses.clause_head(predicate)] >= 0:  # not in the main clause
        penalty += NAME_OR_NUMBER
    if subject.kind == IMPLIED:
        penalty += 1 if clauses.is_of_speakers(predicate) else DANGLING
    if subject.kind == SHARED or clauses.tags[predicate].is_infinitive:
        penalty += DISGUISED
    return penalty
