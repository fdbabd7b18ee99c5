"""Making one term of two, and undoing that."""

from typing import Any

from django.db import transaction

from apps.accounts.models import User
from apps.common.errors import UserError, gettext_noop
from apps.terminology.models import Candidate, Term, TermChange, TermVerdict
from apps.terminology.term_work import (
    Action,
    check_listed,
    check_not_rejected,
    check_seen,
    checked_synonyms,
    current_term,
    record,
)

CARRIED = ("verdict", "english", "definition", "chosen_id")


@transaction.atomic
def merge(
    user: User,
    term: Term,
    revision: int,
    into: Term,
    into_revision: int,
    *,
    as_synonym: bool = False,
) -> Term:
    """`into` gets the other's uses, definitions and synonyms, and what else it lacks."""
    if term.collection_id != into.collection_id or term.pk == into.pk:
        raise UserError(gettext_noop("Choose another term of the same collection."))
    term, into = current_term(user, term), current_term(user, into)
    if term.merged_into_id == into.pk:
        return into
    for one, seen in ((term, revision), (into, into_revision)):
        check_listed(one)
        check_seen(one, seen)
    check_not_rejected(into)
    carried = _carried(term, into, as_synonym=as_synonym)
    Term.objects.filter(head=term).update(head=into)
    record(term, user, Action.MERGED, into, merged_into=into, head=into)
    record(into, user, Action.TOOK_IN, term, **carried)
    return into


def _carried(term: Term, into: Term, *, as_synonym: bool) -> dict[str, Any]:
    synonyms = [*into.synonym_list, *term.synonym_list]
    if as_synonym:
        synonyms.append(term.form)
    carried: dict[str, Any] = {
        "synonyms": checked_synonyms([one for one in synonyms if one != into.form]),
        "english": into.english or term.english,
    }
    if term.verdict == TermVerdict.ACCEPTED:
        carried["verdict"] = term.verdict
    if not Term.objects.filter(pk=into.pk).defined().exists():
        carried |= {"definition": term.definition, "chosen_id": term.chosen_id}
    return carried


@transaction.atomic
def unmerge(user: User, term: Term, revision: int) -> Term:
    """The other term gives back what the merge gave it, unless someone has changed that since."""
    term = current_term(user, term)
    if not (into := term.merged_into):
        return term
    check_seen(term, revision)
    check_listed(into)
    if into.form == term.form:
        raise UserError(gettext_noop("The two terms now have one name. Rename one of them first."))
    Term.objects.filter(pk__in=_merged_into(term)).update(head=term)
    record(term, user, Action.SEPARATED, into, merged_into=None, head=None)
    record(into, user, Action.SEPARATED, term, **_given_back(term, into))
    return term


def _merged_into(term: Term) -> list[int]:
    """Also by way of other terms."""
    found: list[int] = []
    level = [term.pk]
    while level := list(Term.objects.filter(merged_into__in=level).values_list("pk", flat=True)):
        found += level
    return found


def _given_back(term: Term, into: Term) -> dict[str, Any]:
    after = into.changes.filter(action=Action.TOOK_IN, other=term)[0]
    before = into.changes.filter(pk__lt=after.pk).first() or TermChange()
    later = list(into.changes.filter(pk__gt=after.pk))
    values = {
        field: getattr(before, field)
        for field in CARRIED
        if all(getattr(change, field) == getattr(after, field) for change in later)
    }
    gained = set(after.synonym_list) - set(before.synonym_list)
    values["synonyms"] = "\n".join(one for one in into.synonym_list if one not in gained)
    chosen = values.get("chosen_id", into.chosen_id)
    own = Candidate.objects.filter(defines__in=Term.objects.family(into))
    if chosen and not own.filter(pk=chosen).exists():
        values["chosen_id"] = None
    is_redefined = into.definition != after.definition or into.chosen_id != after.chosen_id
    if is_redefined or into.merged.filter(verdict=TermVerdict.ACCEPTED).exists():
        values.pop("verdict", None)  # it is now accepted for another reason too
    return values
