"""What the tallies of an import's parts add up to: a report, or a refusal."""

from pathlib import PureWindowsPath
from typing import Any

from django.utils.translation import gettext

from apps.common.errors import FileError, UserError, gettext_noop
from apps.corpora.formats.pieces import STATED, Findings
from apps.corpora.formats.reader import Reader
from apps.corpora.formats.sources import Sources
from apps.corpora.models import Corpus
from apps.corpora.reports import Report
from apps.imports.loading import LISTED_FAULTS, Fault, Tally
from apps.imports.models import Plan

FEWEST_TO_TELL = 5  # sentences, for a file to count as broken throughout
LAYERS = {"tags": "tagged_sentences", "trees": "parsed_sentences"}


def report_of(
    tally: Tally, findings: list[dict[str, Any]], sources: Sources
) -> tuple[Report, Findings]:
    """With what the files state of themselves, the first to state each thing."""
    stated = Findings()
    for key in STATED:
        stated.note(key, next(filter(None, (found[key] for found in findings)), ""))
    totals = tally.totals
    layers = {layer for layer, counted in LAYERS.items() if totals[counted]}
    stated_layers = set(filter(None, stated.automatic_layers.split(", ")))
    report = Report(
        unframed_links=dict(tally.unframed),
        untagged_tokens=totals["untagged_tokens"],
        unlemmatised_verbs=totals["unlemmatised_verbs"],
        unparsed_sentences=totals["unparsed_sentences"],
        tokens_outside_sentences=sum(found["tokens_outside_sentences"] for found in findings),
        broken_trees=totals["broken_trees"],
        broken_examples=_told(tally.faults[:LISTED_FAULTS]),
        skipped_files=len(sources.skipped),
        skipped_examples=list(map(_unplaced, sources.skipped[:5])),
        repeated_files=len(sources.repeated) + totals["repeated_files"],
        repeated_examples=list(map(_unplaced, [*sources.repeated, *tally.repeated][:5])),
        from_texts=bool(totals["paragraphs"]) or "tags" in stated_layers,  # an export of texts
        automatic_layers=sorted(layers | stated_layers),
        parsed_sentences=totals["parsed_sentences"],
        foreign_sentences=totals["foreign_sentences"],
        figure_sentences=totals["figure_sentences"],
        repeated_paragraphs=totals["repeated_paragraphs"],
        scanned_files=totals["scanned_files"],
        scanned_pages=totals["scanned_pages"],
        scanned_examples=list(map(_unplaced, tally.partly_scanned[:5])),
        unread_files=totals["unread_files"],
        unread_examples=_told(tally.unread),
    )
    return report, stated


def add_earlier(report: Report, earlier: Report) -> None:
    """What is true of the sentences stays. What was left out is told of the latest files only."""
    report.additions = earlier.additions + 1
    report.from_texts |= earlier.from_texts
    report.automatic_layers = sorted({*report.automatic_layers, *earlier.automatic_layers})
    report.parsed_sentences += earlier.parsed_sentences
    report.foreign_sentences += earlier.foreign_sentences
    report.figure_sentences += earlier.figure_sentences
    add_scores(report, earlier.labeller)


def add_scores(report: Report, scores: dict[str, float]) -> None:
    for syntax, score in scores.items():
        report.labeller[syntax] = min(score, report.labeller.get(syntax, score))


def labels_of(corpus: Corpus, report: Report, given: str, *, add: bool) -> str:
    """Where the new version's roles come from; "" if that is as it was."""
    if report.from_texts or given == Corpus.Labels.AUTOMATIC:
        return Corpus.Labels.AUTOMATIC
    if add:
        return given if corpus.labels == Corpus.Labels.GOLD else ""
    if given or not corpus.pk:
        return given
    replaced = corpus.version.report
    return Corpus.Labels.GOLD if replaced.labeller or replaced.parsed_sentences else ""


def _told(faults: list[Fault]) -> list[str]:
    return [FileError(_unplaced(fault[0]), *fault[1:]).message(gettext) for fault in faults]


def refuse_nothing_new(tally: Tally, plan: Plan, reader: Reader) -> None:
    """Text that the corpus has already is no fault, so a growing folder can be added each day."""
    earlier = plan.earlier.sentences if plan.earlier else 0
    if tally.totals["sentences"] > earlier or tally.totals["repeated_files"]:
        return
    if tally.totals["unread_files"] == 1:
        raise FileError(*tally.unread[0])
    if tally.unread:
        cause = gettext_noop("None of the %(count)s texts could be read. %(faults)s")
        faults = " ".join(_told(tally.unread[:5]))
        raise UserError(cause, {"count": tally.totals["unread_files"], "faults": faults})
    raise UserError(
        gettext_noop(
            "No sentences were found in %(paths)s. Texts (.txt, .docx, .pdf, .html), TEI (.xml), CoNLL-U (.conllu, .conllup, .cupt) and vertical files (.vert) can be imported."  # noqa: E501
        ),
        {"paths": ", ".join(path.name for path in reader.paths)},
    )


def _unplaced(file: str) -> str:
    """Everyone reads a report, and a file's folders are the server's business."""
    return PureWindowsPath(file).name  # which takes either slash


def refuse_broken_files(tally: Tally) -> None:
    """A file with no sound tree is not what it seems to be, unless it is a short one among others."""
    for file, line, template, values in tally.faults:
        count = tally.sentences[file]
        tells = count >= FEWEST_TO_TELL or count == tally.totals["sentences"]
        if tells and tally.treeless[file] == count:
            cause = gettext_noop("%(cause)s No sentence of this file has a sound tree.")
            raise FileError(file, line, cause, {"cause": gettext(template) % values})
