"""Simulated annotators, who meet the editor's own groups in its own order. Run it inside a site.

An annotator knows the gold sense of each sentence that they read, and nothing of the others.
An action is a key or a click: a sense, an odd one's own, a tick, the next group, or going to or from the groups.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from django.db.models import Count, QuerySet

from apps.annotation.queries.groups import groups_of, matching, next_group
from apps.lexicon.models import Lemma, Occurrence
from apps.lexicon.queries.scope import Scope
from benchmarks.harness import print_header, print_row

FREQUENT = 10  # labelled uses
GLANCE = 5


@dataclass
class Work:
    actions: int = 0
    read: set[int] = field(default_factory=set)  # keys
    is_right: dict[int, bool] = field(default_factory=dict)  # of the decided uses, by key

    def give(self, uses: dict[int, str], sense: str, left_out: list[int]) -> None:
        self.actions += len(left_out) + 1
        self.is_right |= {key: gold == sense for key, gold in uses.items() if key not in left_out}


Annotator = Callable[[Work, dict[int, str]], bool]  # given a preview; False if it is too mixed


def careful(work: Work, uses: dict[int, str]) -> bool:
    """Reads every use, and leaves the odd ones out unless that is more work than one by one."""
    work.read.update(uses)
    sense, count = Counter(uses.values()).most_common(1)[0]
    odd = [key for key, gold in uses.items() if gold != sense]
    if len(odd) >= count:
        return False
    work.give(uses, sense, odd)
    return True


def marking(work: Work, uses: dict[int, str]) -> bool:
    """Reads every use, clicks each odd one's own sense, and gives the rest the commonest."""
    work.read.update(uses)
    _, count = Counter(uses.values()).most_common(1)[0]
    work.actions += len(uses) - count + 1
    work.is_right |= dict.fromkeys(uses, True)
    return True


def quick(work: Work, uses: dict[int, str]) -> bool:
    """Reads the first five. If four fifths agree, leaves the odd one out and trusts the unread."""
    seen = dict(list(uses.items())[:GLANCE])
    work.read.update(seen)
    sense, count = Counter(seen.values()).most_common(1)[0]
    if 5 * count < 4 * len(seen):
        return False
    work.give(uses, sense, [key for key, gold in seen.items() if gold != sense])
    return True


def trusting(work: Work, uses: dict[int, str]) -> bool:
    """Reads the first five, and gives their commonest sense to the whole group."""
    seen = list(uses)[:GLANCE]
    work.read.update(seen)
    work.give(uses, Counter(uses[key] for key in seen).most_common(1)[0][0], [])
    return True


def by_pattern(annotator: Annotator, uses: QuerySet[Occurrence], lemma: Lemma) -> Work:
    scope, work = Scope(), Work(actions=1)
    passed: set[str] = set()
    left = uses
    while group := next_group(groups_of(left, scope, lemma), passed):
        shown = matching(left, scope, lemma, group.criteria).order_by("key")
        if not annotator(work, dict(shown.values_list("key", "label"))):
            passed.add(group.criteria.mark)
            work.actions += 1
        left = uses.exclude(key__in=list(work.is_right))
    if left:
        work.actions += 1
    return one_by_one(left, work)


def one_by_one(uses: QuerySet[Occurrence], work: Work) -> Work:
    for key, gold in uses.values_list("key", "label"):
        work.read.add(key)
        work.give({key: gold}, gold, [])
    return work


def as_one_group(annotator: Annotator, uses: QuerySet[Occurrence]) -> Work:
    """A baseline with no patterns: all the verb's undecided uses are one group."""
    work, left = Work(), uses
    while left and annotator(work, dict(left.order_by("key").values_list("key", "label"))):
        left = uses.exclude(key__in=list(work.is_right))
    return one_by_one(left, work)


WAYS: dict[str, Callable[[QuerySet[Occurrence], Lemma], Work]] = {
    "one by one": lambda uses, lemma: one_by_one(uses, Work()),
    "by pattern, marking": lambda uses, lemma: by_pattern(marking, uses, lemma),
    "by pattern, careful": lambda uses, lemma: by_pattern(careful, uses, lemma),
    "by pattern, quick": lambda uses, lemma: by_pattern(quick, uses, lemma),
    "by pattern, trusting": lambda uses, lemma: by_pattern(trusting, uses, lemma),
    "as one group, marking": lambda uses, lemma: as_one_group(marking, uses),
    "as one group, careful": lambda uses, lemma: as_one_group(careful, uses),
    "as one group, trusting": lambda uses, lemma: as_one_group(trusting, uses),
}


def report() -> None:
    labelled = Scope().uses().filter(lemma__part_of_speech="V").exclude(label="")
    counts = labelled.values_list("lemma").annotate(n=Count("pk")).order_by("-n", "lemma")
    commonest, *others = (Lemma.objects.get(pk=pk) for pk, n in counts if n >= FREQUENT)
    print_header("verbs", "annotator", "uses", "actions", "sentences read", "accuracy")
    for name, lemmas in (str(commonest), [commonest]), (f"the next {len(others)}", others):
        for way, annotate in WAYS.items():
            works = [annotate(labelled.filter(lemma=lemma), lemma) for lemma in lemmas]
            right = [one for work in works for one in work.is_right.values()]
            actions, read = sum(w.actions for w in works), sum(len(w.read) for w in works)
            print_row(name, way, len(right), actions, read, f"{sum(right) / len(right):.2f}")
