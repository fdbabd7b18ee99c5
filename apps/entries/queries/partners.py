"""A verb's partners of the other aspect."""

from typing import NamedTuple

from django.db.models import F

from apps.accounts.models import Visitor
from apps.entries.models import EditedEntry, EntryVersion
from apps.entries.queries.words import entries_of, headword_in, is_known
from apps.entries.records import EditedSense, EntryContent
from apps.lexicon.grammar.wording import Headword


class Partner(NamedTuple):
    headword: str
    is_known: bool
    entry: EditedEntry | None
    senses: dict[str, EditedSense]  # of its draft, by what a form sends for each


def partners_of(content: EntryContent, member: Visitor) -> list[Partner]:
    partners = []
    for text in content.partners:
        headword = headword_in(text, "V")
        entry = entries_of(headword, member).first()
        senses = {f"{entry.pk} {one.id}": one for one in entry.draft.senses} if entry else {}
        partners.append(Partner(text, is_known(headword), entry, senses))
    return partners


def named_as_partner(headword: Headword) -> list[str]:
    """The headwords whose drafts name this one."""
    latest = EntryVersion.objects.filter(revision=F("entry__revision"))
    named = latest.values_list("data__headword", "data__partners")
    return [other for other, partners in named if str(headword) in partners]
