"""Reviewers' verdicts on candidates, and the choice of a term's definition among them."""

from django.db import transaction
from django.db.models import Max

from apps.accounts.models import User
from apps.common.errors import UserError, gettext_noop
from apps.corpora.analysis.splitting import clean
from apps.terminology import term_work
from apps.terminology.matching import fingerprint
from apps.terminology.models import (
    DEFINITION_LENGTH,
    TERM_LENGTH,
    Candidate,
    Collection,
    Review,
    Sentence,
    Term,
    TermVerdict,
    Text,
    Verdict,
)
from apps.terminology.services import locked
from apps.terminology.term_work import Conflict

EDITED = ("term", "genus", "definition")
REVIEWED = ("verdict", *EDITED)
DROPPED = gettext_noop("A new run has dropped this candidate.")
STALE = gettext_noop(
    "Not saved: this candidate was changed meanwhile. Look at it, and decide again."
)


@transaction.atomic
def review(user: User, candidate: Candidate, revision: int, **changes: str) -> Candidate:
    """Change any of REVIEWED in a candidate that the user saw at `revision`."""
    locked(Collection.objects.reviewable_by(user), candidate.collection_id)
    if not (current := Candidate.objects.filter(pk=candidate.pk).first()):
        raise UserError(DROPPED)
    changes = {field: clean(changes[field]) for field in REVIEWED if field in changes}
    changes = {f: value for f, value in changes.items() if value != clean(getattr(current, f))}
    if changes and revision != current.revision:
        raise Conflict(STALE)
    if changes:
        record(current, user, **changes)
    return current


def record(candidate: Candidate, reviewer: User | None, **changes: str) -> None:
    defined = candidate.defines
    for field, value in changes.items():
        setattr(candidate, field, value)
    if candidate.verdict not in Verdict.values:
        raise UserError(gettext_noop("There is no such verdict."))
    too_long = len(changes.get("definition", "")) > DEFINITION_LENGTH
    if too_long or max(len(candidate.term), len(candidate.genus)) > TERM_LENGTH:
        raise UserError(
            gettext_noop("A definition has at most 2,000 characters, and a term or a genus 200.")
        )
    if candidate.verdict == Verdict.ACCEPTED and not (candidate.term and candidate.definition):
        raise UserError(
            gettext_noop("An accepted candidate needs a term and a definition. Edit it first.")
        )
    for name in changes.keys() & {"term", "genus"}:
        candidate.highlight(name, changes[name])
    if candidate.verdict != Verdict.ACCEPTED:
        candidate.defines = None
    elif "term" in changes or not defined:
        candidate.defines = _term_to_define(candidate)
    candidate.search_term = candidate.term.lower()
    candidate.revision += 1
    candidate.save()
    Review.objects.create(
        candidate=candidate, reviewer=reviewer, **{f: getattr(candidate, f) for f in REVIEWED}
    )
    if defined and defined != candidate.defines:
        _release(candidate, defined, reviewer)


def _term_to_define(candidate: Candidate) -> Term:
    term = term_work.term_named(candidate.collection, candidate.term)
    term_work.check_not_rejected(term.head or term)
    return term


def _release(candidate: Candidate, term: Term, reviewer: User | None) -> None:
    """The candidate no longer defines this term. One that was made only for it goes."""
    now = candidate.defines
    for chooser in Term.objects.filter(chosen=candidate):
        if reviewer and not (now and chooser in (now, now.head)):
            term_work.record(chooser, reviewer, chosen=None)
    Term.objects.untouched().filter(pk=term.pk, score=0).delete()


@transaction.atomic
def mark(user: User, sentence: Sentence, revision: int = 0, **changes: str) -> Candidate:
    """Accept any sentence as a definition. `revision` is that of its candidate for this term."""
    locked(Collection.objects.reviewable_by(user), sentence.collection_id)
    candidate = candidate_for(sentence, clean(changes.get("term", "")))
    if not candidate.pk:
        candidate.save()
        revision = candidate.revision
    return review(user, candidate, revision, **(changes | {"verdict": Verdict.ACCEPTED.value}))


def candidate_for(sentence: Sentence, name: str) -> Candidate:
    """The one that defines this term, or a free one, or an unsaved one: never another term's."""
    own = list(sentence.collection.candidates.filter(sentence=sentence.words))
    term = Term.objects.filter(collection=sentence.collection_id).called(name)
    for candidate in own:
        if term and candidate.defined_term == (term.head or term):
            return candidate
    if free := next((candidate for candidate in own if not candidate.defines_id), None):
        return free
    key = fingerprint(f"{sentence.words}\n{len(own)}") if own else sentence.fingerprint
    return _new_candidate(sentence, key)


def _new_candidate(sentence: Sentence, key: str) -> Candidate:
    last = sentence.collection.candidates.aggregate(rank=Max("rank"))["rank"] or 0
    position = sentence.position
    near = Sentence.objects.filter(text=sentence.text_id, position__in=[position - 1, position + 1])
    words = dict(near.values_list("position", "words"))
    return Candidate(
        collection_id=sentence.collection_id,
        fingerprint=key,
        sentence=sentence.words,
        definition=sentence.words,
        source=Text.objects.values_list("name", flat=True).get(pk=sentence.text_id),
        before=words.get(position - 1, ""),
        after=words.get(position + 1, ""),
        score=0,
        rank=last + 1,
    )


@transaction.atomic
def choose(user: User, term: Term, revision: int, candidate: Candidate, its_revision: int) -> Term:
    """Make a candidate the term's one definition. Both are then accepted."""
    term = term_work.current_term(user, term)
    if not (current := term.collection.candidates.filter(pk=candidate.pk).first()):
        raise UserError(DROPPED)
    if term.chosen_id == current.pk:
        return term
    term_work.check_listed(term)
    term_work.check_seen(term, revision)
    if its_revision != current.revision:
        raise Conflict(STALE)
    if (other := current.defined_term) and other != term:
        cause = gettext_noop("This sentence defines “%(term)s”. Take that back first.")
        raise UserError(cause, {"term": other.form})
    term_work.record(term, user, verdict=TermVerdict.ACCEPTED, definition="", chosen=current)
    if current.defines != term:
        record(current, user, verdict=Verdict.ACCEPTED, term=term.form)
    return term
