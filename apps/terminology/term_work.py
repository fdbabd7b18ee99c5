"""Reviewers' work on terms: verdicts, names, definitions, synonyms and English equivalents."""

from typing import Any

from django.db import transaction
from django.db.models import Max, Q

from apps.accounts.models import User
from apps.common.errors import UserError, gettext_noop
from apps.corpora.analysis.splitting import clean
from apps.terminology.matching import folded, telling_part
from apps.terminology.models import (
    DEFINITION_LENGTH,
    MOST_SYNONYMS,
    TERM_LENGTH,
    Collection,
    Term,
    TermChange,
    TermVerdict,
)
from apps.terminology.saving import find_by_name
from apps.terminology.services import locked

EDITED = ("form", "definition", "synonyms", "english")
REVIEWED = ("verdict", *EDITED)
RECORDED = (*REVIEWED, "chosen_id")
Action = TermChange.Action


class Conflict(UserError):
    """A term or a candidate has changed since the reviewer saw it."""


class KnownTerm(UserError):
    def __init__(self, template: str, term: Term) -> None:
        super().__init__(template, {"term": term.form})
        self.term = term


def current_term(user: User, term: Term) -> Term:
    """The term as it is now. Its collection stays locked to the end of the transaction."""
    locked(Collection.objects.reviewable_by(user), term.collection_id)
    if not (current := Term.objects.filter(pk=term.pk).first()):
        raise UserError(gettext_noop("A new run has dropped this term."))
    return current


def check_seen(term: Term, revision: int) -> None:
    if revision != term.revision:
        cause = gettext_noop(
            "Not saved: the term “%(term)s” was changed meanwhile. Look at it, and decide again."
        )
        raise Conflict(cause, {"term": term.form})


def check_listed(term: Term) -> None:
    if term.head:
        cause = gettext_noop(
            "“%(term)s” is merged into “%(head)s”. Work on that term, or undo the merge."
        )
        raise Conflict(cause, {"term": term.form, "head": term.head.form})


def check_not_rejected(term: Term) -> None:
    if term.verdict == TermVerdict.REJECTED:
        cause = gettext_noop("The term “%(term)s” is rejected. Take that back first.")
        raise UserError(cause, {"term": term.form})


@transaction.atomic
def change_term(user: User, term: Term, revision: int, **given: str) -> Term:
    """Change any of REVIEWED in a term that the user saw at `revision`."""
    current = current_term(user, term)
    if changes := _changes(current, given):
        check_listed(current)
        check_seen(current, revision)
        record(current, user, **changes)
    return current


@transaction.atomic
def add_term(
    user: User, collection: Collection, form: str, *, apart: bool = False, **given: str
) -> Term:
    """Accept the term of this name, which is made if the run missed it.

    `apart` makes it beside one with other capitals or stress marks: *CO* beside *Co*.
    """
    locked(Collection.objects.reviewable_by(user), collection.pk)
    name = checked_name(form)
    term = term_named(collection, name)
    if apart and term.form != name:
        term = _new_term(collection, name)
    if term.revision:
        cause = gettext_noop("The collection has this term already, as “%(term)s”.")
        raise KnownTerm(cause, term.head or term)
    changes = _changes(term, {"verdict": TermVerdict.ACCEPTED.value} | given)
    record(term, user, Action.ADDED, **changes)
    return term


def term_named(collection: Collection, name: str) -> Term:
    """The term that has or had this name, or a new one. A person's spelling wins over a run's."""
    terms = Term.objects.filter(collection=collection)
    if not (term := terms.called(name)):
        return _new_term(collection, name)
    if term.form != name and terms.untouched().filter(pk=term.pk).exists():
        term.form = name
        term.index().save()
    return term


def _new_term(collection: Collection, name: str) -> Term:
    rank = (collection.terms.aggregate(last=Max("rank"))["last"] or 0) + 1
    term = Term(collection=collection, form=name, found_as=name, rank=rank, frequency=0, score=0)
    term.lemmas = folded(name)
    term.index().save()
    _find_uses(term)
    return term


def record(
    term: Term,
    user: User,
    action: str = Action.EDITED,
    other: Term | None = None,
    /,
    **changes: Any,
) -> None:
    if changes.get("definition"):
        term.chosen = None
    for field, value in changes.items():
        setattr(term, field, value)
    term.revision += 1
    term.index().save()
    if "form" in changes:
        _find_uses(term)
    values = {field: getattr(term, field) for field in RECORDED}
    TermChange.objects.create(term=term, reviewer=user, action=action, other=other, **values)


def checked_name(name: str) -> str:
    name = clean(name)
    if len(name) > TERM_LENGTH or not any(map(str.isalnum, name)):
        raise UserError(gettext_noop("A term has 1 to 200 characters, with a letter or a digit."))
    return name


def checked_synonyms(lines: list[str]) -> str:
    synonyms = list(dict.fromkeys(filter(None, map(clean, lines))))
    if len(synonyms) > MOST_SYNONYMS or any(len(one) > TERM_LENGTH for one in synonyms):
        raise UserError(
            gettext_noop("A term has at most 50 synonyms, each of up to 200 characters.")
        )
    return "\n".join(synonyms)


def _changes(term: Term, given: dict[str, str]) -> dict[str, str]:
    """What differs from the term, cleaned and checked."""
    values = {field: clean(given[field]) for field in REVIEWED if field in given}
    if "synonyms" in values:
        values["synonyms"] = checked_synonyms(given["synonyms"].splitlines())
    changes = {field: value for field, value in values.items() if value != getattr(term, field)}
    if changes.get("verdict", TermVerdict.OPEN) not in TermVerdict.values:
        raise UserError(gettext_noop("There is no such verdict."))
    too_long = len(changes.get("definition", "")) > DEFINITION_LENGTH
    if too_long or len(changes.get("english", "")) > TERM_LENGTH:
        raise UserError(
            gettext_noop(
                "A definition has at most 2,000 characters, and an English equivalent 200."
            )
        )
    if "form" in changes:
        _check_free(term, checked_name(changes["form"]))
    return changes


def _check_free(term: Term, name: str) -> None:
    """A term may take the name of one that is merged into it."""
    others = term.collection.terms.exclude(Q(pk=term.pk) | Q(head=term))
    same = others.filter(form=name).first()
    if same := same or others.untouched().filter(search_form=folded(name)).first():
        cause = gettext_noop(
            "“%(term)s” is another term of this collection. Merge the two instead."
        )
        raise UserError(cause, {"term": same.form})


def _find_uses(term: Term) -> None:
    sentences = term.collection.sentences.containing(telling_part(term.form))
    find_by_name(Term.objects.filter(pk=term.pk), sentences.values_list("pk", "words").iterator())
    term.refresh_from_db(fields=["frequency"])
