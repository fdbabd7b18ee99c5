"""A verb's subject: where it stands, if anywhere, and whether it is a person."""

from collections.abc import Sequence
from typing import NamedTuple

from apps.lexicon.grammar.animacy import EITHER, PERSON, animacy_of
from apps.lexicon.grammar.arguments import CLAUSE_FORMS, PLACE_FORMS, Phrase
from apps.lexicon.grammar.clauses import OBJECTS, SUBJECTS, Clauses
from apps.lexicon.grammar.forms import INFINITIVE, form_of, noun_form

OVERT = "overt"  # it is one of the verb's arguments
SHARED = "shared"  # it stands with another verb, or it is *ki*
IMPLIED = "implied"
NONE = "none"
PREDICATIVE_ROLES = frozenset({"RESLT", "MANN", "MODAL", "MWPRED", "PHRAS", "REG", "QUANT"})
MOST_CONJUNCTS = 10


class Subject(NamedTuple):
    kind: str
    animacy: str = ""  # "" where nothing shows that there is a subject at all
    phrase: Phrase | None = None


def subject_of(clauses: Clauses, verb: int, phrases: Sequence[Phrase]) -> Subject:
    if phrase := _own_subject(clauses, verb, phrases):
        return Subject(OVERT, _animacy(clauses, phrase.head, verb), phrase)
    if (head := _shared_subject(clauses, verb)) is not None:
        return Subject(SHARED, _animacy(clauses, head, verb))
    finite = clauses.finite_verb(verb)
    if clauses.is_of_speakers(finite):
        return Subject(IMPLIED, PERSON)
    if not clauses.may_be_impersonal(finite):
        return Subject(IMPLIED, EITHER)
    if finite != verb and "se" not in clauses.clitics(verb):  # “treba je delati”
        return Subject(IMPLIED, EITHER)
    return Subject(NONE if _is_impersonal(clauses, verb, phrases) else IMPLIED)


def _own_subject(clauses: Clauses, verb: int, phrases: Sequence[Phrase]) -> Phrase | None:
    """The tree's word is taken before the role's, as *koga skrbi kaj* has an actor for an object."""
    nominatives = [phrase for phrase in phrases if phrase.basic_form == "1"]
    if clauses.is_of_speakers(verb):  # “imenujemo ga kras”
        nominatives = [phrase for phrase in nominatives if phrase.role == "ACT"]
    for phrase in nominatives:
        if clauses.relations[phrase.head] in SUBJECTS:
            return phrase
    for phrase in nominatives:
        if phrase.role == "ACT":
            return phrase
        if phrase.role not in PREDICATIVE_ROLES and not _is_predicative(clauses, verb, phrase):
            return phrase
    return None


def _is_predicative(clauses: Clauses, verb: int, phrase: Phrase) -> bool:
    """“Je učitelj”, “postal je učitelj”."""
    is_head = clauses.clause_head(verb) == phrase.head
    return is_head or clauses.relations[phrase.head] in ("Atr", "xcomp")


def _shared_subject(clauses: Clauses, verb: int) -> int | None:
    """That of the verbs above an infinitive, of an infinitive below, or of an earlier conjunct."""
    for _ in range(MOST_CONJUNCTS):
        for partner in _one_predicate(clauses, verb):
            if (head := _subject_word(clauses, partner)) is not None:
                return head
        finite = clauses.finite_verb(verb)
        earlier = clauses.earlier_conjunct(finite)
        if earlier is None or not clauses.agree(finite, earlier):
            return None
        verb = earlier
    return None


def _one_predicate(clauses: Clauses, verb: int) -> list[int]:
    """The verbs that have one subject with it. An object above takes an infinitive's subject over."""
    verbs = [verb]
    if clauses.tags[verb].is_infinitive_or_supine:
        for governor in clauses.governors(verb):
            if _has_controlling_object(clauses, governor):
                break
            verbs.append(governor)
    below = clauses.children[clauses.clause_head(verb)]
    return verbs + [child for child in below if clauses.tags[child].is_infinitive_or_supine]


def _has_controlling_object(clauses: Clauses, governor: int) -> bool:
    if clauses.is_raising(governor):  # its infinitive's objects may hang on it
        return False
    return any(
        clauses.relations[child] in OBJECTS and clauses.tags[child].case in ("3", "4")
        for child in clauses.children[governor]
    )


def _subject_word(clauses: Clauses, verb: int) -> int | None:
    relative = None
    for child in clauses.children[clauses.clause_head(verb)]:
        if clauses.sentence.lemmas[child] == "ki":
            relative = child
        elif clauses.relations[child] in SUBJECTS:
            form = noun_form(clauses, child, verb, form_of(clauses, child, verb))
            agrees = clauses.tags[child].is_pronoun or not clauses.is_of_speakers(verb)
            if agrees and form in ("1", "other", "adv"):  # or it does not inflect: “EU”, “veliko”
                return child
    if relative is not None and not clauses.is_of_speakers(verb) and not _is_resumed(clauses, verb):
        return relative
    return None


def _is_resumed(clauses: Clauses, verb: int) -> bool:
    """Whether a pronoun takes *ki* up in another case: “knjiga, ki jo bere”."""
    antecedent = _antecedent(clauses, verb)
    top = clauses.clause_head(verb)
    below = [child for child in clauses.children[top] if clauses.tags[child].is_infinitive]
    for child in (child for head in (top, *below) for child in clauses.children[head]):
        tag = clauses.tags[child]
        is_pronoun = tag.is_personal_pronoun and tag.is_third_person
        if is_pronoun and (antecedent is None or tag.may_refer_to(clauses.tags[antecedent])):
            return True
    return False


def _antecedent(clauses: Clauses, verb: int) -> int | None:
    head = clauses.heads[clauses.clause_head(clauses.finite_verb(verb))]
    return head if head >= 0 and not clauses.tags[head].is_verb else None


def _animacy(clauses: Clauses, head: int, verb: int) -> str:
    sentence = clauses.sentence
    if sentence.lemmas[head] == "ki":
        if (antecedent := _antecedent(clauses, verb)) is None:
            return EITHER
        head = antecedent
    return animacy_of(sentence.lemmas[head], sentence.tags[head])


def _is_impersonal(clauses: Clauses, verb: int, phrases: Sequence[Phrase]) -> bool:
    """Of a verb in the third person singular that has no subject in sight."""
    if clauses.tags[verb].is_l_participle and not _may_have_neuter_subject(clauses, verb, phrases):
        return True  # “deževalo je”
    is_copula_or_reflexive = clauses.tags[verb].is_auxiliary or "se" in clauses.clitics(verb)
    for phrase in phrases:
        if clauses.relations[phrase.head] in SUBJECTS:  # “zdi se, da”, “zmanjka denarja”
            return True
        if phrase.role == "ACT" and phrase.form not in PLACE_FORMS:  # “zebe me”
            return True
        if phrase.role == "MODAL" and is_copula_or_reflexive:  # “treba je”, “da se delati”
            return True
        if phrase.form in (*CLAUSE_FORMS, INFINITIVE) and clauses.tags[verb].is_auxiliary:
            return True
    return False


def _may_have_neuter_subject(clauses: Clauses, verb: int, phrases: Sequence[Phrase]) -> bool:
    """“Morje je valovilo in pljuskalo”, “sodišče pravi, da je zavrnilo pritožbo”."""
    if any(phrase.role == "PAT" and phrase.basic_form == "4" for phrase in phrases):
        return True
    return any(tag.is_noun and tag.is_neuter and tag.case == "1" for tag in clauses.tags[:verb])
