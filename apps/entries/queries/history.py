"""What changed from one version of an entry to another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from apps.entries.models import EntryVersion
from apps.entries.records import EditedSense, EntryContent, Phrase


class Step(NamedTuple):
    version: EntryVersion
    changes: list[str]


def steps(versions: Sequence[EntryVersion]) -> list[Step]:
    """For consecutive versions of one entry, the latest first."""
    oldest = versions[-1]
    earlier = EntryVersion.objects.filter(entry=oldest.entry_id, revision=oldest.revision - 1)
    return [
        Step(version, list(changes(before.content, version.content)) if before else [])
        for version, before in zip(versions, [*versions[1:], earlier.first()], strict=True)
    ]


def changes(before: EntryContent, after: EntryContent) -> Iterator[str]:
    if (before.aspect, before.partners) != (after.aspect, after.partners):
        yield _("aspect")
    for part in before.parts:
        if not after.part(part.id):
            yield _("%s removed") % name_of(part)
    for part in after.parts:
        if not (old := before.part(part.id)):
            yield _("%s added") % name_of(part)
        elif changed := _changed_fields(old, part):
            yield f"{name_of(part)}: {', '.join(changed)}"
    if _order(before, after) != _order(after, before):
        yield _("order")


def name_of(part: EditedSense | Phrase) -> str:
    if isinstance(part, EditedSense):
        return _("sense %s") % part.number
    return part.text or _("phrase")


def _changed_fields(old: EditedSense | Phrase, new: EditedSense | Phrase) -> list[str]:
    names = {
        "text": _("phrase"),
        "kind": _("phrase"),
        "labels": _("labels"),
        "gloss": _("gloss"),
        "subsense": _("subsense"),
        "patterns": _("patterns"),
        "examples": _("examples"),
        "linked_senses": _("evidence"),
        "linked_groups": _("evidence"),
    }
    changed = (
        name for field, name in names.items() if vars(old).get(field) != vars(new).get(field)
    )
    return list(dict.fromkeys(changed))


def _order(content: EntryContent, other: EntryContent) -> list[str]:
    return [part.id for part in content.parts if other.part(part.id)]
