"""Reading stored uses from their sentences again: with verb classes, or after a correction."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from apps.common.iterables import batched
from apps.corpora.models import Corpus, Version
from apps.lexicon import storing
from apps.lexicon.grammar.animacy import EITHER
from apps.lexicon.grammar.extraction import GRAMMAR, Use, use_at
from apps.lexicon.grammar.subjects import IMPLIED
from apps.lexicon.grammar.verb_classes import VerbClasses
from apps.lexicon.models import Lemma, Occurrence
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
    ids = dict(
        Lemma.objects.filter(pk__in=lemmas, part_of_speech="V").values_list("headword", "pk")
    )

    def of(verbs: Iterable[str]) -> Q:
        words = {verb.partition(" ")[0] for verb in verbs}
        return Q(lemma__in=[ids[word] for word in words & ids.keys()])

    doubtful = (
        (of(classes.passive) & Q(se=True, passive=False))
        | (of(classes.reflexive) & Q(se=True, passive=True))
        | (of(classes.inherent) & Q(se=False, si=False, passive=False))
        | (of(classes.free_si) & Q(clitic="si"))
        | (~of(classes.free_si) & Q(si=True, clitic=""))
        | (of(classes.genitive) & Q(negated=True))
        | (of(classes.impersonal) & Q(subject=IMPLIED) & (Q(actor=EITHER) | Q(passive=True)))
    )
    uses = Occurrence.objects.filter(doubtful, version=version, lemma__in=lemmas)
    outdated: set[int] = set()
    for batch in batched(list(uses.values_list("pk", flat=True)), 500):
        rows = Occurrence.objects.filter(pk__in=batch).select_related("sentence", "lemma")
        if changes := list(changed(rows.with_arguments(), classes)):
            outdated |= store(changes)
    return outdated
