"""From a sentence with role links to the uses of its verbs and adjectives."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from apps.common.errors import gettext_noop
from apps.corpora.sentences import ROOT, UNKNOWN, Sentence
from apps.corpora.tags import read_tag
from apps.lexicon.grammar import examples
from apps.lexicon.grammar.animacy import EITHER, animacy_of
from apps.lexicon.grammar.arguments import (
    FIXED,
    SUBJECT,
    VERBAL_FORMS,
    Phrase,
    filler,
    fixed_slot,
    slot_of,
)
from apps.lexicon.grammar.clauses import Clauses
from apps.lexicon.grammar.forms import form_of, is_clause, noun_form
from apps.lexicon.grammar.frames import Variant, role_order
from apps.lexicon.grammar.headwords import headword_of
from apps.lexicon.grammar.inflection import verb_of
from apps.lexicon.grammar.subjects import NONE, Subject
from apps.lexicon.grammar.verb_classes import UNLEARNT, VerbClasses
from apps.lexicon.grammar.verb_uses import VerbUse

GRAMMAR = 1  # raise it when the rules change, and stored corpora are read again
# Why a link gives no frame.
REASONS = {
    "root": gettext_noop("it hangs on the sentence, not on a word"),
    "no_predicate": gettext_noop("it names no predicate, and there is no syntax to find one by"),
    "part_of_speech": gettext_noop("its predicate is neither a verb nor an adjective"),
    "no_lemma": gettext_noop("its predicate has no lemma"),
    "itself": gettext_noop("it joins a word to itself"),
    "repeated": gettext_noop("it repeats another link"),
}
PASSIVE_ENDINGS = ("n", "t")  # of participles: napisan, odprt; not odcvetel or leteč
PARTICIPLE_KEYS = 2**15  # more than any position
Link = tuple[tuple[int, str], int]  # a role in its display order, and its argument's position


class Dependent(NamedTuple):
    """An argument, as it is stored."""

    role: str
    head: int
    form: str
    basic_form: str
    filler: str
    slot: str
    animacy: str


class Use(NamedTuple):
    lemma: tuple[str, str]  # its word, and "V" or "A"
    clitic: str  # its headword's
    position: int
    aspect: str  # the tag's letter
    variant: Variant  # its roles are "" for a main verb with no link
    arguments: list[Dependent]  # in display order
    slots: str
    actor: str
    penalty: int
    label: str  # the id of a sense
    signs: list[str]  # to learn its verb's class from


def is_verb_of_participle(sentence: Sentence, position: int, part_of_speech: str) -> bool:
    return part_of_speech == "V" and read_tag(sentence.tags[position]).is_adjective


def key_of(sentence: Sentence, fingerprint: int, position: int, part_of_speech: str) -> int:
    """A participle is a use of an adjective and of a verb, which need a key each."""
    if is_verb_of_participle(sentence, position, part_of_speech):
        return fingerprint + position + PARTICIPLE_KEYS
    return fingerprint + position


def extract_uses(
    sentence: Sentence,
    unframed: Counter[str],
    classes: VerbClasses = UNLEARNT,
) -> list[Use]:
    """The sentence's uses in order. Each link that gives no frame is counted in `unframed`."""
    links = _links(sentence, unframed)
    if not links:
        return []
    reader = _Reader(Clauses(sentence), links, classes)
    uses = [use for position in links for use in reader.uses_at(position)]
    return sorted(uses, key=lambda use: (use.position, use.lemma[1]))


def use_at(sentence: Sentence, position: int, lemma: tuple[str, str], classes: VerbClasses) -> Use:
    """Of a stored use. It stays one, with no roles, when a correction has taken its links away."""
    links = _links(sentence, Counter())
    if not is_verb_of_participle(sentence, position, lemma[1]):
        reader = _Reader(Clauses(sentence), {position: [], **links}, classes)
        return next(reader.uses_at(position))
    reader = _Reader(Clauses(sentence), links, classes)
    for use in (use for predicate in links for use in reader.uses_at(predicate)):
        if (use.position, use.lemma[1]) == (position, "V"):
            return use
    return Use(
        lemma, "", position, "", Variant("", passive=True), [], "", NONE, examples.MOST, "", []
    )


def _links(sentence: Sentence, unframed: Counter[str]) -> dict[int, list[Link]]:
    """By predicate."""
    tags, lemmas = list(map(read_tag, sentence.tags)), sentence.lemmas
    links: dict[int, list[Link]] = {
        position: [] for position, tag in enumerate(tags) if tag.is_main_verb and lemmas[position]
    }
    for position in sentence.senses:  # a labelled biti is a use, whatever its tag
        if tags[position].is_verb and lemmas[position]:
            links[position] = []
    for predicate, argument, role in sentence.links:
        link = (_role_order(role), argument)
        if predicate == ROOT:
            unframed["root"] += 1
        elif predicate == UNKNOWN:
            unframed["no_predicate"] += 1
        elif not tags[predicate].can_be_predicate:
            unframed["part_of_speech"] += 1
        elif not lemmas[predicate]:
            unframed["no_lemma"] += 1
        elif predicate == argument:
            unframed["itself"] += 1
        elif link in links.setdefault(predicate, []):
            unframed["repeated"] += 1
        else:
            links[predicate].append(link)
    return links


_role_order = lru_cache(1024)(role_order)


@lru_cache(2**16)
def _lemma(lemma: str, part_of_speech: str) -> tuple[str, str]:
    return headword_of(lemma, part_of_speech) or lemma, part_of_speech


class _Reader:
    """Of one sentence."""

    def __init__(
        self, clauses: Clauses, links: dict[int, list[Link]], classes: VerbClasses
    ) -> None:
        self.clauses, self.sentence = clauses, clauses.sentence
        self.links, self.classes = links, classes
        self.penalty = examples.sentence_penalty(clauses.sentence)
        self.read_participles: set[int] = set()

    def uses_at(self, position: int) -> Iterator[Use]:
        tag = self.clauses.tags[position]
        lemma = _lemma(self.sentence.lemmas[position], tag.part_of_speech)
        phrases = self._phrases(position, self.links[position])
        if tag.is_adjective:
            yield self._adjective_use(lemma, position, phrases)
            return
        participles = []
        if lemma[0] == "biti":  # “hiša je zgrajena”
            complements = (phrase.head for phrase in phrases if phrase.role == "RESLT")
            participles = list(filter(self._is_passive_participle, complements))
        reading = VerbUse(self.clauses, position, lemma[0], phrases, self.classes)
        use = self._verb_use(reading, position, tag.aspect.strip("-"))
        if participles:
            use = use._replace(
                variant=use.variant._replace(passive=True), penalty=use.penalty + examples.DISGUISED
            )
        yield use
        for participle in participles:
            yield from self._participle_use(position, participle)

    def _phrases(self, predicate: int, links: Iterable[Link]) -> list[Phrase]:
        phrases = []
        for (_, role), head in sorted(links):
            form = form_of(self.clauses, head, predicate)
            phrases.append(Phrase(role, head, form, noun_form(self.clauses, head, predicate, form)))
        return phrases

    def _is_passive_participle(self, position: int) -> bool:
        is_participle = self.clauses.tags[position].is_participial_adjective
        return is_participle and self.sentence.lemmas[position].endswith(PASSIVE_ENDINGS)

    def _participle_use(self, copula: int, participle: int) -> Iterator[Use]:
        """Its arguments are those of its *biti* and its own."""
        verb = verb_of(self.sentence.lemmas[participle].lower())
        if not verb or participle in self.read_participles:
            return
        self.read_participles.add(participle)
        both = [*self.links[copula], *self.links.get(participle, [])]
        links = {head: (role, head) for role, head in both if head not in (copula, participle)}
        phrases = self._phrases(copula, links.values())
        phrases = [phrase for phrase in phrases if not self._is_passive_participle(phrase.head)]
        reading = VerbUse(self.clauses, copula, verb, phrases, self.classes, is_participle=True)
        use = self._verb_use(reading, participle, "")
        # A corpus's own label on a participle is the adjective's. Only an export's may be the verb's.
        label = use.label if participle in self.sentence.sense_notes else ""
        yield use._replace(label=label, signs=[])

    def _adjective_use(self, lemma: tuple[str, str], position: int, phrases: list[Phrase]) -> Use:
        arguments = [self._dependent(phrase, self._slot(phrase, position)) for phrase in phrases]
        passive = self._is_passive_participle(position)
        penalty = examples.use_penalty(self.clauses, position, phrases, Subject(NONE))
        return Use(
            lemma,
            clitic="",
            position=position,
            aspect="",
            variant=Variant(_roles(phrases), passive=passive),
            arguments=arguments,
            slots=" ".join(sorted(_slots(arguments))),
            actor=NONE,
            penalty=min(self.penalty + penalty, examples.MOST),
            label=self.sentence.senses.get(position, ""),
            signs=[],
        )

    def _verb_use(self, reading: VerbUse, position: int, aspect: str) -> Use:
        phrases, actor, clitic = reading.phrases, reading.actor, reading.clitic
        arguments = []
        for phrase in phrases:
            if phrase is actor.phrase:
                slot = SUBJECT
            elif self.sentence.forms[phrase.head].lower() == clitic or reading.is_adjectives(
                phrase
            ):
                slot = ""
            else:
                slot = self._slot(phrase, reading.verb)
            arguments.append(self._dependent(phrase, slot))
        slots = _slots(arguments)
        penalty = examples.use_penalty(self.clauses, reading.verb, phrases, reading.subject)
        if reading.passive:
            penalty += examples.DISGUISED
        return Use(
            (reading.lemma, "V"),
            clitic=clitic,
            position=position,
            aspect=aspect,
            variant=Variant(
                _roles(phrases),
                se=reading.se,
                si=reading.si,
                negated=reading.negated,
                passive=reading.passive,
                subject=reading.subject.kind,
            ),
            arguments=arguments,
            slots=" ".join(sorted((slots | reading.unlinked_slots(slots)) - {""})),
            actor=NONE if actor.kind == NONE else actor.animacy or EITHER,
            penalty=min(self.penalty + penalty, examples.MOST),
            label=self.sentence.senses.get(position, ""),
            signs=reading.signs(),
        )

    def _slot(self, phrase: Phrase, predicate: int) -> str:
        is_of_adjective = self.clauses.tags[predicate].is_adjective
        return slot_of(phrase.role, phrase.basic_form, is_of_adjective) or fixed_slot(
            self.clauses, predicate, phrase
        )

    def _dependent(self, phrase: Phrase, slot: str) -> Dependent:
        sentence, head = self.sentence, phrase.head
        word, tag = sentence.lemmas[head] or sentence.forms[head], self.clauses.tags[head]
        if tag.is_bound_pronoun:  # its lemma, *vame*, has the preposition and another person
            word = {"1": "jaz", "2": "ti", "3": "on"}.get(tag.person, "se")
        has_filler = phrase.form in VERBAL_FORMS or not is_clause(self.clauses, head, phrase.form)
        return Dependent(
            phrase.role,
            head,
            phrase.form,
            phrase.basic_form,
            filler(word, tag.is_proper_noun) if has_filler else "",
            slot,
            animacy_of(word, tag.code),
        )


def _roles(phrases: Iterable[Phrase]) -> str:
    return " ".join([phrase.role for phrase in phrases])


def _slots(arguments: Iterable[Dependent]) -> set[str]:
    """“Na jug v Italijo” is one place, so a circumstance counts once."""
    slots: dict[str, str] = {}
    for argument in arguments:
        slot = argument.slot.partition(FIXED)[0]
        slots.setdefault(slot.partition(":")[0], slot)
    return set(slots.values()) - {"", SUBJECT}
