"""An entry's patterns and examples, as lessons for the suggester.

Drafts teach too. Only members see suggestions, and a suggestion holds nothing of an entry's text.
"""

from typing import Any

from django.db.models import F

from apps.entries.models import EntryVersion
from apps.lexicon.models import Lemma
from apps.senses.models import Inventory, Sense
from apps.wsd.lessons import Example, Lesson


def lessons_of_entries(lemma: Lemma, inventory: Inventory, **kwargs: Any) -> list[Lesson]:
    """For the senses that an edited sense is linked to. Examples of several tell none apart."""
    latest = EntryVersion.objects.filter(entry__lemma=lemma, revision=F("entry__revision"))
    edited = [sense for version in latest.order_by("entry_id") for sense in version.content.senses]
    linked = Sense.objects.filter(entry__inventory=inventory).in_bulk(
        {pk for sense in edited for pk in sense.linked_senses}
    )
    lessons = []
    for sense in edited:
        own = sorted({linked[pk].survivor.pk for pk in sense.linked_senses if pk in linked})
        examples = tuple(Example(one.text, one.use) for one in sense.examples if one.text.strip())
        patterns = tuple(pattern for pattern in sense.patterns if pattern.slots)
        lessons += [Lesson(pk, patterns, examples if len(own) == 1 else ()) for pk in own]
    return lessons
