"""What a sentence's syntax says about a predicate and its arguments, in JOS, UD or neither."""

from itertools import chain, pairwise

from apps.corpora.sentences import UNKNOWN, Sentence, Tree
from apps.corpora.tags import case_number
from apps.lexicon.frames import NEGATED, SE, SI

ADVERB, CLAUSE, INFINITIVE, SUPINE, OTHER = "adv", "clause", "inf", "sup", "other"
PREPOSITION_SPELLINGS = {"s": "z", "h": "k"}
CLITICS = {"se": SE, "si": SI}
QUANTIFIERS = frozenset(
    "veliko malo nekaj več manj največ najmanj dovolj precej preveč premalo mnogo toliko koliko "
    "nekoliko ogromno dosti pol nič".split()
)
SUBJECTS = frozenset({"Sb", "nsubj", "csubj", "nsubj:pass", "csubj:pass"})
INFINITIVE_RELATIONS = frozenset({"Atr", "Obj", "xcomp"})
MOST_INFINITIVES = 10  # in one chain
# What UD hangs on a copula's complement although it belongs to the clause.
CLAUSE_RELATIONS = frozenset(
    {
        "cop",
        "aux",
        "mark",
        "nsubj",
        "csubj",
        "advcl",
        "cc",
        "punct",
        "parataxis",
        "expl",
        "discourse",
    }
)


class Clauses:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.tags = sentence.tags
        self.heads, self.relations = sentence.tree or _guess_tree(sentence)
        # The two extra lists take the children of ROOT (-1) and UNKNOWN (-2).
        self.children: list[list[int]] = [[] for _ in range(len(self.heads) + 2)]
        for position, head in enumerate(self.heads):
            self.children[head].append(position)

    def _clause_head(self, position: int) -> int:
        """The token that carries the function words of this token's clause."""
        head = self.heads[position]
        return head if self.relations[position] == "cop" and head >= 0 else position

    def clitic_and_negation(self, verb: int) -> int:
        traits = NEGATED if self._is_negated(verb) else 0
        for child in self.children[self._clause_head(verb)]:
            if self.tags[child][:2] == "Px":
                traits |= CLITICS.get(self.sentence.forms[child].lower(), 0)
        # Negation reaches down a chain of infinitives: “ne morem najti ključa”.
        for _ in range(MOST_INFINITIVES):
            link = self._clause_head(verb)
            if (
                self.tags[verb][3:4] not in ("n", "u")
                or self.relations[link] not in INFINITIVE_RELATIONS
            ):
                break
            verb = self.heads[link]
            if verb < 0 or self.tags[verb][:1] != "V":
                break
            if self._is_negated(verb):
                return traits | NEGATED
        return traits

    def _is_negated(self, verb: int) -> bool:
        tags = self.tags
        if tags[verb][7:] == "y":
            return True
        for child in self.children[self._clause_head(verb)]:
            tag = tags[child]
            if tag == "Q":
                if self.sentence.lemmas[child] == "ne":
                    return True
            elif (
                tag[7:] == "y" and tag[:2] == "Va" and self.relations[child] in ("PPart", "aux", "")
            ):
                return True
        return False

    def is_subject(self, argument: int, form: str) -> bool:
        relation = self.relations[argument]
        return relation in SUBJECTS if relation else form == "1"

    def form(self, argument: int, predicate: int) -> str:
        """An argument's form as VALLEX writes it: "4", "v+5", "da", "inf"."""
        tags, relations = self.tags, self.relations
        tag = tags[argument]
        if tag[:1] == "V":
            return self._clause_form(argument)
        case = case_number(tag)
        preposition = conjunction = ""
        # With a copula, UD hangs the conjunction of the whole clause on this token.
        is_complement = self._clause_head(predicate) == argument
        for child in self.children[argument]:
            kind = tags[child][:1]
            if kind == "S":
                if not preposition and relations[child] != "Coord":
                    preposition, governed = self._word(child), case_number(tags[child])
            elif kind == "V":
                if relations[child] == "cop" and not is_complement:
                    return self._clause_form(child)
            elif kind == "C":
                if tags[child] == "Cs" and not (is_complement and relations[child] == "mark"):
                    conjunction = self._word(child)
            elif case == "2" and child < argument:  # “pet ljudi” stands in its quantifier's case
                if kind == "M" and case_number(tags[child]) in ("1", "4"):
                    case = case_number(tags[child])
                elif tags[child][:2] == "Md" or self.sentence.lemmas[child] in QUANTIFIERS:
                    case = "1" if relations[argument] in SUBJECTS or is_complement else "4"
        bare = case or (ADVERB if tag[:1] in ("R", "Q") else OTHER)
        if preposition:
            return f"{PREPOSITION_SPELLINGS.get(preposition, preposition)}+{governed or bare}"
        if conjunction:
            return f"{conjunction}+{bare}"
        return f"adj{case}" if tag[:1] == "A" and case else bare

    def _clause_form(self, verb: int) -> str:
        if self.tags[verb][3:4] in ("n", "u"):
            return INFINITIVE if self.tags[verb][3] == "n" else SUPINE
        for child in self.children[self._clause_head(verb)]:
            is_conjunction = self.tags[child] == "Cs" or self.relations[child] in ("mark", "Conj")
            if (
                is_conjunction
                and self.tags[child + 1 : child + 2] == ["Cs"]
                and self.heads[child + 1] == child
            ):
                return self._word(child + 1)  # “medtem ko”, “tako da”
            if self.tags[child] == "Cs" or (self.tags[child] == "Q" and self._word(child) == "ali"):
                return self._word(child)
        return CLAUSE

    def _word(self, position: int) -> str:
        word = (self.sentence.lemmas[position] or self.sentence.forms[position]).lower()
        return word if word.isalpha() and len(word) < 20 else OTHER

    def span(self, argument: int, predicate: int, others: set[int]) -> list[int]:
        """The words of an argument, without the predicate, `others` and what hangs on them."""
        top = self._clause_head(argument)
        is_complement = self._clause_head(predicate) == argument
        found, waiting = {top, argument}, [top]
        while waiting:
            head = waiting.pop()
            for child in self.children[head]:
                if child in found or child == predicate or child in others:
                    continue
                if is_complement and head == top and self._belongs_to_clause(child):
                    continue
                found.add(child)
                waiting.append(child)
        words = sorted(p for p in found if self.tags[p] != "Z" or p == argument)
        gaps = (range(word + 1, following) for word, following in pairwise(words))
        return sorted(chain(words, *(gap for gap in gaps if all(self.tags[p] == "Z" for p in gap))))

    def _belongs_to_clause(self, child: int) -> bool:
        if self.relations[child] in CLAUSE_RELATIONS or self.tags[child] in ("Q", "Cc"):
            return True
        return self.relations[child] == "conj" and (
            self.tags[child][:1] == "V"
            or any(self.relations[c] == "cop" for c in self.children[child])
        )


def _guess_tree(sentence: Sentence) -> Tree:
    """Without syntax, attach function words and modifiers by their place in the sentence."""
    tags = sentence.tags
    heads = [UNKNOWN] * len(tags)
    arguments = {argument for _, argument, _ in sentence.links}
    predicates = {predicate for predicate, _, _ in sentence.links}
    noun = UNKNOWN
    for position in reversed(range(len(tags))):
        kind = tags[position][:1]
        if kind == "N" or position in arguments:
            noun = position
        elif kind in ("S", "A", "M") or (
            kind == "P" and case_number(tags[position]) == case_number(tags[noun % len(tags)])
        ):
            heads[position] = noun
            if kind == "S":
                noun = UNKNOWN
        elif kind != "R":
            noun = UNKNOWN
    start = 0
    for end, tag in enumerate([*tags, "Z"]):
        if tag not in ("Z", "Cc"):
            continue
        clause = range(start, end)
        start = end + 1
        verbs = [
            p for p in clause if tags[p][:2] == "Vm" or (tags[p][:1] == "V" and p in predicates)
        ]
        for position in clause if verbs else ():
            tag = tags[position]
            is_clitic = tag[:2] == "Px" and sentence.forms[position].lower() in CLITICS
            if position not in verbs and (is_clitic or tag in ("Cs", "Q") or tag[:2] == "Va"):
                heads[position] = verbs[0]
    return Tree(heads, [""] * len(tags))
