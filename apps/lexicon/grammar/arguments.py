"""An argument while its use is being read, and the slot of a pattern that it fills."""

from dataclasses import dataclass
from functools import lru_cache

from apps.lexicon.grammar.clauses import Clauses
from apps.lexicon.grammar.forms import ADVERB, CLAUSE, INFINITIVE, SUPINE
from apps.lexicon.grammar.headwords import unstressed
from apps.lexicon.grammar.known_forms import CASES, KNOWN_FORMS
from apps.lexicon.grammar.roles import CIRCUMSTANCE, ROLES

SUBJECT = "subject"
FIXED = "="  # in a slot, before the words of an idiom: "na+4=živce"
REPORTED = "RESLT:clause"  # the slot of what may be reported speech
SHARED_OBJECT = "PAT:4"  # and of what may be the object of a conjunct too
FILLER_LENGTH = 60
CIRCUMSTANCES = frozenset(role.code for role in ROLES if role.group == CIRCUMSTANCE)
DIRECTIONS = frozenset({"GOAL", "SOURCE"})
MEASURES = frozenset({"DUR", "QUANT"})
NEVER_GOVERNED = frozenset({"TIME", "FREQ", "CONTR", "RESTR"})
FREE_FORMS = frozenset("zaradi+2 kljub+3 razen+2 namesto+2 glede+2 poleg+2 ko ker če".split())
SLOT_FORMS = frozenset(KNOWN_FORMS) - FREE_FORMS - {"5", "6"}  # those two have lost a preposition
PLACE_FORMS = frozenset({"v+5", "na+5", "pri+5"})
FIXED_ROLES = ("PHRAS", "MWPRED")
MODAL_PREDICATES = frozenset({"treba", "mogoče", "možno", "potrebno"})  # *lahko* goes with any verb
# These say where, whichever role they are given: “v podjetju pravijo”, “pod točko dva”.
LOCAL_FORMS = PLACE_FORMS | {"ob+5", "pod+6", "nad+6", "med+6", "pred+6"}
PARTITIVE_FORMS = frozenset({"iz+2", "od+2", "izmed+2"})
VERBAL_FORMS = frozenset({INFINITIVE, SUPINE})
CLAUSE_FORMS = frozenset({"da", "ali", "kako", "naj", CLAUSE})


@dataclass(slots=True)
class Phrase:
    role: str
    head: int
    form: str  # as it was met
    basic_form: str

    @property
    def is_participant(self) -> bool:
        return self.role not in CIRCUMSTANCES


@lru_cache(2**14)
def slot_of(role: str, form: str, is_of_adjective: bool) -> str:
    """A participant's is its basic form, "na+4". A circumstance's has its role too, "LOC:v+5".

    It is "" for what no word governs.
    """
    if form not in SLOT_FORMS or role in NEVER_GOVERNED:
        return ""
    if form in VERBAL_FORMS:
        return form
    if role in ("MODAL", *FIXED_ROLES) or (role, form) == ("ACT", "1"):  # a second subject
        return ""
    if role == "ACT" and form in PARTITIVE_FORMS:  # “nobeno od dejanj”, “sporočili so iz urada”
        return ""
    if role in ("ACT", "ORIG", "REC", "RESLT") and form in LOCAL_FORMS and not is_of_adjective:
        return f"LOC:{form}"
    if role not in CIRCUMSTANCES:
        if is_of_adjective and form in ("1", "4"):
            return ""
        return f"MANN:{form}" if form == ADVERB else form
    if is_of_adjective and role in ("AIM", "MEANS", "ACMP", "LOC") and "+" in form:
        return form
    return f"{role}:{form}" if _may_be_governed(role, form) else ""


def _may_be_governed(role: str, form: str) -> bool:
    if form in CASES:
        return role in MEASURES and form == "4"
    if form in CLAUSE_FORMS:
        return role == "AIM"  # “truditi se, da”
    if role == "MANN" and form == "z+6":  # “poje z glasom”
        return False
    if form == ADVERB:
        return role in ("MANN", "LOC", "QUANT", *DIRECTIONS)  # a duration is mostly *še vedno*
    return "+" in form


def fixed_slot(clauses: Clauses, predicate: int, phrase: Phrase) -> str:
    """Of a word that makes one predicate with the verb: "na+4=živce", "adv=treba". Else ""."""
    word = clauses.sentence.forms[phrase.head].lower()
    is_modal = word in MODAL_PREDICATES and clauses.sentence.lemmas[predicate] == "biti"
    is_fixed = phrase.role in FIXED_ROLES or (phrase.role == "MODAL" and is_modal)
    if not is_fixed or phrase.basic_form not in SLOT_FORMS - CLAUSE_FORMS:
        return ""
    tag = clauses.tags[phrase.head]
    modifiers = (clauses.tags[child] for child in clauses.children[phrase.head])
    is_modified = any(one.is_adjective or one.is_noun or one.is_numeral for one in modifiers)
    if (tag.is_noun or tag.is_adverb) and word.isalpha() and not is_modified:
        return f"{phrase.basic_form}{FIXED}{word}"
    # The rest is an object like any other, or an idiom that goes with any verb: “v dobri veri”.
    return phrase.basic_form if phrase.basic_form.endswith("4") else ""


@lru_cache(2**16)
def filler(word: str, is_name: bool = False) -> str:
    """In lower case, but for a name's first letter or an acronym."""
    text = "_".join(unstressed(word).replace(":", " ").split())[:FILLER_LENGTH]
    if not is_name:
        return text.lower()
    return text if text.isupper() else text.capitalize()


def spellings(word: str) -> set[str]:
    """The fillers that a typed word may mean."""
    return {filler(word), filler(word.lower(), True), filler(word.upper(), True)}
