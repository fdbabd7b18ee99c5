"""What one sentence cannot tell of a verb, learnt from all its uses in a corpus."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

ENOUGH = 3  # uses, to learn anything from
RARE_SE = 25  # plain uses, for each one with se
FREE_SI_SHARE = 0.07
SURE_SI_USES = 20


class Sign(StrEnum):
    """What a use shows of its verb. It is counted as "graditi transitive"."""

    PLAIN = auto()  # it has neither se nor si
    TRANSITIVE = auto()
    CAUSED_BY_THING = auto()  # transitive, and its subject is a thing
    DONE_BY_PERSON = auto()
    GENITIVE = auto()  # it has a genitive object, and is not negated
    SI = auto()
    REFLEXIVE = auto()  # it has se, which cannot be a passive's
    DOUBTFUL = auto()  # it has se, which can
    DOUBTFUL_IN_PAST = auto()
    DOUBTFUL_WITH_NAME = auto()  # a nominative beside its subject: “imenuje se Ana”
    DOUBTFUL_WITH_PATIENT = auto()  # for its subject
    # These two are of a verb with a form: "iti za+4 subjectless".
    WITH_SUBJECT = auto()
    SUBJECTLESS = auto()


class VerbClasses(NamedTuple):
    passive: frozenset[str] = frozenset()  # a doubtful se makes a passive: “uporablja se”
    reflexive: frozenset[str] = frozenset()  # it belongs to the verb: “poveča se”
    undecided: frozenset[str] = frozenset()  # too few uses tell
    inherent: frozenset[str] = frozenset()  # headwords that hardly come without the clitic
    free_si: frozenset[str] = frozenset()  # si is a dative like any other: “kupiti si”
    genitive: frozenset[str] = frozenset()  # a genitive is not negation's doing: “zmanjkati”
    impersonal: frozenset[str] = frozenset()  # a verb with a form: "iti za+4"

    @classmethod
    def of(cls, lists: Mapping[str, list[str]]) -> "VerbClasses":
        return cls(**{name: frozenset(verbs) for name, verbs in lists.items()})

    def with_listed(self, headwords: Container[str]) -> "VerbClasses":
        """Dictionaries' headwords, such as "bati se", settle what the corpus leaves in doubt."""
        with_se = {verb for verb in self.undecided if f"{verb} se" in headwords}
        return self._replace(
            reflexive=self.reflexive | with_se,
            undecided=self.undecided - with_se,
            free_si=frozenset(verb for verb in self.free_si if f"{verb} si" not in headwords),
        )

    def as_lists(self) -> dict[str, list[str]]:
        return {name: sorted(verbs) for name, verbs in self._asdict().items()}


UNLEARNT = VerbClasses()


def learn(signs: Mapping[str, int]) -> VerbClasses:
    by_verb: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sign, uses in signs.items():
        verb, _, name = sign.rpartition(" ")
        by_verb[verb][name] = uses
    found: defaultdict[str, list[str]] = defaultdict(list)
    for verb, seen in by_verb.items():
        if _is_reflexive(seen):
            found["reflexive"].append(verb)
        elif _is_passive(seen):
            found["passive"].append(verb)
        elif seen[Sign.DOUBTFUL]:
            found["undecided"].append(verb)
        for clitic, uses in (
            ("se", seen[Sign.DOUBTFUL] + seen[Sign.REFLEXIVE]),
            ("si", seen[Sign.SI]),
        ):
            if uses >= ENOUGH * max(1, seen[Sign.PLAIN]):
                found["inherent"].append(f"{verb} {clitic}")
        if _has_free_si(seen):
            found["free_si"].append(verb)
        if seen[Sign.GENITIVE] > max(seen[Sign.TRANSITIVE], seen[Sign.PLAIN] / 3):
            found["genitive"].append(verb)
        if seen[Sign.SUBJECTLESS] >= max(5, 1.5 * seen[Sign.WITH_SUBJECT]):
            found["impersonal"].append(verb)
    return VerbClasses.of(found)


def _is_reflexive(seen: Counter[str]) -> bool:
    doubtful, transitive = seen[Sign.DOUBTFUL], seen[Sign.TRANSITIVE]
    with_se = doubtful + seen[Sign.REFLEXIVE]
    if not doubtful or with_se < ENOUGH:
        return False
    if with_se >= 1.5 * transitive:  # “pojaviti se” has no object to make a passive of
        return True
    if seen[Sign.DOUBTFUL_IN_PAST] >= max(2, 0.3 * doubtful):  # passives with se state rules
        return True
    if seen[Sign.DOUBTFUL_WITH_NAME] >= max(2, 0.2 * doubtful):
        return True
    # What things cause can happen by itself, while what people do needs them.
    things, people = seen[Sign.CAUSED_BY_THING], seen[Sign.DONE_BY_PERSON]
    return things >= max(ENOUGH, people) and things * doubtful >= 0.75 * max(1, people) * transitive


def _is_passive(seen: Counter[str]) -> bool:
    doubtful = seen[Sign.DOUBTFUL]
    if doubtful and seen[Sign.PLAIN] >= RARE_SE * (doubtful + seen[Sign.REFLEXIVE]):
        return True  # or impersonal: “sodeluje se”
    if doubtful < ENOUGH or seen[Sign.TRANSITIVE] < ENOUGH:
        return False
    has_patients = seen[Sign.DOUBTFUL_WITH_PATIENT] >= max(1, 0.1 * doubtful)
    return has_patients and 2 * seen[Sign.REFLEXIVE] < doubtful


def _has_free_si(seen: Counter[str]) -> bool:
    return 0 < seen[Sign.SI] < min(SURE_SI_USES, FREE_SI_SHARE * seen[Sign.PLAIN])
