"""Candidates for a word's fixed phrases and light verbs.

The stored counts name the fillers worth a look. Only their uses are counted, and a few of each are read.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Count

from apps.corpora.models import Corpus
from apps.lexicon.grammar import phrases
from apps.lexicon.grammar.phrases import Meeting, Pairing
from apps.lexicon.models import Argument, Lemma, Occurrence, OccurrenceQuerySet
from apps.lexicon.queries.counts import filler_totals, role_counts
from apps.lexicon.queries.scope import Scope

MOST_FILLERS = 100  # that are counted, beside those of each marking role
SAMPLE = 20  # uses that are read, of each pairing
EXAMPLES = 3


@dataclass(frozen=True)
class Phrase:
    wording: str  # “priti do izraza”
    kind: str  # MARKED, FIXED or LIGHT_VERB
    form: str  # the basic form of its filler: "do+2"
    filler: str  # "izraz"
    uses: int
    examples: tuple[int, ...]  # ids of occurrences, the best first


def uses_of_phrase(
    scope: Scope, lemma_id: int, clitic: str, form: str, filler: str
) -> OccurrenceQuerySet:
    having = Argument.objects.filter(basic_form=form, filler=filler)
    return _uses(scope, lemma_id, clitic).filter(pk__in=having.values("occurrence"))


@lru_cache(256)
def phrase_candidates(scope: Scope, lemma_id: int, clitic: str = "") -> list[Phrase]:
    """Of a headword, the commonest first."""
    lemma = Lemma.objects.get(pk=lemma_id).headword
    found: dict[str, Phrase] = {}
    for pairing in _promising(scope, lemma_id, lemma, clitic):
        uses = uses_of_phrase(scope, lemma_id, clitic, pairing.form, pairing.filler)
        # A key is a hash of its sentence, so the smallest ones are a random sample.
        sample = list(uses.order_by("key").select_related("sentence").with_arguments()[:SAMPLE])
        meetings = [_meeting(scope, use, pairing) for use in sample]
        kind = phrases.kind_of(pairing, meetings)
        wording = kind and phrases.wording(f"{lemma} {clitic}".strip(), pairing, meetings)
        if wording and wording not in found:
            best = sorted(sample, key=lambda use: (use.penalty, use.pk))[:EXAMPLES]
            examples = tuple(use.pk for use in best)
            found[wording] = Phrase(
                wording, kind, pairing.form, pairing.filler, uses.count(), examples
            )
    return sorted(found.values(), key=lambda phrase: (-phrase.uses, phrase.wording))


def _uses(scope: Scope, lemma_id: int, clitic: str) -> OccurrenceQuerySet:
    return scope.uses().filter(lemma=lemma_id, clitic=clitic)


def _promising(scope: Scope, lemma_id: int, lemma: str, clitic: str) -> list[Pairing]:
    uses, fillers = _uses(scope, lemma_id, clitic), _fillers(scope, lemma_id, clitic)
    word_uses = uses.count()
    arguments = Argument.objects.filter(occurrence__in=uses, filler__in=list(fillers)).order_by()
    pairings: dict[tuple[str, str], Pairing] = {}
    rows = arguments.values_list("basic_form", "filler", "role").annotate(Count("occurrence"))
    for form, filler, role, number in sorted(rows):
        pairing = Pairing(lemma, form, filler, word_uses, fillers[filler])
        pairings.setdefault((form, filler), pairing).roles[role] = number
    return phrases.worth_reading(list(pairings.values()))


def _fillers(scope: Scope, lemma_id: int, clitic: str) -> dict[str, int]:
    """Those worth counting, each with its uses with any word."""
    together: Counter[str] = Counter()
    marked: list[str] = []
    for count in role_counts(scope, lemma_id, clitic):
        together.update(count.tally.fillers)
        if count.tally.role in ("PHRAS", "MWPRED"):
            marked += [word for word, _ in count.tally.fillers.most_common(MOST_FILLERS)]
    anywhere = filler_totals(scope, together)
    common = [word for word, uses in sorted(together.items()) if uses >= phrases.LEAST_USES]
    common.sort(key=lambda word: -phrases.pull(together[word], anywhere[word]))
    return {word: anywhere[word] for word in common[:MOST_FILLERS] + marked}


def _meeting(scope: Scope, use: Occurrence, pairing: Pairing) -> Meeting:
    own = next(
        argument
        for argument in use.arguments
        if (argument.basic_form, argument.filler) == (pairing.form, pairing.filler)
    )
    marked = [argument.head for argument in use.arguments if argument.role_id == "PHRAS"]
    is_gold = scope.corpus_of(use).labels == Corpus.Labels.GOLD
    return Meeting(use.sentence.plain, use.position, own.head, is_gold, use.negated, marked)
