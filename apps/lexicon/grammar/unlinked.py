"""Complements that a verb has though no role names them: they still belong in its pattern."""

from collections.abc import Iterator, Sequence

from apps.lexicon.grammar.arguments import CLAUSE_FORMS, REPORTED, SLOT_FORMS, Phrase
from apps.lexicon.grammar.clauses import OBJECTS, Clauses
from apps.lexicon.grammar.forms import CLAUSE, form_of

QUOTES = frozenset("\"«»“”„'’‘")
RELATIVES = frozenset({"kateri", "kar"})
FREE_WITH_RELATIVES = frozenset({"v+5", "na+5", "pri+5", "po+5", "ob+5", "z+6", "med+6", "pod+6"})
NEAR = 4  # tokens between a quotation and its verb: “«, je še dejal”


def objects_in_tree(clauses: Clauses, verb: int, phrases: Sequence[Phrase]) -> Iterator[str]:
    """Their forms as met. Annotators give no role to a relative pronoun, and programs miss some."""
    linked = {phrase.head for phrase in phrases}
    for child in clauses.children[verb]:
        if child in linked or clauses.tags[child].is_reflexive_pronoun:
            continue
        if clauses.relations[child] in (*OBJECTS, "ccomp"):
            if (form := form_of(clauses, child, verb)) in SLOT_FORMS and form[:2] != "ad":
                yield form
        elif clauses.sentence.lemmas[child] in RELATIVES:
            form = form_of(clauses, child, verb)
            if "+" in form and form in SLOT_FORMS - FREE_WITH_RELATIVES:
                yield form


def may_share_object(clauses: Clauses, verb: int) -> bool:
    """“Jih zdrobi in zmeša”, “opazi in napade ladjo”."""
    conjuncts = [child for child in clauses.children[verb] if clauses.relations[child] == "conj"]
    if (earlier := clauses.earlier_conjunct(verb)) is not None:
        conjuncts.append(earlier)
    return any(
        clauses.relations[child] in OBJECTS and clauses.tags[child].case == "4"
        for conjunct in conjuncts
        for child in clauses.children[conjunct]
    )


def reported_speech(clauses: Clauses, verb: int, slots: set[str]) -> str:
    """The slot of a clause that stands beside the verb's own, or ""."""
    if "4" in slots or not slots.isdisjoint(CLAUSE_FORMS):
        return ""
    if _follows_quotation(clauses, verb) or _precedes_quotation(clauses, verb):
        return CLAUSE
    leading = (clauses.sentence.lemmas[child] for child in clauses.children[verb] if child < verb)
    is_aside = not {"kot", "kakor"}.isdisjoint(leading)  # “kot navaja uprava”
    return REPORTED if is_aside or _opens_last_clause(clauses, verb) else ""


def _clause_start(clauses: Clauses, verb: int) -> int | None:
    """The punctuation before it, if only clitics and the like stand between them."""
    for position in range(verb - 1, max(-1, verb - NEAR - 1), -1):
        tag = clauses.tags[position]
        if tag.is_punctuation:
            return position
        if tag.is_noun or tag.is_preposition or tag.is_conjunction or tag.is_main_verb:
            return None
    return None


def _follows_quotation(clauses: Clauses, verb: int) -> bool:
    if not (start := _clause_start(clauses, verb)):
        return False
    marks = set(clauses.sentence.forms[start - 1 : start + 1])
    return not marks.isdisjoint(QUOTES) and not marks.isdisjoint(",?!")


def _precedes_quotation(clauses: Clauses, verb: int) -> bool:
    forms = clauses.sentence.forms
    if ":" not in forms:
        return False
    end = next((p for p in range(verb, len(forms) - 1) if clauses.tags[p].is_punctuation), None)
    return (
        end is not None
        and forms[end] == ":"
        and (forms[end + 1] in QUOTES or forms[end + 1].istitle())
    )


def _opens_last_clause(clauses: Clauses, verb: int) -> bool:
    """“…, trdijo pri IBM.”"""
    start = _clause_start(clauses, verb)
    return start is not None and clauses.relations[verb] in ("parataxis", "Root")
