"""Choosing tags. The network scores each token alone; the dictionary and the tree settle doubts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from apps.corpora.analysis.known_words import is_known, listed_lemma
from apps.corpora.analysis.lemmas import CACHED_WORDS, find_lemma
from apps.corpora.sentences import Tree
from apps.corpora.tags import Tag, read_tag

# Scores are logarithms of odds, and each of these is how far below the best tag another may be.
FOR_A_KNOWN_WORD = 6
FOR_A_KNOWN_CAPITALISED_WORD = 2  # it is more often a name that no dictionary has
FOR_A_LISTED_FUNCTION_WORD = 4
FOR_AGREEMENT = 6
FOR_A_NOMINATIVE_PREDICATE = 6
FOR_ITS_RELATION = 3
OF_CLAUSES = frozenset(["root", "conj", "parataxis", "advcl", "acl", "ccomp", "xcomp", "csubj"])
WORD = re.compile(r"(?:[\w,.]+-)*[^\W\d_]{2,}")  # also 2,5-odstoten
AGREEING = frozenset(["amod", "det", "case"])
# A word's place in the tree is its relation, unless it has one of these dependents; the last wins.
TELLING_DEPENDENTS = ("cop", "nummod", "case")
PLACES = ("other", "nsubj", "with cop", "obj", "amod")
ROWS = {place: row for row, place in enumerate(PLACES)}

Options = list[tuple[Tag, float]]  # the best first, each with how far below the best it is


def choose_tags(
    forms: list[str], scores: np.ndarray, codes: tuple[str, ...], tree: Tree
) -> list[str]:
    """`scores` has a row for each token and a column for each of the codes."""
    scores = scores + _bonuses(codes)[_places(tree)]
    tags = [read_tag(codes[best]) for best in scores.argmax(axis=1).tolist()]
    for head, dependents in _phrases(tags, tree).items():
        if not all(_agree(tags[head], tags[dependent]) for dependent in dependents):
            members = [head, *dependents]
            agreed = _agreeing([_options(scores[i], codes, FOR_AGREEMENT) for i in members])
            for position, tag in zip(members, agreed, strict=True):
                tags[position] = tag
    for position, form in enumerate(forms):
        if _is_doubtful(form, tags[position]):
            looks_like_name = position > 0 and not form.islower()
            margin = FOR_A_KNOWN_CAPITALISED_WORD if looks_like_name else FOR_A_KNOWN_WORD
            for tag, _ in _options(scores[position], codes, margin):
                # Any word that is tagged as a personal pronoun has a known lemma, but for “nanje”.
                if (tag.is_content_word or tag.is_bound_pronoun) and _has_known_lemma(form, tag):
                    tags[position] = tag
                    break
        if _is_unlisted_function_word(form, tags[position]):
            options = _options(scores[position], codes, FOR_A_LISTED_FUNCTION_WORD)
            tags[position] = next((tag for tag, _ in options if tag.is_noun), tags[position])
        if tags[position].can_be_predicate and not _may_be(position, form, tags[position], tree):
            options = _options(scores[position], codes, np.inf)
            tags[position] = next(tag for tag, _ in options if not tag.can_be_predicate)
    return [tag.code for tag in tags]


def _may_be(position: int, form: str, tag: Tag, tree: Tree) -> bool:
    """Of a verb or an adjective, as a wrong one is a false headword. The tagger finds a verb in
    most sentences, be it “=(” or “integral”, so an unknown one must behave as a verb."""
    if not WORD.fullmatch(form):
        return False
    if not tag.is_main_verb:
        return True
    lemma = find_lemma(form, tag.code)
    if not lemma.endswith(("ti", "či")):
        return False
    if is_known(lemma):
        return True
    if tree.relations[position] not in OF_CLAUSES:
        return False
    has_auxiliary = (position, "aux") in zip(*tree, strict=True)
    return has_auxiliary or not tag.is_l_participle


def _places(tree: Tree) -> list[int]:
    """For each token, its row of `_bonuses`."""
    places = list(tree.relations)
    for telling in TELLING_DEPENDENTS:
        for head, relation in zip(*tree, strict=True):
            if relation == telling:
                places[head] = f"with {telling}"
    return [ROWS.get(place, ROWS["other"]) for place in places]


@cache
def _bonuses(codes: tuple[str, ...]) -> np.ndarray:
    rows = [[_bonus(place, read_tag(code)) for code in codes] for place in PLACES]
    return np.array(rows, dtype=np.float32)


def _bonus(place: str, tag: Tag) -> int:
    if place == "with cop" and tag.case == "1":
        return FOR_A_NOMINATIVE_PREDICATE
    if place == "nsubj" and tag.case in ("1", "3"):  # the parser sees a subject in “Ani se zdi”
        return FOR_ITS_RELATION
    if place == "obj" and tag.case in ("2", "3", "4"):
        return FOR_ITS_RELATION
    if place == "amod" and (tag.is_adjective or tag.is_numeral):
        return FOR_ITS_RELATION
    return 0


def _options(scores: np.ndarray, codes: Sequence[str], margin: float) -> Options:
    losses = scores.max() - scores
    near = np.flatnonzero(losses < margin)
    ranked = sorted(zip(losses[near].tolist(), near.tolist(), strict=True))
    return [(read_tag(codes[column]), loss) for loss, column in ranked]


def _phrases(tags: list[Tag], tree: Tree) -> dict[int, list[int]]:
    """Each declined word's adjectives, determiners and preposition."""
    phrases = defaultdict(list)
    for position, (head, relation) in enumerate(zip(*tree, strict=True)):
        if relation in AGREEING and tags[position].case and tags[head].case:
            phrases[head].append(position)
    return phrases


def _agree(head: Tag, dependent: Tag) -> bool:
    features = (head.gender, dependent.gender), (head.number, dependent.number)
    return head.case == dependent.case and all(
        one == other or not (one.isalpha() and other.isalpha()) for one, other in features
    )


def _agreeing(members: list[Options]) -> list[Tag]:
    """The likeliest tags of a head and its dependents. One that cannot agree keeps its own."""
    readings = []
    for head, loss in members[0]:
        chosen = [(head, loss)]
        for options in members[1:]:
            agreeing = (option for option in options if _agree(head, option[0]))
            chosen.append(next(agreeing, (options[0][0], FOR_AGREEMENT)))
        readings.append(chosen)
    return [tag for tag, _ in min(readings, key=lambda chosen: sum(loss for _, loss in chosen))]


@lru_cache(CACHED_WORDS)
def _is_doubtful(form: str, tag: Tag) -> bool:
    is_open = tag.is_noun or tag.can_be_predicate or tag.is_residual
    return is_open and form.isalpha() and not _has_known_lemma(form, tag)


def _is_unlisted_function_word(form: str, tag: Tag) -> bool:
    """The dictionary has nearly all of them, and few terms: “Koeficient” is no conjunction."""
    is_closed = tag.is_pronoun or tag.is_preposition or tag.is_conjunction or tag.is_particle
    return is_closed and form.isalpha() and not listed_lemma(form.lower())


def _has_known_lemma(form: str, tag: Tag) -> bool:
    lemma = find_lemma(form, tag.code)
    return is_known(lemma) or (not tag.is_proper_noun and is_known(lemma.lower()))
