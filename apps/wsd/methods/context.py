"""What a use's clause says about it: its se or si, its fillers and its frame."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from apps.lexicon.grammar.clauses import Clauses
from apps.lexicon.grammar.forms import form_of
from apps.lexicon.grammar.headwords import CLITICS
from apps.wsd.methods.base import Sense, Use
from apps.wsd.methods.text import as_sentence, is_content, stem, words

# How much a word tells about the sense of the word that it is joined to, in UD, JOS or roles.
DEPENDENTS = {
    1.0: "obj xcomp Obj PAT RESLT",
    0.7: "nsubj iobj amod nmod Sb Atr ACT REC",
    0.6: "obl AdvO",
    0.2: "conj advcl parataxis Coord",
}
HEADS = {1.0: "amod", 0.7: "acl nmod obj advmod Atr Obj AdvM", 0.5: "nsubj obl Sb AdvO"}
DEPENDENT_WEIGHTS, HEAD_WEIGHTS = (
    {relation: weight for weight, relations in table.items() for relation in relations.split()}
    for table in (DEPENDENTS, HEADS)
)
OTHER_ROLE, OTHER_DEPENDENT, OTHER_HEAD = 0.5, 0.3, 0.2
OUTSIDE_FRAME = frozenset("punct aux cc mark conj parataxis PPart Conj Coord".split())
JOS_AS_UD = {"Sb": "nsubj", "Obj": "obj", "AdvO": "obl", "AdvM": "advmod"}
SHARES_CLITIC = frozenset({"xcomp", "conj", "Atr", "Obj", "Coord"})


def neighbours(use: Use, each_side: int, wanted: Callable[[int], object]) -> list[int]:
    """The nearest wanted positions on each side."""
    before = [p for p in range(use.position) if wanted(p)]
    after = [p for p in range(use.position + 1, len(use.sentence.forms)) if wanted(p)]
    return before[-each_side:] + after[:each_side]


def fillers(use: Use, clauses: Clauses) -> dict[int, float]:
    """The words that the use is joined to, with weights; without any, the words beside it."""
    sentence, position = use
    found = {
        child: DEPENDENT_WEIGHTS.get(clauses.relations[child], OTHER_DEPENDENT)
        for child in clauses.children[position]
    }
    if (head := clauses.heads[position]) >= 0:
        found[head] = HEAD_WEIGHTS.get(clauses.relations[position], OTHER_HEAD)
    for predicate, argument, role in sentence.links:
        if predicate == position != argument:
            found[argument] = max(found.get(argument, 0), DEPENDENT_WEIGHTS.get(role, OTHER_ROLE))
    return {p: weight for p, weight in found.items() if is_content(sentence, p)} or {
        p: abs(p - position) ** -0.5 for p in neighbours(use, 2, lambda p: is_content(sentence, p))
    }


def frame(use: Use, clauses: Clauses) -> dict[str, float]:
    """The grammar of a use as weighted features, which are the same for UD and JOS."""
    sentence, position = use
    tag = clauses.tags[position]
    if not tag.code:
        return {}
    # A verb's inflection opens with its form and person, and a noun's with its number and case.
    features = {f"tag {tag.inflection[:2]}": 0.5, f"tag {tag.inflection}.": 0.3}
    features[f"under {clauses.relations[position]}"] = 0.5
    if clitics := clauses.clitics(position):
        features[clitics[0]] = 1.5
    for child in clauses.children[position]:
        relation = clauses.relations[child]
        if relation not in OUTSIDE_FRAME:
            relation = JOS_AS_UD.get(relation, relation)
            features[f"{relation} {clauses.tags[child].kind}"] = 0.5
            features[f"{relation} as {form_of(clauses, child, position)}"] = 1
    for predicate, argument, role in sentence.links:
        if predicate == position:
            features[role] = features[f"{role} as {form_of(clauses, argument, position)}"] = 0.5
    return features


def fit(senses: Sequence[Sense], use: Use) -> list[int]:
    """For each sense: 1 if the use has the rest of its headword, -1 if not, 0 if there is none."""
    if not any(sense.companions for sense in senses):
        return [0] * len(senses)
    present = companions_of(use)
    return [fit_among(sense, present) for sense in senses]


def companions_of(use: Use) -> set[str]:
    """The stems of its sentence, and its own clitic."""
    return {stem(word) for word in words(use.sentence)} - set(CLITICS) | _clitics(use)


def fit_among(sense: Sense, present: set[str]) -> int:
    if not sense.companions:
        return 0
    return 1 if present.issuperset(map(stem, sense.companions)) else -1


def _clitics(use: Use) -> set[str]:
    sentence, position = use
    if not sentence.tags[position]:
        return set(CLITICS) & {form.lower() for form in sentence.forms}
    clauses = Clauses(sentence)
    clitics, head = clauses.clitics(position), clauses.heads[position]
    # “Začel se je smejati” and “se joka in smeji” have one clitic for two verbs.
    if not clitics and head >= 0 and clauses.relations[position] in SHARES_CLITIC:
        clitics = clauses.clitics(head)
    return {clitics[0] if clitics else ""}


def example_use(lemma: str, text: str) -> Use:
    """A dictionary's example as a use of the word in it that is most like the lemma."""
    sentence = as_sentence(text)
    shared = [SequenceMatcher(None, lemma, form.lower()).ratio() for form in sentence.forms]
    position = shared.index(max(shared))
    sentence.lemmas[position] = lemma
    return Use(sentence, position)
