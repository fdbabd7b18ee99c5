"""What a sentence's syntax says about a predicate's clause, in JOS, UD or neither."""

from collections.abc import Iterator
from functools import cached_property

from apps.corpora.sentences import Sentence
from apps.corpora.tags import Tag, read_tag
from apps.lexicon.grammar.guessed_trees import guess_tree
from apps.lexicon.grammar.headwords import CLITICS

SUBJECTS = frozenset({"Sb", "nsubj", "csubj", "nsubj:pass", "csubj:pass"})
OBJECTS = frozenset({"Obj", "obj", "iobj"})
INFINITIVE_RELATIONS = frozenset({"Atr", "Obj", "Sb", "xcomp", "ccomp", "csubj"})
AUXILIARY_RELATIONS = frozenset({"PPart", "aux", "cop", ""})
MOST_INFINITIVES = 10  # in one chain
# Modal and phase verbs. With an infinitive they make one predicate, and its clitic is the infinitive's.
RAISING_VERBS = frozenset(
    "morati moči smeti hoteti utegniti znati nameravati skušati poskušati poskusiti "
    "začeti začenjati pričeti pričenjati nehati prenehati".split()
)


class Clauses:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.tags = list(map(read_tag, sentence.tags))
        self.heads, self.relations = sentence.tree or guess_tree(sentence, self.tags)
        # The two extra lists take the children of ROOT (-1) and UNKNOWN (-2).
        self.children: list[list[int]] = [[] for _ in range(len(self.heads) + 2)]
        for position, head in enumerate(self.heads):
            self.children[head].append(position)
        self.corrected_forms = {word: form for (_, word), form in sentence.corrected_forms.items()}
        for word, form in self.corrected_forms.items():
            self._follow_correction(word, form)

    def _follow_correction(self, word: int, form: str) -> None:
        """A curator's form outvotes a tree that took a subject for an object, or the reverse."""
        is_no_subject = self.relations[word] in SUBJECTS and form in ("3", "4")
        if is_no_subject or (self.relations[word] in OBJECTS and form == "1"):
            self.relations = self.relations.copy()
            self.relations[word] = "dep"

    def clause_head(self, position: int) -> int:
        """The token that carries the function words of this token's clause."""
        head = self.heads[position]
        return head if self.relations[position] == "cop" and head >= 0 else position

    def governors(self, verb: int) -> Iterator[int]:
        """The predicates above an infinitive, nearest first: “ni bil dolžan začeti delati”."""
        for _ in range(MOST_INFINITIVES):
            link = self.clause_head(verb)
            tag, head = self.tags[verb], self.heads[link]
            if head < 0 or self.relations[link] not in INFINITIVE_RELATIONS:
                return
            if tag.is_verb and not tag.is_infinitive_or_supine:
                return
            if not self._is_predicate(head):
                return
            yield head
            verb = head

    def _is_predicate(self, position: int) -> bool:
        """A verb, or an adjective or an adverb that completes a copula."""
        tag = self.tags[position]
        if not (tag.is_adjective or tag.is_adverb):
            return tag.is_verb
        if self.relations[position] == "Atr":  # JOS hangs it on the copula
            return self.heads[position] >= 0 and self.tags[self.heads[position]].is_verb
        return any(self.relations[child] == "cop" for child in self.children[position])

    def clitics(self, verb: int) -> list[str]:
        """Se before si. “Se morajo umikati” has the se of umikati, wherever the tree hangs it."""
        found = self._attached_clitics(verb)
        if self.tags[verb].is_infinitive:
            for governor in self.governors(verb):
                if self.tags[governor].is_main_verb and not self.is_raising(governor):
                    break
                found |= self._attached_clitics(governor)
        if not found or self.is_raising(verb):
            return []
        return sorted(found.intersection(CLITICS))

    def _attached_clitics(self, verb: int) -> set[str]:
        found = set()
        for child in self.children[self.clause_head(verb)]:
            if self.tags[child].is_reflexive_pronoun:
                found.add(self.sentence.forms[child].lower())
        return found

    def is_raising(self, verb: int) -> bool:
        if self.sentence.lemmas[verb] not in RAISING_VERBS:
            return False
        return any(self.tags[child].is_infinitive for child in self.children[verb])

    def is_negated(self, verb: int) -> bool:
        """Negation reaches down a chain of infinitives: “ne morem najti ključa”."""
        if self._has_negation(verb):
            return True
        is_governed = self.tags[verb].is_infinitive_or_supine
        if not is_governed:
            return False
        head = self.heads[verb]
        if head >= 0 and self.tags[head].is_noun and self.relations[head] in OBJECTS:
            return self._has_negation(self.heads[head])  # “nima pravice izbrati imena”
        return any(map(self._has_negation, self.governors(verb)))

    def _has_negation(self, verb: int) -> bool:
        tags = self.tags
        if tags[verb].is_negated:
            return True
        for child in self.children[self.clause_head(verb)]:
            tag = tags[child]
            if tag.is_particle and self.sentence.lemmas[child] == "ne":
                return True
            if tag.is_negated and tag.is_auxiliary and self.relations[child] in AUXILIARY_RELATIONS:
                return True
        return False

    def finite_verb(self, verb: int) -> int:
        """Itself, or the highest predicate above an infinitive."""
        if not self.tags[verb].is_infinitive_or_supine:
            return verb
        return [verb, *self.governors(verb)][-1]

    def _verb_tags(self, predicate: int) -> list[Tag]:
        """Its own and its auxiliaries', which have the person that a participle lacks."""
        found = [self.tags[predicate]]
        for child in self.children[self.clause_head(predicate)]:
            if self.tags[child].is_auxiliary and self.relations[child] in AUXILIARY_RELATIONS:
                found.append(self.tags[child])
        return found

    def is_of_speakers(self, predicate: int) -> bool:
        """In the first or the second person."""
        if self.tags[predicate].is_of_speakers:
            return True
        return self._has_speakers and any(tag.is_of_speakers for tag in self._verb_tags(predicate))

    @cached_property
    def _has_speakers(self) -> bool:
        return any(tag.is_of_speakers for tag in self.tags)

    def is_past(self, predicate: int) -> bool:
        return any(tag.is_l_participle for tag in self._verb_tags(predicate))

    def may_be_impersonal(self, predicate: int) -> bool:
        """Singular, and neuter if it has a gender."""
        tags = self._verb_tags(predicate)
        is_singular = {tag.number for tag in tags} - {"", "-"} == {"s"}
        return is_singular and not any(tag.gender in ("m", "f") for tag in tags)

    def earlier_conjunct(self, predicate: int) -> int | None:
        """The predicate that *in* or *ter* joins it to. JOS does not link clauses."""
        top = self.clause_head(predicate)
        if self.relations[top] not in ("conj", "Coord") or (head := self.heads[top]) < 0:
            return None
        copulas = (child for child in self.children[head] if self.relations[child] == "cop")
        return head if self.tags[head].is_verb else next(copulas, None)

    def agree(self, one: int, other: int) -> bool:
        first, second = self.tags[one], self.tags[other]
        if first.is_l_participle and second.is_l_participle and first.gender != second.gender:
            return False
        return first.number == second.number and not self.is_of_speakers(one)
