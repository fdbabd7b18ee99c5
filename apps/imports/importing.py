"""Importing a corpus: all or nothing to a reader, in short transactions."""

from collections.abc import Callable
from pathlib import Path
from time import sleep
from typing import Any
from uuid import uuid4

from django.db import InterfaceError, OperationalError
from django.db.models import Count

from apps.annotation import corrections, locks
from apps.annotation.carrying import Carrier
from apps.annotation.labels import link_labels
from apps.annotation.models import Correction
from apps.common import bulk
from apps.common.errors import MissingModel, UserError, gettext_noop
from apps.common.processes import Pool
from apps.corpora import services as corpora
from apps.corpora.formats.pieces import Findings
from apps.corpora.formats.reader import Reader
from apps.corpora.models import Corpus, Version
from apps.corpora.parsing import has_parser
from apps.corpora.reports import Report
from apps.imports import parts, summary
from apps.imports.annotating import Annotator
from apps.imports.counting import count_version
from apps.imports.loading import Loader, Tally
from apps.imports.models import Part, Plan
from apps.imports.pace import READING, Pace
from apps.imports.parts import TakenOver
from apps.imports.staging import lacks_trees
from apps.jobs.progress import Progress, ignore_progress
from apps.lexicon import labelling
from apps.lexicon import services as lexicon
from apps.lexicon.models import (
    Occurrence,
    Role,
)
from apps.senses.services import inventory_named


def import_corpus(
    reader: Reader,
    name: str,
    *,
    replace: bool = False,
    add: bool = False,
    label_roles: bool = False,
    private: bool = False,
    licence: str = "",
    credit: str = "",
    labels: str = "",
    inventory: str = "",
    upload: str = "",
    enlist: Callable[[Plan], None] | None = None,
    progress: Progress = ignore_progress,
) -> Corpus:
    """`inventory` names the one that its sense labels are of. `enlist` asks workers to help."""
    corpus = target_corpus(name, replace=replace, add=add)
    if add and reader.sources.texts and not corpus.version.report.from_texts:
        cause = gettext_noop(
            "“%(name)s” came annotated. Import plain texts as a corpus of their own."
        )
        raise UserError(cause, {"name": corpus.name})
    chosen = inventory_named(inventory) if inventory else None
    lexicon.purge_abandoned_versions()
    stage_files = label_roles and lacks_trees(reader, lambda: progress(0, READING))
    is_slow = stage_files or bool(reader.sources.texts)
    wanted = Plan(
        slug=corpus.slug,
        label_roles=label_roles,
        parses=is_slow or (label_roles and has_parser()),
        earlier=corpus.version if add else None,
    )
    annotator = _annotator(wanted, progress)
    plan = parts.lead(reader, wanted, upload)
    version = plan.version
    known_roles = set(Role.objects.values_list("code", flat=True))
    try:
        pace = Pace(plan, progress, is_slow=is_slow)
        if not plan.signature:
            parts.divide(plan, reader, pace.dividing, stage_files=stage_files)
        if enlist:
            enlist(plan)
        with Pool(Loader(plan, annotator)) as pool:
            tally, stated, report = _load(plan, reader, pool, pace)
        report.new_roles = sorted(report.roles.keys() - known_roles)
        if annotator and tally.totals["labelled_sentences"]:
            from_text = bool(tally.totals["parsed_sentences"])
            summary.add_scores(report, labelling.scores(annotator.labeller, from_text=from_text))
            labels = Corpus.Labels.AUTOMATIC
        elif stated.labeller_f1 and labels in ("", Corpus.Labels.AUTOMATIC):
            summary.add_scores(report, {"stated": float(stated.labeller_f1)})
        labels = summary.labels_of(corpus, report, labels or stated.role_labels, add=add)
        _fill_in(version, tally, report)
        details = {
            "licence": (licence or corpus.licence or stated.licence)[:200],
            "credit": credit or corpus.credit or stated.credit,
            "labels": labels,
        }
        corpus = _publish(corpus, plan, progress, private, details)
    except (OperationalError, InterfaceError, TakenOver):
        raise  # what is loaded stays hidden, for the next run to go on from
    except BaseException as error:
        mine = Plan.objects.filter(pk=plan.pk, leader=plan.leader)  # not yet published
        would_recur = isinstance(error, UserError) and not isinstance(error, MissingModel)
        if is_slow and not would_recur:
            mine.exclude(signature="").update(leader="")  # so what is parsed waits for the next run
        if mine.delete()[0]:
            lexicon.purge(version)
            lexicon.purge_unused_roles(kept=known_roles)
        raise
    link_labels(corpus, chosen)
    return corpus


def target_corpus(name: str, *, replace: bool, add: bool) -> Corpus:
    if add and replace:
        raise UserError(gettext_noop("Either add to the corpus or replace it, not both."))
    return corpora.corpus_named(name) if add else corpora.corpus_to_import(name, replace=replace)


def help_with(plan_id: int, progress: Progress) -> None:
    """Load parts of another worker's import. For files, this machine must see the same ones."""
    if not (plan := Plan.objects.filter(pk=plan_id).select_related("version").first()):
        return
    reader = Reader(map(Path, plan.paths), Path(plan.base) if plan.base else None)
    has_files = plan.parts.filter(kind=Part.Kind.FILES).exists()
    if has_files and parts.signature(reader, plan) != plan.signature:
        raise UserError(
            gettext_noop("This worker does not see the same files, so it leaves them to others.")
        )
    pace = Pace(plan, progress, is_slow=plan.parts.filter(kind=Part.Kind.STAGED).exists())
    with Pool(Loader(plan, _annotator(plan, progress))) as pool:
        parts.Holder(plan, reader, pool, uuid4().hex).load_free_parts(pace.helping)


def _annotator(plan: Plan, progress: Progress) -> Annotator | None:
    if not (plan.parses or plan.label_roles):
        return None
    return Annotator.of_site(progress, parses=plan.parses)


def _publish(
    corpus: Corpus, plan: Plan, progress: Progress, private: bool, details: dict[str, str]
) -> Corpus:
    """Carry people's work over to a loaded version, and show it."""
    version, known = plan.version, Correction.objects.filter(corpus=corpus.pk or 0)
    # From here on the rows are no longer what the files say, so no other run may take them up.
    parts.check_leading(plan)
    Plan.objects.filter(pk=plan.pk).update(signature="")
    # Most of the work, before anyone has to wait.
    carrier = Carrier(corpus, version)
    if corpus.pk:
        carrier.search()
    early = corrections.read_from(version, known.all())
    corrections.apply(early, version)
    progress(1, gettext_noop("Publishing"))
    with locks.alone():
        parts.check_leading(plan)
        corpora.check_unchanged(corpus)
        if plan.earlier_id and not Corpus.objects.filter(version=plan.earlier_id).exists():
            cause = gettext_noop("Another import has changed “%(name)s” meanwhile. Start again.")
            raise UserError(cause, {"name": corpus.name})
        if corpus.pk:
            carrier.carry()
        late = corrections.read_from(version, known.exclude(pk__in=[c.pk for c in early]))
        bulk.update([*early, *late], ["corpus_headword", "corpus_links"])
        revisions = {(correction.pk, correction.revision) for correction in early}
        corrections.apply([c for c in known.all() if (c.pk, c.revision) not in revisions], version)
        corpus = corpora.publish(corpus, version, **details)
        if private:
            corpora.set_public(corpus, public=False)
        corrections.follow_lemmas(corpus)
        Plan.objects.filter(pk=plan.pk).delete()
    return corpus


def _load(
    plan: Plan, reader: Reader, pool: Pool[Loader], pace: Pace
) -> tuple[Tally, Findings, Report]:
    holder = parts.Holder(plan, reader, pool, plan.leader)
    pace.loading()
    holder.load_free_parts(pace.loading)
    while holder.unfinished.exists():  # others hold them, and may die
        sleep(0.2)
        pace.loading()
        holder.load_free_parts(pace.loading)
    parts.check_leading(plan)
    tally, findings = Tally(), []
    results: Any = plan.parts.order_by("number").values_list("result", flat=True)
    for result in results.iterator(20):
        tally.add(Tally(**result["tally"]))
        findings.append(result["findings"])
    summary.refuse_nothing_new(tally, plan, reader)
    summary.refuse_broken_files(tally)
    report, stated = summary.report_of(tally, findings, reader.sources)
    if plan.earlier:
        summary.add_earlier(report, plan.earlier.report)
    count_version(plan.version, tally, report, pool, pace.counting)
    report.repeated_uses = tally.totals["occurrences"] - _distinct_uses(plan.version)
    return tally, stated, report


def _fill_in(version: Version, tally: Tally, report: Report) -> None:
    for name in ("sentences", "tokens", "role_links", "occurrences", "sense_labels"):
        setattr(version, name, tally.totals[name])
    version.lemmas = len(tally.uses)
    version.text_checksum = str(tally.totals["text_checksum"])
    version.report = report


def _distinct_uses(version: Version) -> int:
    uses = Occurrence.objects.filter(version=version)
    return int(uses.aggregate(keys=Count("key", distinct=True))["keys"])
