"""Which slots of its uses a word governs, and so which patterns it has."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import log

from apps.lexicon.grammar.arguments import CLAUSE_FORMS, DIRECTIONS, REPORTED, SHARED_OBJECT
from apps.lexicon.grammar.forms import ADVERB, INFINITIVE, SUPINE

Forms = tuple[str, ...]  # the basic forms of a pattern's complements, but for its subject
Governed = Mapping[str, str]  # for each slot that is a complement, its form in patterns

# The share of all verbs' uses that have each as a circumstance, in ssj500k.
USUAL = {"LOC": 0.1, "MANN": 0.125, "v+5": 0.075, "na+5": 0.035, "z+6": 0.035}
USUAL_OF_OTHERS = 0.025
BY_ROLE = frozenset({"LOC", "MANN", "DUR", "QUANT", "ACMP"})  # a word may govern these in any form
LEAST_SHARE = 0.1
TIMES_USUAL = 4
LEAST_SURPRISE = 4.5  # in nats: chance gives as many about once in a hundred words
MISTAKES = 0.12  # the share of a word's automatic uses that may have a wrong object
SLIPS = 0.005  # and of the uses whose roles people gave
ENOUGH = 3  # uses, to make a complement of a circumstance
PARTITIVES = 1 / 3  # for each accusative, at most
FEW_USES = 8
WORD_ORDER = ("3", "4", "2", "1", "adj1", "adj4")


def complements(uses_by_slots: Mapping[str, int], sure: Iterable[str]) -> Governed:
    """Participants, and circumstances that the word is known by.

    `sure` are the slots of those uses whose roles no program gave.
    """
    word = _Word(uses_by_slots, {slot for slots in sure for slot in slots.split()})
    found = {slot for form, alike in word.by_form.items() for slot in word.governed(form, alike)}
    for role in BY_ROLE & word.by_role.keys():
        if word.is_typical(word.by_role[role], role):
            found |= word.by_role[role]
    if word.count(found & CLAUSE_FORMS) >= LEAST_SHARE * word.total:  # it is a verb of saying
        found.add(REPORTED)
    if 2 * word.count(found & {"4"}) > word.total - word.count([SHARED_OBJECT]):
        found.add(SHARED_OBJECT)
    return {slot: slot.rpartition(":")[2] for slot in found} | word.objects()


class _Word:
    def __init__(self, uses_by_slots: Mapping[str, int], vouched: set[str]) -> None:
        self.uses_by_slots, self.vouched = uses_by_slots, vouched
        self.total = sum(uses_by_slots.values())
        self.having: defaultdict[str, set[str]] = defaultdict(set)  # by slot, the sets that have it
        for slots in uses_by_slots:
            for slot in slots.split():
                self.having[slot].add(slots)
        self.by_form: defaultdict[str, set[str]] = defaultdict(set)
        self.by_role: defaultdict[str, set[str]] = defaultdict(set)
        for slot in self.having.keys() - {REPORTED, SHARED_OBJECT}:
            role, _, form = slot.rpartition(":")
            # A preposition makes one slot, whatever its roles. “Čakati uro” is no “čakati koga”.
            self.by_form[form if "+" in form else slot].add(slot)
            self.by_role[role].add(slot)

    def count(self, slots: Iterable[str]) -> int:
        """Of the uses that have any of them."""
        return sum(
            map(self.uses_by_slots.__getitem__, set().union(*(self.having[s] for s in slots)))
        )

    def governed(self, form: str, alike: set[str]) -> set[str]:
        """Those of a form's slots that are complements."""
        participants = set(filter(_is_always_governed, alike))
        count, sure_count = self.count(alike), self.count(participants)
        is_wavering = participants != alike and _role(form) not in BY_ROLE
        if is_wavering and self.is_typical(alike, form):
            return alike
        if not participants or not self._is_no_mistake(form, participants, sure_count):
            return set(filter(self._is_sole_aim, alike))
        # Where most are participants, the others' roles only waver.
        return alike if sure_count >= ENOUGH and 2 * sure_count >= count else participants

    def is_typical(self, slots: set[str], kind: str) -> bool:
        """A verb with an object has less need of a circumstance, so more uses must show it."""
        count = self.count(slots)
        least = ENOUGH + 1 if 2 * self.count(["4"]) >= self.total else ENOUGH
        return count >= least and _is_far_above_usual(count, self.total, kind)

    def _is_no_mistake(self, form: str, slots: set[str], count: int) -> bool:
        """A program gives any word a few arguments that it cannot have, most of all in bare cases."""
        if self.total < FEW_USES:
            return True
        if self.vouched.isdisjoint(slots):
            least = MISTAKES if form in ("1", "2", "4") else MISTAKES / 3
            return count > 1 and count >= least * self.total
        return count >= max(SLIPS * self.total, 2 if "+" in form else 1)

    def _is_sole_aim(self, slot: str) -> bool:
        """“Pripraviti se, da”: with nothing else to govern, a word governs its aim."""
        return _role(slot) == "AIM" and 2 * self.uses_by_slots.get(slot, 0) > self.total

    def objects(self) -> dict[str, str]:
        """A few genitives among accusatives are partitive, and the reverse are a tagger's mistakes."""
        genitives, accusatives = self.count(["2"]), self.count(["4"])
        both = genitives + accusatives - self.count(["2", "4"])
        is_own_slot = 2 * both >= genitives >= MISTAKES * accusatives  # “obtožiti koga česa”
        if genitives < PARTITIVES * accusatives and not is_own_slot:
            return {"2": "4"}
        if 2 * accusatives < genitives and "4" not in self.vouched:
            return {"4": "2"}
        return {}


def _role(slot: str) -> str:
    return slot.rpartition(":")[0]


def _is_always_governed(slot: str) -> bool:
    return not _role(slot) or _role(slot) in DIRECTIONS or slot == "QUANT:4"


def _is_far_above_usual(count: int, total: int, kind: str) -> bool:
    """By a likelihood ratio that few uses cannot reach by chance."""
    usual, share = USUAL.get(kind, USUAL_OF_OTHERS), count / total
    if share < max(LEAST_SHARE + 0.3 / count, TIMES_USUAL * usual):
        return False
    surprise = share * log(share / usual)
    if share < 1:
        surprise += (1 - share) * log((1 - share) / (1 - usual))
    return total * surprise >= LEAST_SURPRISE


def forms_of(slots: str, governed: Governed) -> Forms:
    return in_order(governed[slot] for slot in slots.split() if slot in governed)


def in_order(forms: Iterable[str]) -> Forms:
    return tuple(sorted(set(forms), key=form_order))


@lru_cache(1024)
def form_order(form: str) -> tuple[int, int, str]:
    """As a sentence has them: *komu kaj o čem, da*."""
    if form in WORD_ORDER:
        return 0, WORD_ORDER.index(form), form
    if form in CLAUSE_FORMS:
        return 3, 0, form
    if form in (ADVERB, INFINITIVE, SUPINE):
        return 2, 0, form
    return 1, 0 if form.startswith(("iz", "od", "z+2")) else 1, form  # *od česa* before *do česa*
