"""Which fillers make a fixed phrase or a light verb with a word, and how a dictionary words them."""

from collections import Counter
from dataclasses import dataclass, field
from math import log2
from typing import NamedTuple

from apps.corpora.sentences import Sentence
from apps.corpora.tags import Tag, read_tag
from apps.lexicon.grammar.clauses import Clauses
from apps.lexicon.grammar.forms import ADVERB, INFINITIVE, SUPINE
from apps.lexicon.labeller.word_classes import FILLERS, PREDICATES

MARKED, FIXED, LIGHT_VERB = "marked", "fixed", "light_verb"
# Verbs that leave the meaning to their object: “imeti vpliv” is “vplivati”.
LIGHT_VERBS = frozenset(
    "imeti dati dajati delati narediti napraviti storiti opraviti opravljati izvesti izvajati "
    "izvršiti nuditi sprejeti sprejemati".split()
)
OTHER_SLOTS = frozenset({"TIME", "DUR", "FREQ", "QUANT", "REG", "CAUSE", "COND", "CONTR"})
FREE_CLASSES = ("period", "date", "person", "body_of_people", "measure", "text")
MOST_READ = 40  # of the marked pairings, and again of the others
LEAST_USES = 3
LONE_DICE = 5  # for a single use that a model marked
LEAST_DICE = 8
LEAST_DICE_WITH_PREPOSITION = 7
STRONG_DICE, STRONG_USES = 11, 10  # so much that attributes do not matter: “igrati (veliko) vlogo”
LEAST_LIGHT_SHARE = 0.03  # of the noun's uses with any word
MOST = 0.75  # what “nearly always” means
VOICELESS = tuple("cčfhkpsšt")


class Meeting(NamedTuple):
    """One use in which the word has the filler."""

    sentence: Sentence
    position: int
    head: int
    is_gold: bool  # people gave its roles
    is_negated: bool
    marked_heads: list[int]  # of the use's PHRAS arguments

    @property
    def tag(self) -> Tag:
        return read_tag(self.sentence.tags[self.head])


@dataclass
class Pairing:
    """A word with one filler in one basic form."""

    lemma: str
    form: str
    filler: str
    word_uses: int
    filler_uses: int  # with any word
    roles: Counter[str] = field(default_factory=Counter)

    @property
    def uses(self) -> int:
        return self.roles.total()

    @property
    def log_dice(self) -> float:
        return 14 + log2(2 * self.uses / (self.word_uses + max(self.filler_uses, self.uses)))


def worth_reading(pairings: list[Pairing]) -> list[Pairing]:
    """Those whose counts are the most promising."""
    marked = [one for one in pairings if _is_marked(one)]
    others = [one for one in pairings if _may_be_light(one) or _is_attracted(one)]
    marked.sort(key=lambda one: -one.uses)
    others.sort(key=lambda one: -pull(one.uses, one.filler_uses))
    return marked[:MOST_READ] + [one for one in others if not _is_marked(one)][:MOST_READ]


def pull(together: int, anywhere: int) -> float:
    """High for a filler that is common with a word, and seldom found with others."""
    return together * together / max(together, anywhere)


def kind_of(pairing: Pairing, meetings: list[Meeting]) -> str:
    """ "" for a free combination. `meetings` are a sample of its uses."""
    if pairing.form in (INFINITIVE, SUPINE):
        return MARKED if _is_set_infinitive(pairing) else ""
    if _is_marked(pairing):
        return MARKED if _can_be_trusted(pairing, meetings) else ""
    if not _nearly_all([one.tag.is_noun and not one.tag.is_proper_noun for one in meetings]):
        return ""
    if _may_be_light(pairing):
        return LIGHT_VERB
    is_strong = pairing.uses >= STRONG_USES and pairing.log_dice >= STRONG_DICE
    return FIXED if is_strong or _is_frozen(meetings) else ""


def _is_marked(pairing: Pairing) -> bool:
    """The labeller's stray PHRAS on a common filler does not count."""
    if pairing.form == "1":
        return False
    marked = pairing.roles["PHRAS"]
    if pairing.form not in (INFINITIVE, SUPINE):
        marked += pairing.roles["MWPRED"]
    if pairing.form == ADVERB and pairing.lemma == "imeti":  # “imeti rad” is mostly labelled so
        marked += pairing.roles["MODAL"] if pairing.uses >= LEAST_USES else 0
    return 2 * marked >= pairing.uses


def _can_be_trusted(pairing: Pairing, meetings: list[Meeting]) -> bool:
    if not _nearly_all([one.tag.is_content_word for one in meetings]):
        return False  # “drug drugega”
    if any(one.is_gold and one.head in one.marked_heads for one in meetings):
        return True
    if pairing.uses == 1:
        return pairing.log_dice >= LONE_DICE
    return pairing.uses >= LEAST_USES or _is_frozen(meetings)


def _is_set_infinitive(pairing: Pairing) -> bool:
    """“Dati vedeti”, “iti spat”. A modal or a phase verb takes any infinitive."""
    is_free = PREDICATES.get(pairing.lemma) in ("modal", "phase")
    return not is_free and pairing.roles["MWPRED"] >= LEAST_USES


def _may_be_light(pairing: Pairing) -> bool:
    if pairing.lemma not in LIGHT_VERBS or pairing.form != "4":
        return False
    if FILLERS.get(pairing.filler) in (*FREE_CLASSES, "body"):
        return False
    return pairing.uses >= max(LEAST_USES, LEAST_LIGHT_SHARE * pairing.filler_uses)


def _is_attracted(pairing: Pairing) -> bool:
    if pairing.form == "1" or pairing.roles.most_common(1)[0][0] in OTHER_SLOTS:
        return False
    if FILLERS.get(pairing.filler) in FREE_CLASSES:
        return False
    least = LEAST_DICE_WITH_PREPOSITION if "+" in pairing.form else LEAST_DICE
    return pairing.uses >= LEAST_USES and pairing.log_dice >= least


def _is_frozen(meetings: list[Meeting]) -> bool:
    """A free noun changes its number and takes attributes; that of “priti do izraza” does not."""
    shapes = Counter((one.tag.number, *_attributes(one)) for one in meetings)
    return shapes.most_common(1)[0][1] >= MOST * len(meetings)


def _nearly_all(facts: list[bool]) -> bool:
    return sum(facts) >= MOST * len(facts)


def _attributes(meeting: Meeting) -> list[str]:
    """Its adjectives and genitives. A parser hangs too many prepositional phrases on a noun."""
    clauses = Clauses(meeting.sentence)
    tags = {child: clauses.tags[child] for child in clauses.children[meeting.head]}
    return [
        meeting.sentence.lemmas[child]
        for child, tag in tags.items()
        if not tag.is_preposition and tag.case in (meeting.tag.case or "2", "2")
    ]


def wording(headword: str, pairing: Pairing, meetings: list[Meeting]) -> str:
    """ "" if no use shows the form to print. The words are inflected as they were met."""
    if pairing.form == ADVERB:
        return f"{headword} {pairing.filler}"  # not “rada” or “raje”
    basic = [one for one in meetings if _shows_form(one, pairing.form)]
    negated = [one for one in meetings if one.is_negated]
    if not basic or (len(negated) >= LEAST_USES and len(negated) == len(meetings)):
        headword, basic = f"ne {headword}", negated  # “ne imeti pojma”
    if not basic:
        return ""
    whole, count = Counter(map(_whole_phrase, basic)).most_common(1)[0]
    if pairing.form not in (INFINITIVE, SUPINE) and count >= MOST * len(basic):
        return f"{headword} {whole}"
    word = Counter(_spelt(one.sentence, one.head) for one in basic).most_common(1)[0][0]
    return " ".join(filter(None, [headword, _preposition(pairing.form, word), word]))


def _shows_form(meeting: Meeting, form: str) -> bool:
    """Negation, a numeral or the passive may have put it in another case."""
    return not form.isdigit() or meeting.tag.case == form


def _whole_phrase(meeting: Meeting) -> str:
    """With its adjectives, and the idiom's other parts: “tiščati glavo v pesek”."""
    clauses = Clauses(meeting.sentence)
    heads = meeting.marked_heads if meeting.head in meeting.marked_heads else [meeting.head]
    words = []
    for head in sorted(heads):
        tags = {child: clauses.tags[child] for child in clauses.children[head] if child < head}
        words += [word for word, tag in tags.items() if tag.is_preposition or tag.is_adjective]
        words.append(head)
    return " ".join(_spelt(meeting.sentence, word) for word in words)


def _spelt(sentence: Sentence, position: int) -> str:
    form = sentence.forms[position]
    return form if sentence.lemmas[position][:1].isupper() else form.lower()


def _preposition(form: str, following: str) -> str:
    preposition = form.rpartition("+")[0]
    if preposition == "z" and following.startswith(VOICELESS):
        return "s"
    if preposition == "k" and following.startswith(("k", "g")):
        return "h"
    return preposition
