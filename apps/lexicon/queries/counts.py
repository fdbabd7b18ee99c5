"""A scope's counts: those stored at import or, if it leaves documents out, the same from its uses."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, QuerySet, Sum

from apps.common.iterables import batched
from apps.lexicon.counting import FILLERS
from apps.lexicon.grammar.frames import Variant
from apps.lexicon.models import Argument, FillerCount, FrameCount, LemmaCount, RoleCount
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import Key
from apps.lexicon.tallies import BY_HEADWORD, FrameTally, RoleTally, tally_arguments, tally_frames


class Countable(NamedTuple):
    """Rows with a lemma, a version and a variant, and how to add up the uses that they stand for."""

    rows: QuerySet[Any]
    total: Aggregate


def countable(scope: Scope) -> Countable:
    if scope.is_narrowed:
        return Countable(scope.uses(), Count("pk"))
    return Countable(FrameCount.objects.filter(version__in=scope.versions), Sum("uses"))


def of_headword(rows: QuerySet[Any], lemma_id: int, clitic: str | None) -> QuerySet[Any]:
    """Occurrences or counts. With None for a clitic, those of all the lemma's headwords."""
    rows = rows.filter(lemma=lemma_id)
    return rows if clitic is None else rows.filter(clitic=clitic)


def published_counts(scope: Scope, headword: str, part_of_speech: str) -> list[LemmaCount]:
    """The count of each of a lemma's headwords in each corpus that has it, in the scope or not."""
    counts = LemmaCount.objects.filter(
        version__in=scope.by_version,
        lemma__headword=headword,
        lemma__part_of_speech=part_of_speech,
    )
    return list(counts.select_related("lemma").order_by("version", "clitic"))


def lemma_counts(scope: Scope, published: Iterable[LemmaCount]) -> list[LemmaCount]:
    """What the scope has of a word's published counts."""
    counts = [count for count in published if count.version_id in scope.versions]
    if scope.is_narrowed:
        counts = [_narrowed(count, scope) for count in counts]
    return [count for count in counts if count.uses]


def _narrowed(whole: LemmaCount, scope: Scope) -> LemmaCount:
    tallied = tallied_frames(scope, (whole.lemma_id,))
    frames = [f for f in tallied if (f.version_id, f.clitic) == (whole.version_id, whole.clitic)]
    return LemmaCount(
        version_id=whole.version_id,
        lemma_id=whole.lemma_id,
        clitic=whole.clitic,
        aspect=whole.aspect,
        uses=sum(frame.uses for frame in frames),
        framed=sum(frame.uses for frame in frames if frame.roles),
        with_se=sum(frame.uses for frame in frames if frame.se),
        with_si=sum(frame.uses for frame in frames if frame.si),
    )


def frame_counts(
    scope: Scope, lemma_id: int, clitic: str | None, column: str, frames: Collection[str]
) -> list[FrameCount]:
    """Of some frames of a word. `column` says whether they are folded."""
    if scope.is_narrowed:
        counts = tallied_frames(scope, (lemma_id,))
        return [c for c in counts if getattr(c, column) in frames and clitic in (None, c.clitic)]
    stored = of_headword(FrameCount.objects.filter(version__in=scope.versions), lemma_id, clitic)
    return list(stored.filter(**{f"{column}__in": frames}))


@lru_cache(32)
def tallied_frames(scope: Scope, lemma_ids: tuple[int, ...]) -> list[FrameCount]:
    """Unsaved rows, as an import of the scope's documents alone would store them."""
    counts = []
    for version in scope.versions:
        uses = scope.uses().filter(version=version, lemma__in=lemma_ids)
        for (lemma, clitic), tallies in tally_frames(uses, BY_HEADWORD).items():
            counts += [_frame_count(version, lemma, clitic, tally) for tally in tallies]
    return counts


def _frame_count(version_id: int, lemma_id: int, clitic: str, tally: FrameTally) -> FrameCount:
    count = FrameCount(version_id=version_id, lemma_id=lemma_id, **tally.variant._asdict())
    count.clitic, count.uses, count.examples = clitic, tally.uses, tally.examples
    count.forms, count.basic_forms = tally.forms, tally.basic_forms
    if count.roles:
        count.frame, count.folded_frame = tally.variant.frame, tally.variant.folded_frame
    return count


class RoleUses(NamedTuple):
    tally: RoleTally
    is_cut: bool = False  # its rare fillers are left out


def role_counts(scope: Scope, lemma_id: int, clitic: str | None) -> list[RoleUses]:
    if scope.is_narrowed:
        tally = tally_arguments(of_headword(scope.uses(), lemma_id, clitic), by=())[()]
        return [RoleUses(role) for role in tally.roles.values()]
    found = []
    for count in of_headword(
        RoleCount.objects.filter(version__in=scope.versions), lemma_id, clitic
    ):
        role = RoleTally(
            count.role,
            count.uses,
            Counter(count.forms),
            Counter(count.basic_forms),
            Counter(count.fillers),
        )
        found.append(RoleUses(role, is_cut=len(count.fillers) == FILLERS))
    return found


@lru_cache(32)
def role_totals(scope: Scope) -> Counter[str]:
    """How many uses have each role."""
    if scope.is_narrowed:
        return Counter(dict(_argument_uses(_arguments(scope), "role")))
    totals: Counter[str] = Counter()
    for corpus in scope.corpora:
        totals.update(corpus.version.report.roles)
    return totals


def filler_totals(scope: Scope, fillers: Iterable[str]) -> Counter[str]:
    """How often each word fills any role of any lemma."""
    totals: Counter[str] = Counter()
    for batch in batched(fillers, 10_000):
        if scope.is_narrowed:
            arguments = _arguments(scope).filter(filler__in=batch)
            for filler, _role, uses in _argument_uses(arguments, "filler", "role"):
                totals[filler] += uses
        else:
            stored = FillerCount.objects.filter(version__in=scope.versions, filler__in=batch)
            totals.update(dict(stored.values_list("filler").annotate(Sum("uses"))))
    return totals


def folded_frame_uses(scope: Scope) -> Iterable[tuple[Key, str, int]]:
    """Of every headword, a frame and some uses. A frame may come several times."""
    rows, total = countable(scope)
    rows = rows.exclude(roles="")
    if not scope.is_narrowed:
        stored = rows.values_list(*BY_HEADWORD, "folded_frame", "uses").iterator(10_000)
        return (((lemma, clitic), frame, uses) for lemma, clitic, frame, uses in stored)
    counts = rows.values_list(*BY_HEADWORD, *Variant._fields).annotate(total=total)
    return (
        ((lemma, clitic), Variant(*variant).folded_frame, uses)
        for lemma, clitic, *variant, uses in counts
    )


def form_uses(scope: Scope) -> Iterable[tuple[Key, str, str, int]]:
    """Of every headword, a role, a basic form and some uses. A slot may come several times."""
    if scope.is_narrowed:
        fields = "occurrence__lemma", "occurrence__clitic", "role", "basic_form"
        rows = _argument_uses(_arguments(scope), *fields)
        return (((lemma, clitic), role, form, uses) for lemma, clitic, role, form, uses in rows)
    counts = RoleCount.objects.filter(version__in=scope.versions)
    rows = counts.values_list(*BY_HEADWORD, "role", "basic_forms")
    return (
        ((lemma, clitic), role, form, uses)
        for lemma, clitic, role, forms in rows.iterator(10_000)
        for form, uses in forms.items()
    )


def _arguments(scope: Scope) -> QuerySet[Argument]:
    return Argument.objects.filter(occurrence__in=scope.uses()).order_by()


def _argument_uses(arguments: QuerySet[Argument], *fields: str) -> QuerySet[Any, Any]:
    """A use with two like arguments counts once."""
    return arguments.values_list(*fields).annotate(uses=Count("occurrence", distinct=True))
