"""The lists that a slot's role and forms are chosen from."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import gettext as _

from apps.entries.fitting import Use
from apps.entries.records import EntryContent
from apps.lexicon.grammar.known_forms import KNOWN_FORMS
from apps.lexicon.models import Role

Choices = dict[str, str]


def role_choices(content: EntryContent) -> Choices:
    """With any that a dictionary gave and the site does not know."""
    known = {role.code: f"{role.code} {role.name}".strip() for role in Role.objects.all()}
    return known | {code: code for code in sorted(content.roles - known.keys())}


def form_choices(uses: Iterable[Use]) -> dict[str, list[str]]:
    """In two groups: those that the word has in the corpus, and the others."""
    met = Counter(one.basic_form for use in uses for one in use.arguments if one.slot)
    own = [form for form, _uses in met.most_common() if form in KNOWN_FORMS]
    groups = {
        _("With this word"): own,
        _("Other forms"): [form for form in KNOWN_FORMS if form not in own],
    }
    return {title: forms for title, forms in groups.items() if forms}
