"""A glossary's definitions as senses of an inventory."""

from django.db import transaction
from django.db.models import QuerySet

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.common.errors import UserError, gettext_noop
from apps.senses.formats.records import new_entry
from apps.senses.models import Inventory, Sense
from apps.senses.services import add_sense, save_sense
from apps.terminology import glossary
from apps.terminology.formats.glossaries import Definition
from apps.terminology.models import AddedSense, Candidate, Collection, Term
from apps.terminology.services import locked
from apps.terminology.term_work import check_listed, current_term

NOT_ACCEPTED = gettext_noop("Only an accepted definition can become a sense.")


def senses_of(source: Term | Candidate) -> QuerySet[Sense]:
    """Those in use that were made of a term's definitions, or of a candidate."""
    if isinstance(source, Term):
        links = AddedSense.objects.filter(term__in=Term.objects.family(source))
    else:
        links = AddedSense.objects.filter(candidate=source)
    senses = Sense.objects.usable().filter(pk__in=links.values("sense"))
    return senses.select_related("entry__inventory").order_by("pk")


@transaction.atomic
def add_term(user: User, term: Term, inventory: Inventory) -> list[Sense]:
    """A sense for each definition that the glossary gives it."""
    require(user, Rank.CURATOR)
    term = current_term(user, term)
    check_listed(term)
    definitions = glossary.entry_of(term).definitions
    if not (definitions and Term.objects.filter(pk=term.pk).in_glossary().exists()):
        raise UserError(NOT_ACCEPTED)
    return [_add(user, term, definition, inventory) for definition in definitions]


@transaction.atomic
def add_candidate(user: User, candidate: Candidate, inventory: Inventory) -> Sense:
    require(user, Rank.CURATOR)
    locked(Collection.objects.reviewable_by(user), candidate.collection_id)
    current = Candidate.objects.filter(pk=candidate.pk).first()
    if not (current and (term := current.defined_term)):
        raise UserError(NOT_ACCEPTED)
    definition = Definition(current.definition, candidate=current.pk)
    return _add(user, term, definition, inventory)


def _add(user: User, term: Term, definition: Definition, inventory: Inventory) -> Sense:
    """What was added before is brought up to date, so that adding again makes no second sense."""
    link = _earlier(term, definition, inventory) or AddedSense(collection_id=term.collection_id)
    old = link.sense if link.pk and link.sense.author_id else None  # a dictionary's own is left
    is_renamed = (
        old and old.entry.record.spelling != new_entry(term.form, "noun", "", None).spelling
    )
    if old and not is_renamed and old.gloss != definition.text:
        old.gloss = definition.text
        save_sense(old, user)
    link.sense = add_sense(user, inventory, term.form, "noun", definition.text)
    if old and old != link.sense:
        old.retired = True
        save_sense(old, user)
    link.term, link.candidate_id = term, definition.candidate
    link.save()
    return link.sense


def _earlier(term: Term, definition: Definition, inventory: Inventory) -> AddedSense | None:
    """The sense of this very definition, or else of one that the term no longer has."""
    senses = Sense.objects.usable().filter(entry__inventory=inventory)
    links = AddedSense.objects.filter(collection=term.collection_id, sense__in=senses).order_by(
        "pk"
    )
    if definition.candidate and (same := links.filter(candidate=definition.candidate).first()):
        return same
    others = {one.candidate for one in glossary.entry_of(term).definitions} - {definition.candidate}
    own = links.filter(term__in=Term.objects.family(term))
    return next((link for link in own if link.candidate_id not in others), None)
