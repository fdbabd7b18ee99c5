"""Reading stored corpora again, after an upgrade has changed the rules of grammar."""

from collections import Counter, defaultdict

from django.db import transaction

from apps.common import bulk
from apps.common.processes import Pool
from apps.corpora.models import Corpus, Sentence
from apps.imports.counting import count_version
from apps.imports.loading import VERSION_BITS, Loader, Tally
from apps.imports.models import Plan
from apps.lexicon import storing
from apps.lexicon.grammar.extraction import extract_uses
from apps.lexicon.models import Occurrence
from apps.lexicon.rereading import outdated_corpora


def reread_outdated_corpora() -> None:
    """People's work refers to uses by key, and the keys stay."""
    for corpus in outdated_corpora():
        _reread(corpus)


@transaction.atomic
def _reread(corpus: Corpus) -> None:
    version, report = corpus.version, corpus.version.report
    uses = Occurrence.objects.filter(version=version)
    kept = defaultdict(list)  # a curator may have taken a use's last role away
    bare = uses.filter(roles="").exclude(passive=True, lemma__part_of_speech="V")
    for sentence, position in bare.values_list("sentence", "position"):
        kept[sentence].append(position)
    storing.remove(uses)
    loader, tally = Loader(Plan(version=version, slug=corpus.slug), None), Tally()
    for rows in bulk.stretches(Sentence.objects.of(version), 5000):
        found = [
            (row.pk, row.plain, extract_uses(row.plain, Counter(), kept=kept.get(row.pk, ())))
            for row in rows
        ]
        first_id = (version.pk << VERSION_BITS) + tally.totals["occurrences"]
        placed = loader.placer.place(found, first_id)
        storing.store(placed)
        tally.note_uses(placed)
    with Pool(loader) as pool:
        count_version(version, tally, report, pool, lambda share: None)
    version.occurrences, version.lemmas = tally.totals["occurrences"], len(tally.uses)
    version.report = report
    version.recounts += 1
    version.save()
