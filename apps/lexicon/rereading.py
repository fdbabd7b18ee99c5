"""Reading stored uses from their sentences again: with verb classes, or after a correction."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from apps.common import bulk
from apps.corpora.models import Corpus, Version
from apps.lexicon import storing
from apps.lexicon.grammar.extraction import GRAMMAR, Use, use_at
from apps.lexicon.grammar.subjects import IMPLIED
from apps.lexicon.grammar.verb_classes import VerbClasses
from apps.lexicon.models import Occurrence
from apps.lexicon.services import lemma_ids
from apps.lexicon.storing import Placed


class Reread(NamedTuple):
    row: Occurrence
    use: Use


def outdated_corpora() -> list[Corpus]:
    corpora = Corpus.objects.select_related("version")
    return [corpus for corpus in corpora if corpus.version.report.grammar != GRAMMAR]


def changed(rows: Iterable[Occurrence], classes: VerbClasses) -> Iterator[Reread]:
    """The rows that their sentences no longer give."""
    for row in rows:
        use = use_at(row.sentence.plain, row.position, row.lemma.key, classes)
        if not storing.is_stored_as(row, use):
            yield Reread(row, use)


@transaction.atomic
def store(changes: Collection[Reread]) -> set[int]:
    """Returns the ids of the lemmas whose counts it outdates."""
    lemmas = lemma_ids({use.lemma for _, use in changes})
    storing.remove(Occurrence.objects.filter(pk__in=[row.pk for row, _ in changes]))
    storing.store(
        [
            Placed(row.pk, row.key, row.version_id, row.sentence_id, lemmas[use.lemma], use)
            for row, use in changes
        ]
    )
    return {*lemmas.values(), *(row.lemma_id for row, _ in changes)}


def apply_classes(version: Version, lemmas: Collection[int], classes: VerbClasses) -> set[int]:
    """To the uses of some lemmas, which were read with less learnt. Returns those that change."""
    impersonal = {verb.split()[0] for verb in classes.impersonal}
    inherent = {headword.split()[0] for headword in classes.inherent}
    doubtful = (
        Q(lemma__headword__in=classes.passive, se=True, passive=False)
        | Q(lemma__headword__in=classes.reflexive, se=True, passive=True)
        | Q(lemma__headword__in=inherent, se=False, si=False, passive=False)
        | Q(si=True, clitic="")
        | Q(lemma__headword__in=classes.free_si, clitic="si")
        | Q(lemma__headword__in=classes.genitive, negated=True)
        | Q(lemma__headword__in=impersonal, subject=IMPLIED)
    )
    uses = Occurrence.objects.filter(doubtful, version=version, lemma__in=lemmas)
    outdated: set[int] = set()
    for ids in bulk.batches(list(uses.values_list("pk", flat=True)), 500):
        rows = Occurrence.objects.filter(pk__in=ids).select_related("sentence", "lemma")
        if changes := list(changed(rows.with_arguments(), classes)):
            outdated |= store(changes)
    return outdated
