"""Reading stored corpora again, after an upgrade has changed the rules of grammar."""

from collections import Counter, defaultdict

from django.db import transaction

from apps.common import bulk
from apps.common.processes import Pool
from apps.corpora.models import Corpus, Sentence
from apps.corpora.sentences import Sentence as PlainSentence
from apps.imports.counting import count_version
from apps.imports.loading import VERSION_BITS, Loader, Tally
from apps.imports.models import Plan
from apps.lexicon import storing
from apps.lexicon.grammar.extraction import Use, extract_uses, use_at
from apps.lexicon.grammar.verb_classes import UNLEARNT
from apps.lexicon.models import Occurrence
from apps.lexicon.rereading import outdated_corpora
from apps.lexicon.services import LemmaKey


def reread_outdated_corpora() -> None:
    """People's work refers to uses by key, and the keys stay."""
    for corpus in outdated_corpora():
        _reread(corpus)


@transaction.atomic
def _reread(corpus: Corpus) -> None:
    version, report = corpus.version, corpus.version.report
    uses = Occurrence.objects.filter(version=version)
    bare = defaultdict(list)  # a curator may have taken a use's last role away
    columns = "sentence", "position", "lemma__headword", "lemma__part_of_speech"
    for sentence, position, headword, part in uses.filter(roles="").values_list(*columns):
        bare[sentence].append((position, (headword, part)))
    storing.remove(uses)
    loader, tally = Loader(Plan(version=version, slug=corpus.slug), None), Tally()
    for rows in bulk.stretches(Sentence.objects.of(version), 5000):
        found = [(row.pk, row.plain, _uses(row.plain, bare.get(row.pk, []))) for row in rows]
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


def _uses(sentence: PlainSentence, stored: list[tuple[int, LemmaKey]]) -> list[Use]:
    uses = {(use.position, use.lemma[1]): use for use in extract_uses(sentence, Counter())}
    for position, lemma in stored:
        if (position, lemma[1]) not in uses:
            uses[position, lemma[1]] = use_at(sentence, position, lemma, UNLEARNT)
    return [uses[place] for place in sorted(uses)]
