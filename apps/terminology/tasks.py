"""The job that turns a collection's texts into its terms and candidates."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.ranks import Rank
from apps.common.errors import FileError, UserError, gettext_noop
from apps.corpora.parsing import site_analyser
from apps.jobs.kinds import Result, job_kind
from apps.jobs.progress import Progress, stretch
from apps.terminology import saving
from apps.terminology.formats.limits import MOST_CHARACTERS
from apps.terminology.formats.texts import Document, read_document
from apps.terminology.home import site_resources
from apps.terminology.matching import fingerprint
from apps.terminology.methods import extraction, terms
from apps.terminology.methods.passages import Passages, read_passages
from apps.terminology.methods.ranker import THRESHOLD
from apps.terminology.methods.resources import RULES_ALONE
from apps.terminology.methods.routes import best_terms
from apps.terminology.models import TERM_LENGTH, Candidate, Collection, Text, Verdict

MOST_TERMS = 5000
MOST_CANDIDATES = 10_000  # and those that have been reviewed
NOTABLE_OVERLAP = 0.1  # any two texts share a few headings
OUTDATED = gettext_noop("The collection has been deleted, or a newer run has replaced this one.")


@job_kind("find_definitions", Rank.ANNOTATOR)
def process_collection(progress: Progress, collection: int, run: int) -> Result:
    wanted = Collection.objects.filter(pk=collection, runs=run)
    if not (current := wanted.first()):
        raise UserError(OUTDATED)
    resources = site_resources()
    extraction.require_trained(resources, current.method)
    documents, warnings = _read_texts(current, progress)
    read = read_passages(
        documents,
        lambda: site_analyser(lambda _share, stage: progress(0.1, stage)),
        stretch(progress, 0.1, 0.8),
    )
    passages = read.counted_once()
    counts = Counter(dict(passages.sizes()))
    warnings += _repeated_texts(Counter(dict(read.sizes())), counts)
    progress(0.8, extraction.RANKING)
    ranked_terms = extraction.extract_terms(passages, resources, current.method)
    best = best_terms(ranked_terms)
    del ranked_terms[MOST_TERMS:]
    findings = extraction.judge(
        passages,
        best,
        resources,
        current.method,
        _verdicts(current),
        stretch(progress, 0.85, 0.95),
    )
    found = extraction.candidates(findings)
    candidates = [
        _candidate(current, finding)
        for finding in nlargest(MOST_CANDIDATES, found, key=lambda finding: finding.score)
    ]
    found_terms = _found_terms(passages, ranked_terms)
    progress(1, gettext_noop("Saving"))
    with transaction.atomic():
        if not wanted.select_for_update(no_key=True).first():
            raise UserError(OUTDATED)
        for document in documents:
            current.texts.filter(name=document.name).update(sentences=counts[document.name])
        saving.save_terms(current, [(p.source, p.text) for p in passages], found_terms)
        saving.save_candidates(current, candidates)
    if not resources.has_ranker:
        warnings.append(_(RULES_ALONE))
    facts = [
        (_("Texts"), len(documents)),
        (_("Sentences"), len(passages)),
        (_("Candidates"), current.candidates.count()),
        (_("Likely definitions"), sum(c.score >= THRESHOLD for c in candidates)),
    ]
    return Result(url=current.get_absolute_url(), facts=facts, warnings=warnings)


def _verdicts(collection: Collection) -> dict[str, bool]:
    """Whether each decided sentence is a definition, of any term."""
    decided = collection.candidates.filter(verdict__in=[Verdict.ACCEPTED, Verdict.REJECTED])
    verdicts: dict[str, bool] = {}
    for sentence, verdict in decided.order_by("fingerprint").values_list("sentence", "verdict"):
        verdicts[sentence] = verdicts.get(sentence, False) or verdict == Verdict.ACCEPTED
    return verdicts


def _read_texts(collection: Collection, progress: Progress) -> tuple[list[Document], list[str]]:
    """What can be read, and a message for each text that cannot. If none can, the job fails."""
    documents: list[Document] = []
    failures: list[FileError] = []
    characters = 0
    ids = list(collection.texts.values_list("pk", flat=True))
    for done, pk in enumerate(ids):
        progress(0.1 * done / len(ids), gettext_noop("Reading"))
        for text in Text.objects.filter(pk=pk):  # one at a time, as files are large
            with TemporaryDirectory() as folder:
                path = Path(folder, text.name)
                path.write_bytes(text.content)
                try:
                    documents.append(read_document(path, Path(folder)))
                except FileError as error:
                    failures.append(error)
                else:
                    characters += documents[-1].size
        if characters > MOST_CHARACTERS:
            cause = gettext_noop(
                "The texts are over the limit of %(limit)s million characters. Remove some."
            )
            raise UserError(cause, {"limit": MOST_CHARACTERS // 10**6})
    messages = [failure.message(_) for failure in failures]
    if failures and not documents:
        raise UserError("%(messages)s", {"messages": "\n".join(messages)})
    return documents, messages


def _repeated_texts(read: Counter[str], counted: Counter[str]) -> list[str]:
    cause = _(
        "%(name)s: %(repeated)s of its %(total)s sentences are in an earlier text too, and are counted only there."
    )
    return [
        cause % {"name": name, "repeated": repeated, "total": read[name]}
        for name, repeated in (read - counted).items()
        if repeated >= NOTABLE_OVERLAP * read[name]
    ]


def _candidate(collection: Collection, finding: extraction.Finding) -> Candidate:
    passage, term = finding.passage, finding.term[:TERM_LENGTH]
    return Candidate(
        collection=collection,
        fingerprint=fingerprint(passage.text),
        sentence=passage.text,
        source=passage.source,
        before=passage.before,
        after=passage.after,
        lemmas=f" {' '.join(passage.parsed.lemmas)} ".replace(" - ", "-"),
        routes=",".join(finding.route_names),
        score=finding.score,
        term=term,
        search_term=term.lower(),
        genus=finding.genus[:TERM_LENGTH],
        marks=finding.marks(),
        definition=passage.text,
    )


def _found_terms(passages: Passages, ranked: Sequence[terms.Term]) -> list[saving.FoundTerm]:
    """Each with the places of its uses."""
    found = {
        term.lemmas: saving.FoundTerm(term.form, term.lemmas, term.score, []) for term in ranked
    }
    for number, passage in enumerate(passages):
        sentence = passage.parsed.sentence
        spaced = zip(sentence.forms, sentence.gaps(), strict=True)
        starts = [0, *accumulate(len(form) + len(gap) for form, gap in spaced)]
        for lemmas, (first, stop) in terms.phrases(passage.parsed):
            if lemmas in found:
                end = starts[stop - 1] + len(sentence.forms[stop - 1])
                found[lemmas].places.append((number, starts[first], end))
    return list(found.values())
