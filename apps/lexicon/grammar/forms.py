"""An argument's form as VALLEX writes it: "4", "v+5", "da", "inf"."""

from apps.lexicon.grammar.clauses import OBJECTS, SUBJECTS, Clauses

ADVERB, CLAUSE, INFINITIVE, SUPINE, OTHER = "adv", "clause", "inf", "sup", "other"
PREPOSITION_SPELLINGS = {"s": "z", "h": "k"}
# How a preposition begins a pronoun that is fused with it: zame, vanjo, skozenj.
FUSED_PREPOSITIONS = {
    "nad": "nad", "pod": "pod", "pred": "pred", "med": "med", "čez": "čez", "skoz": "skozi",
    "na": "na", "za": "za", "va": "v", "po": "po", "ob": "ob",
}  # fmt: skip
QUANTIFIERS = frozenset(
    "veliko malo nekaj več manj največ najmanj dovolj precej preveč premalo mnogo toliko koliko "
    "nekoliko ogromno dosti pol nič".split()
)
NAME_PARTS = frozenset({"flat", "flat:name", "flat:foreign"})


def form_of(clauses: Clauses, argument: int, predicate: int) -> str:
    """As it was met."""
    if argument in clauses.corrected_forms:
        return clauses.corrected_forms[argument]
    tags, relations = clauses.tags, clauses.relations
    if relations[argument] in NAME_PARTS and clauses.heads[argument] >= 0:
        argument = clauses.heads[argument]  # UD hangs a name's preposition on its first word
    tag = tags[argument]
    if tag.is_verb:
        return _clause_form(clauses, argument)
    if tag.is_bound_pronoun:
        return _fused_form(clauses.sentence.forms[argument])
    preposition = conjunction = governed = ""
    # With a copula, UD hangs the conjunction of the whole clause on this token.
    is_complement = clauses.clause_head(predicate) == argument
    for child in clauses.children[argument]:
        dependent = tags[child]
        if dependent.is_preposition:
            if not preposition and relations[child] != "Coord":
                preposition, governed = _word(clauses, child), dependent.case
        elif dependent.is_verb:
            if relations[child] == "cop" and not is_complement:
                return _clause_form(clauses, child)
        elif dependent.is_subordinator and not (is_complement and relations[child] == "mark"):
            conjunction = _word(clauses, child)
    case = _case_of_phrase(clauses, argument, predicate) if tag.case == "2" else tag.case
    bare = case or (ADVERB if tag.is_adverb or tag.is_particle else OTHER)
    if not preposition and case and argument and _governs(clauses, argument - 1, case):
        preposition = _word(clauses, argument - 1)  # the tree has it elsewhere
    if preposition:
        return f"{PREPOSITION_SPELLINGS.get(preposition, preposition)}+{governed or bare}"
    if conjunction:
        return f"{conjunction}+{bare}"
    return f"adj{case}" if tag.is_adjective and case else bare


def _governs(clauses: Clauses, position: int, case: str) -> bool:
    return clauses.tags[position].is_preposition and clauses.tags[position].case == case


def noun_form(clauses: Clauses, argument: int, predicate: int, form: str) -> str:
    """The form that a plain noun would have in its place, with no quantifier."""
    relation = clauses.relations[argument]
    if form.startswith("adj") and (relation in SUBJECTS or relation in OBJECTS):
        form = form.removeprefix("adj")  # it stands for a noun: “mladi pridejo”
    if form in ("od+2", "izmed+2") and _is_whole_of_part(clauses, argument):
        part = clauses.heads[argument]
        return form_of(clauses, part, predicate).removeprefix("adj")
    if form == ADVERB and relation in OBJECTS and _is_quantifier(clauses, argument):
        return _case_by_clause(clauses, argument, predicate)  # “veliko pričakujejo”
    if form == "4" and (clause := _announced_clause(clauses, argument)) is not None:
        return _clause_form(clauses, clause)
    if _is_approximate(clauses, argument, form):
        return _case_by_clause(clauses, argument, predicate)
    if form == "2":
        if relation in SUBJECTS and clauses.is_negated(predicate):  # “ni manjkalo odzivov”
            return "1"
        if relation in SUBJECTS and _has_loose_quantifier(clauses, predicate):
            return "1"
        if relation in OBJECTS and _is_counted_object(clauses, argument, predicate):
            return "4"
    return form


def _announced_clause(clauses: Clauses, argument: int) -> int | None:
    """The verb of “to, da …”."""
    if clauses.sentence.forms[argument] != "to":
        return None
    verbs = (child for child in clauses.children[argument] if clauses.tags[child].is_verb)
    return next((verb for verb in verbs if _clause_form(clauses, verb) == "da"), None)


def _is_whole_of_part(clauses: Clauses, argument: int) -> bool:
    """“Enega od stolpov” stands in the case of *enega*."""
    head = clauses.heads[argument]
    return head >= 0 and (clauses.tags[head].is_numeral or clauses.tags[head].is_pronoun)


def _is_approximate(clauses: Clauses, argument: int, form: str) -> bool:
    """“Okoli sto ljudi” and “več kot sto ljudi” have no preposition but their numeral's."""
    word, children = form.partition("+")[0], clauses.children[argument]
    if form in ("nad+4", "čez+4", "do+2") and clauses.relations[argument] in OBJECTS | SUBJECTS:
        return any(clauses.tags[word].is_numeral for word in (argument, *children))
    if form not in ("okoli+2", "okrog+2", "po+4", "kot+1", "kot+2", "kot+4"):
        return False
    if word == "kot" and not {"več", "manj"} & set(clauses.sentence.forms[:argument][-5:]):
        return False
    return any(clauses.tags[child].is_numeral for child in children)


def _fused_form(word: str) -> str:
    for start, preposition in FUSED_PREPOSITIONS.items():
        if word.lower().startswith(start):
            return f"{preposition}+4"
    return "4"


def _case_of_phrase(clauses: Clauses, genitive: int, predicate: int) -> str:
    """“Pet ljudi” stands in its quantifier's case, which the clause tells if the quantifier does not."""
    case = "2"
    for child in clauses.children[genitive]:
        tag = clauses.tags[child]
        if child > genitive:
            break
        if tag.is_numeral and tag.case in ("1", "4"):
            case = tag.case
        elif tag.is_in_digits or clauses.sentence.lemmas[child] in QUANTIFIERS:
            case = _case_by_clause(clauses, genitive, predicate)
    return case


def _case_by_clause(clauses: Clauses, argument: int, predicate: int) -> str:
    relation = clauses.relations[argument]
    if relation in SUBJECTS or clauses.clause_head(predicate) == argument:
        return "1"
    if relation in OBJECTS and not _takes_accusative(clauses, predicate):
        return "2"  # “deležen dovolj šolanja”
    return "4"


def _takes_accusative(clauses: Clauses, predicate: int) -> bool:
    return clauses.tags[predicate].is_verb and "se" not in clauses.clitics(predicate)


def _has_loose_quantifier(clauses: Clauses, predicate: int) -> bool:
    """One that stands apart from its genitive: “štirideset jih sodeluje”, “denarja je malo”."""
    top = clauses.clause_head(predicate)
    return any(_is_quantifier(clauses, word) for word in (top, *clauses.children[top]))


def _is_counted_object(clauses: Clauses, argument: int, predicate: int) -> bool:
    """“Imel jih je dvaindvajset.”"""
    if not clauses.tags[argument].is_pronoun or not _takes_accusative(clauses, predicate):
        return False
    return _has_loose_quantifier(clauses, predicate)


def _is_quantifier(clauses: Clauses, position: int) -> bool:
    return clauses.tags[position].is_numeral or clauses.sentence.lemmas[position] in QUANTIFIERS


def _clause_form(clauses: Clauses, verb: int) -> str:
    tags = clauses.tags
    if tags[verb].is_infinitive:
        return INFINITIVE
    if tags[verb].is_supine:
        return SUPINE
    for child in clauses.children[clauses.clause_head(verb)]:
        tag = tags[child]
        is_conjunction = tag.is_subordinator or clauses.relations[child] in ("mark", "Conj")
        following = child + 1
        if (
            is_conjunction
            and following in clauses.children[child]
            and tags[following].is_subordinator
        ):
            return _word(clauses, following)  # “medtem ko”, “tako da”
        if tag.is_subordinator or (tag.is_particle and _word(clauses, child) == "ali"):
            return _word(clauses, child)
    return CLAUSE


def _word(clauses: Clauses, position: int) -> str:
    word = (clauses.sentence.lemmas[position] or clauses.sentence.forms[position]).lower()
    return word if word.isalpha() and len(word) < 20 else OTHER


def is_clause(clauses: Clauses, argument: int, form: str) -> bool:
    """With a copula, UD has a clause's complement for its head."""
    is_word = form[-1].isdecimal() or form.endswith((ADVERB, OTHER))
    return clauses.tags[argument].is_verb or not is_word
