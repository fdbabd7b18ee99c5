"""A curator's corrections to an occurrence's lemma, roles and forms."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, OuterRef, Subquery

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import acceptance, locks
from apps.annotation.decisions import GONE
from apps.annotation.models import AcceptedSense, Change, Correction, SenseAssignment, Verdict
from apps.common.errors import CONFLICT, UserError, gettext_noop
from apps.corpora.formats import limits
from apps.corpora.models import Corpus, Version
from apps.lexicon import rereading
from apps.lexicon.counting import recount
from apps.lexicon.grammar.headwords import lemma_of
from apps.lexicon.grammar.known_forms import KNOWN_FORMS
from apps.lexicon.grammar.verb_classes import VerbClasses
from apps.lexicon.models import Occurrence, Role

Links = list[list[Any]]  # in order; each is [position, role] or [position, role, form]


@locks.curating()
def correct(
    curator: User, key: int, headword: str, links: Links, revision: int, reason: str = ""
) -> None:
    """It answers those who said “corpus error”, so their verdicts are withdrawn."""
    require(curator, Rank.CURATOR)
    occurrence = (
        Occurrence.objects.published().filter(key=key).select_related("lemma", "sentence").first()
    )
    if not occurrence:
        raise UserError(GONE)
    corpus = Corpus.objects.get(version=occurrence.version_id)
    headword = lemma_of(headword, occurrence.lemma.part_of_speech)
    links = sorted(map(list, set(map(tuple, links))))
    _check(occurrence, headword, links)
    correction = Correction.objects.filter(key=key).first() or _untouched(
        Correction(key=key, corpus=corpus), occurrence
    )
    wanted = (
        "" if headword == correction.corpus_headword else headword,
        None if links == correction.corpus_links else links,
    )
    if wanted == (correction.headword, correction.links):
        return
    if revision != correction.revision:
        raise UserError(CONFLICT)
    correction.rewrite(*wanted, curator, reason)
    apply([correction], corpus.version)
    with locks.alone():
        follow_lemmas(corpus, [key], curator)
        errors = SenseAssignment.objects.filter(item__key=key, verdict=Verdict.ERROR)
        acceptance.withdraw(errors, curator, Change.Reason.CORRECTION)


@transaction.atomic
def apply(corrections: Iterable[Correction], version: Version) -> None:
    """Make a version's rows and counts say what the corrections do."""
    changed_lemmas, fillers = set(), Counter[str]()
    for correction in corrections:
        for occurrence in _occurrences(correction, version):
            sentence, position = occurrence.sentence.plain, occurrence.position
            links = correction.corpus_links if correction.links is None else correction.links
            headword = correction.headword or correction.corpus_headword
            if (headword, links) == (occurrence.lemma.headword, links_of(occurrence)):
                continue
            sentence.set_predicate(position, headword, links)
            occurrence.sentence.tokens = sentence.pack()
            occurrence.sentence.save()
            # The corrected word may fill a slot of another verb in the sentence.
            rows = Occurrence.objects.filter(sentence=occurrence.sentence).to_show()
            changes = list(rereading.changed(rows, VerbClasses.of(version.report.verb_classes)))
            changed_lemmas |= rereading.store(changes)
            for row, use in changes:
                new = {(one.role, one.filler) for one in use.arguments}
                old = {(one.role_id, one.filler) for one in row.arguments}
                fillers.update(filler for _, filler in new)
                fillers.subtract(filler for _, filler in old)
    if changed_lemmas:
        recount(version, changed_lemmas, fillers)


def read_from(version: Version, corrections: Iterable[Correction]) -> list[Correction]:
    """The corrections, each told what a new and still uncorrected version says. None is saved."""
    return [
        _untouched(c, occurrence)
        for c in corrections
        for occurrence in _occurrences(c, version)[:1]
    ]


def follow_lemmas(
    corpus: Corpus, keys: Iterable[int] | None = None, curator: User | None = None
) -> None:
    """Move items to the lemmas that their occurrences now have.

    A sense of the old lemma then goes to adjudication, and the other verdicts on it are withdrawn.
    """
    items = AcceptedSense.objects.filter(corpus=corpus)
    items = items if keys is None else items.filter(key__in=keys)
    uses = Occurrence.objects.published([corpus]).filter(key=OuterRef("key"))
    moved = (
        items.annotate(now=Subquery(uses.values("lemma")[:1]))
        .filter(now__isnull=False)
        .exclude(lemma=F("now"))
    )
    for pk, lemma in list(moved.values_list("pk", "now")):
        AcceptedSense.objects.filter(pk=pk).update(lemma=lemma)
        spent = SenseAssignment.objects.standing().filter(item=pk, sense=None)
        acceptance.withdraw(spent, curator, Change.Reason.CORRECTION)
        acceptance.settle([pk])


def _occurrences(correction: Correction, version: Version) -> list[Occurrence]:
    return list(
        Occurrence.objects.filter(key=correction.key, version=version).select_related(
            "lemma", "sentence"
        )
    )


def links_of(occurrence: Occurrence) -> Links:
    """As they now stand. Only a corrected form is among them."""
    corrected, links = occurrence.sentence.plain.corrected_forms, []
    for argument in occurrence.arguments:
        links.append([argument.head, argument.role_id])
        if form := corrected.get((occurrence.position, argument.head)):
            links[-1].append(form)
    return sorted(links)


def in_words(links: Links) -> str:
    """“ACT:1 PAT:4(na+4)”, with words counted from 1."""
    return " ".join(
        f"{role}:{position + 1}({form[0]})" if form else f"{role}:{position + 1}"
        for position, role, *form in links
    )


def _untouched(correction: Correction, occurrence: Occurrence) -> Correction:
    correction.corpus_headword, correction.corpus_links = (
        occurrence.lemma.headword,
        links_of(occurrence),
    )
    return correction


def _check(occurrence: Occurrence, headword: str, links: Links) -> None:
    positions = set(range(len(occurrence.sentence.plain.forms))) - {occurrence.position}
    roles = set(Role.objects.values_list("code", flat=True))
    if occurrence.is_of_participle:
        raise UserError(
            gettext_noop("This passive is read from the use of “biti”. Correct that one.")
        )
    if not 0 < len(headword) <= limits.LEMMA_LENGTH or not headword.isprintable():
        raise UserError(gettext_noop("A lemma has 1 to 200 printable characters."))
    if len(links) > limits.PREDICATE_ROLES or any(
        p not in positions or role not in roles for p, role, *_ in links
    ):
        raise UserError(gettext_noop("Give known roles to at most 30 other words of the sentence."))
    for position, _, *form in links:
        if form and form[0] not in KNOWN_FORMS:
            cause = gettext_noop("Word %(number)s: Slovene has no form “%(form)s”.")
            raise UserError(cause, {"number": position + 1, "form": form[0]})
