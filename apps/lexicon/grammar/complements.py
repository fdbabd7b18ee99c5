"""Which slots of its uses a word governs, and so which patterns it has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import log

from apps.lexicon.grammar.arguments import CLAUSE_FORMS, DIRECTIONS
from apps.lexicon.grammar.forms import ADVERB, INFINITIVE, SUPINE

Forms = tuple[str, ...]  # the basic forms of a pattern's complements, but for its subject
Governed = Mapping[str, str]  # for each slot that is a complement, its form in patterns

# The share of all verbs' uses that have each as a circumstance, in ssj500k.
USUAL = {"LOC": 0.1, "MANN": 0.125, "v+5": 0.075, "na+5": 0.035, "z+6": 0.035}
USUAL_OF_OTHERS = 0.025
BY_ROLE = frozenset({"LOC", "MANN", "DUR", "QUANT"})  # a word may govern these in any form
LEAST_SHARE = 0.15
TIMES_USUAL = 4
LEAST_SURPRISE = 4.5  # in nats: chance gives as many about once in a hundred words
MISTAKES = 0.12  # the share of a word's automatic uses that may have a wrong object
SLIPS = 0.005  # and of the uses whose roles people gave
FEW_USES = 8
WORD_ORDER = ("3", "4", "2", "1", "adj1", "adj4")


def complements(uses_by_slots: Mapping[str, int], sure: Iterable[str]) -> Governed:
    """Participants, and circumstances that the word is known by.

    `sure` are the slots of those uses whose roles no program gave.
    """
    total, vouched = sum(uses_by_slots.values()), {slot for one in sure for slot in one.split()}
    uses: Counter[str] = Counter()
    for slots, count in uses_by_slots.items():
        for slot in slots.split():
            uses[slot] += count
    by_form: defaultdict[str, list[str]] = defaultdict(list)
    by_role: defaultdict[str, list[str]] = defaultdict(list)
    for slot in uses:
        role, _, form = slot.rpartition(":")
        # A preposition makes one slot, whatever its roles. “Čakati uro” is no “čakati koga”.
        by_form[form if "+" in form else slot].append(slot)
        by_role[role].append(slot)
    found = set()
    for form, alike in by_form.items():
        count = sum(uses[slot] for slot in alike)
        participants = [slot for slot in alike if _is_always_governed(slot)]
        if 2 * sum(uses[slot] for slot in participants) >= count:
            is_vouched = not vouched.isdisjoint(participants) and count >= SLIPS * total
            if is_vouched or _is_no_mistake(count, total, form):
                found.update(alike)
        elif _role(form) not in BY_ROLE and _is_typical(count, total, form):
            found.update(alike)
    for role in BY_ROLE & by_role.keys():
        if _is_typical(sum(uses[slot] for slot in by_role[role]), total, role):
            found.update(by_role[role])
    governed = {slot: slot.rpartition(":")[2] for slot in found}
    return governed | _objects(uses_by_slots, uses, vouched)


def _objects(
    uses_by_slots: Mapping[str, int], uses: Counter[str], vouched: set[str]
) -> dict[str, str]:
    """A few genitives among accusatives are partitive, and the reverse are a tagger's mistakes."""
    both = sum(count for slots, count in uses_by_slots.items() if {"2", "4"} <= set(slots.split()))
    if 3 * uses["2"] < uses["4"] and (2 * both < uses["2"] or uses["2"] < MISTAKES * uses["4"]):
        return {"2": "4"}
    if 2 * uses["4"] < uses["2"] and "4" not in vouched:
        return {"4": "2"}
    return {}


def _is_no_mistake(count: int, total: int, form: str) -> bool:
    """A program gives any word a few arguments that it cannot have, most of all in bare cases."""
    if total < FEW_USES:
        return True
    return count > 1 and count / total >= (MISTAKES if form in ("1", "2", "4") else MISTAKES / 3)


def _role(slot: str) -> str:
    return slot.rpartition(":")[0]


def _is_always_governed(slot: str) -> bool:
    return not _role(slot) or _role(slot) in DIRECTIONS


def _is_typical(count: int, total: int, kind: str) -> bool:
    """Far above the usual share, by a likelihood ratio that few uses cannot reach by chance."""
    usual, share = USUAL.get(kind, USUAL_OF_OTHERS), min(count / total, 1)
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
    return 1, 0 if form.endswith("2") else 1, form  # *iz česa* before *v kaj*
