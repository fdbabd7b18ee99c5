"""Whether a verb's *se* belongs to it, as in *stanje se poslabša*, or makes a passive."""

import re
from collections.abc import Sequence

from apps.lexicon.grammar.arguments import CLAUSE_FORMS, Phrase
from apps.lexicon.grammar.clauses import Clauses
from apps.lexicon.grammar.subjects import Subject
from apps.lexicon.grammar.verb_classes import VerbClasses

# Made from a comparative, they name a change that happens by itself: poslabšati, zvečevati.
CHANGE_OF_DEGREE = re.compile(r"([bjkp]š|več|viš|niž)(ati|evati)$")


def is_passive(
    clauses: Clauses, verb: int, phrases: Sequence[Phrase], subject: Subject, classes: VerbClasses
) -> bool:
    """Of a use that is not said of people: by its verb's class or else by its roles and tense."""
    lemma = clauses.sentence.lemmas[verb]
    forms = {
        p.basic_form for p in phrases if p.role in ("PAT", "RESLT") and p is not subject.phrase
    }
    if "adj1" in forms or (subject.phrase and "1" in forms and lemma not in classes.passive):
        return False  # “zdi se lepa”, “imenuje se Ana”
    if lemma in classes.passive:
        return True
    if lemma in classes.reflexive or CHANGE_OF_DEGREE.search(lemma):
        return False
    if "2" in forms and not clauses.is_negated(verb):  # “boji se teme”
        return False
    if clauses.is_past(clauses.finite_verb(verb)) and clauses.tags[verb].aspect != "p":
        return False  # a finished event's passive is a participle: “je bila končana”
    if subject.phrase:
        return subject.phrase.role == "PAT"
    if not clauses.may_be_impersonal(clauses.finite_verb(verb)) or subject.animacy:
        return False
    is_said = clauses.tags[verb].aspect == "p" and any(p.form in CLAUSE_FORMS for p in phrases)
    return is_said or "4" in forms or not forms.isdisjoint(CLAUSE_FORMS)  # “ve se, da”
