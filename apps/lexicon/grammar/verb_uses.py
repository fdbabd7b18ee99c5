"""What a clause does to its verb's arguments, undone: negation, the passive, a missing subject."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from apps.lexicon.grammar import reflexives, unlinked
from apps.lexicon.grammar.animacy import BODY, EITHER, LIKELY_THING, PERSON, THING
from apps.lexicon.grammar.arguments import CLAUSE_FORMS, SHARED_OBJECT, Phrase
from apps.lexicon.grammar.clauses import OBJECTS, SUBJECTS, Clauses
from apps.lexicon.grammar.headwords import CLITICS
from apps.lexicon.grammar.subjects import IMPLIED, NONE, OVERT, Subject, subject_of
from apps.lexicon.grammar.verb_classes import Sign, VerbClasses

COPULAS = frozenset({"biti", "postati", "postajati", "ostati", "ostajati"})
AGENT_FORMS = frozenset({"od+2", "z+2"})  # “od koga”, “s strani koga”


@dataclass(slots=True)
class VerbUse:
    """It changes the basic forms of the phrases that it is given."""

    clauses: Clauses
    verb: int  # for a participle, its *biti*
    lemma: str
    phrases: list[Phrase]
    classes: VerbClasses
    is_participle: bool = False

    se: bool = field(init=False)
    si: bool = field(init=False)
    negated: bool = field(init=False)
    subject: Subject = field(init=False)
    is_doubtful: bool = field(init=False)
    passive: bool = field(init=False)

    def __post_init__(self) -> None:
        clauses, verb = self.clauses, self.verb
        clitics = [] if self.is_participle else clauses.clitics(verb) or self._distant_clitics()
        self.se, self.si = "se" in clitics, "si" in clitics
        self.negated = clauses.is_negated(verb)
        self._mend_cases()
        self.subject = subject_of(clauses, verb, self.phrases)
        if self.subject == Subject(IMPLIED) and self._has_impersonal_form():
            self.subject = Subject(NONE)
        for phrase in self.phrases:
            is_second = phrase.basic_form == "1" and phrase is not self.subject.phrase
            if is_second and phrase.role == "PAT" and self._may_have_object:
                phrase.basic_form = "4"
        self.is_doubtful = (
            self.se and self.lemma != "biti" and self.subject.animacy not in (PERSON, BODY)
        )
        self.passive = self.is_participle or (
            self.is_doubtful
            and reflexives.is_passive(clauses, verb, self.phrases, self.subject, self.classes)
        )
        if self.passive:
            self._undo_passive()
        if self.negated:
            self._undo_negation()

    @property
    def clitic(self) -> str:
        """The headword's."""
        if self.lemma == "biti":  # “treba se je učiti”
            return ""
        if self.se:
            return "" if self.passive else "se"
        return "si" if self.si and self.lemma not in self.classes.free_si else ""

    @property
    def actor(self) -> Subject:
        """The subject that an active clause would have."""
        if not self.passive:
            return self.subject
        agent = next((phrase for phrase in self.phrases if phrase.basic_form == "1"), None)
        is_agent = agent is not None and agent.role == "ACT"
        return Subject(IMPLIED, PERSON if self.se else EITHER, agent if is_agent else None)

    def unlinked_slots(self, linked: set[str]) -> set[str]:
        """Those that no argument fills, beside the `linked` ones."""
        if self.is_participle:
            return {"4"} if self._hides_object() else set()
        if self.lemma in COPULAS or self.clauses.is_raising(self.verb):
            return set()
        slots = set()
        for form in unlinked.objects_in_tree(self.clauses, self.verb, self.phrases):
            if form == "2" and self.negated and self._may_have_object:
                slots.add("4")
            elif form != "1" and (form != "4" or self._may_have_object):
                slots.add(form)
        if self._hides_object():
            slots.add("4")
        lacks_object = self._may_have_object and "4" not in linked | slots
        if lacks_object and unlinked.may_share_object(self.clauses, self.verb):
            slots.add(SHARED_OBJECT)
        return slots | {unlinked.reported_speech(self.clauses, self.verb, linked | slots)}

    def _hides_object(self) -> bool:
        """Whether it is a passive whose subject, the object to be, is no argument of it."""
        if not self.passive or self.subject.kind in (OVERT, NONE):
            return False
        if self.subject.animacy:
            return True
        return not any(phrase.is_participant for phrase in self.phrases)  # “govori se o”

    def is_adjectives(self, phrase: Phrase) -> bool:
        """Whether its adjective governs it, and not *biti*: “je vključen v sistem”."""
        if self.lemma != "biti" or not ("+" in phrase.form or phrase.form in ("2", "4")):
            return False
        return any(other.basic_form == "adj1" for other in self.phrases)

    @property
    def _may_have_object(self) -> bool:
        return not (self.se or self.is_participle or self.lemma in COPULAS)

    def _distant_clitics(self) -> list[str]:
        """A verb that needs one may share another's, or the tree may have hung it wrongly."""
        needed = [one for one in CLITICS if f"{self.lemma} {one}" in self.classes.inherent]
        return [one for one in needed if one in map(str.lower, self.clauses.sentence.forms)]

    def _mend_cases(self) -> None:
        """Many nouns have one form for both cases, so the tree and the role outvote the tag."""
        for phrase in self.phrases:
            relation = self.clauses.relations[phrase.head]
            if phrase.basic_form == "4" and relation in SUBJECTS:
                phrase.basic_form = "4" if self.clauses.is_of_speakers(self.verb) else "1"
            elif phrase.basic_form == "1" and relation in OBJECTS and phrase.role == "PAT":
                phrase.basic_form = "4" if self._may_have_object else "1"
            elif phrase.form == "2" and self.negated and relation in SUBJECTS:
                phrase.basic_form = "2" if self.lemma in self.classes.genitive else "1"
            elif phrase.form == "2" and self.negated and self.lemma == "biti":  # “časa ni”
                phrase.basic_form = "1" if phrase.role in ("ACT", "PAT") else "2"

    def _has_impersonal_form(self) -> bool:
        impersonal = self.classes.impersonal
        return bool(impersonal) and any(
            self._with_form(phrase) in impersonal for phrase in self.phrases
        )

    def _with_form(self, phrase: Phrase) -> str:
        return f"{self.lemma}{' se' if self.se else ''} {phrase.form}"

    def _undo_passive(self) -> None:
        for phrase in self.phrases:
            if phrase is self.subject.phrase:
                phrase.basic_form = "4"
            elif phrase.role == "ACT" and phrase.form in AGENT_FORMS:
                phrase.basic_form = "1"
            elif phrase.basic_form in ("kot+1", "kakor+1", "adj1"):  # they agree with the object
                phrase.basic_form = phrase.basic_form.replace("1", "4")

    def _undo_negation(self) -> None:
        if self.clitic == "se" or self.lemma == "biti" or self.lemma in self.classes.genitive:
            return
        for phrase in self.phrases:
            if phrase.basic_form == "2" and phrase.is_participant:
                phrase.basic_form = "4"

    def signs(self) -> list[str]:
        signs = [self.lemma + " " + sign for sign in self._signs_of_verb()]
        if not self.passive:
            sign = Sign.WITH_SUBJECT if self.subject.animacy else Sign.SUBJECTLESS
            governed = (p for p in self.phrases if p.is_participant and p.basic_form != "1")
            signs += [self._with_form(phrase) + " " + sign for phrase in governed]
        return signs

    def _signs_of_verb(self) -> Iterator[Sign]:
        if self.si:
            yield Sign.SI
        elif self.se:
            yield from self._signs_of_se()
        else:
            yield Sign.PLAIN
            if not self.negated:
                yield from self._signs_of_objects()

    def _signs_of_objects(self) -> Iterator[Sign]:
        forms = {phrase.basic_form for phrase in self.phrases if phrase.is_participant}
        if "2" in forms:
            yield Sign.GENITIVE
        if "4" in forms or not forms.isdisjoint(CLAUSE_FORMS):
            yield Sign.TRANSITIVE
            if self.subject.animacy in (THING, LIKELY_THING):
                yield Sign.CAUSED_BY_THING
            elif self.subject.animacy in (PERSON, BODY):
                yield Sign.DONE_BY_PERSON

    def _signs_of_se(self) -> Iterator[Sign]:
        if not self.is_doubtful:
            yield Sign.REFLEXIVE
            return
        yield Sign.DOUBTFUL
        if any(phrase.form == "1" and phrase is not self.subject.phrase for phrase in self.phrases):
            yield Sign.DOUBTFUL_WITH_NAME
        if self.clauses.is_past(self.clauses.finite_verb(self.verb)):
            yield Sign.DOUBTFUL_IN_PAST
        if self.subject.phrase and self.subject.phrase.role == "PAT":
            yield Sign.DOUBTFUL_WITH_PATIENT
