from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.common.errors import UserError, gettext_noop
from apps.common.iterables import batched
from apps.common.names import clean_name, free_slug, named
from apps.lexicon.models import Lemma
from apps.senses.formats.notation import write_patterns
from apps.senses.formats.records import FIELD_LENGTH, clean, new_entry
from apps.senses.models import PRINTED, Entry, Inventory, Sense
from apps.senses.pattern_services import restore_patterns

GLOSS_LENGTH = 2000
TEAM_INVENTORY = "Pomeni ekipe"
PRINTED_FIELDS = ["order", "number", "labels", "gloss", "examples", "retired"]


def inventory_named(name: str) -> Inventory:
    if inventory := named(Inventory, name):
        return inventory
    names = ", ".join(Inventory.objects.values_list("name", flat=True)) or "–"
    raise UserError(
        gettext_noop("There is no inventory named “%(name)s”. The site has: %(names)s."),
        {"name": name, "names": names},
    )


def inventory_to_import(name: str) -> Inventory:
    """The inventory of that name, or an unsaved one."""
    name = clean_name(name)
    return named(Inventory, name) or Inventory(name=name, slug=free_slug(Inventory, name))


def team_inventory() -> Inventory:
    """Where proposed senses go on a site that has no dictionary."""
    return Inventory.objects.get_or_create(
        name=TEAM_INVENTORY, defaults={"slug": free_slug(Inventory, TEAM_INVENTORY)}
    )[0]


def propose(user: User, inventory: Inventory, lemma: Lemma, gloss: str, clitic: str = "") -> Sense:
    headword = f"{lemma.headword} {clitic}".strip()
    return add_sense(user, inventory, headword, lemma.part_of_speech, gloss)


@transaction.atomic
def add_sense(
    user: User,
    inventory: Inventory,
    headword: str,
    part_of_speech: str,
    gloss: str,
    examples: str = "",
) -> Sense:
    """Add a sense under its author's name. The same gloss twice gives the same sense."""
    require(user, Rank.ANNOTATOR)
    gloss, record = clean(gloss), new_entry(headword, part_of_speech, "", None)
    is_gloss = (
        any(map(str.isalnum, gloss)) and len(gloss) <= GLOSS_LENGTH
    )  # not only invisible marks
    if not is_gloss or not 0 < len(record.spelling) <= FIELD_LENGTH:
        raise UserError(gettext_noop("A gloss has 1 to 2,000 characters, and a headword 1 to 200."))
    Inventory.objects.select_for_update(no_key=True).get(pk=inventory.pk)
    entries = Entry.objects.filter(
        inventory=inventory, word=record.word, part_of_speech__in=["", record.part_of_speech]
    )
    entry = next(
        (e for e in entries.order_by("homograph") if e.record.spelling == record.spelling), None
    )
    if not entry:
        entry = Entry(
            inventory=inventory, headword=record.headword, part_of_speech=record.part_of_speech
        ).index()
        entry.save()
    if same := entry.senses.usable().filter(gloss=gloss).first():
        return same
    sense = Sense(
        entry=entry,
        order=(entry.senses.aggregate(last=Max("order"))["last"] or 0) + 1,
        number=next_number(entry.senses.values_list("number", flat=True)),
        gloss=gloss,
        examples=examples,
        author=user,
        proposed=not user.is_curator,
    )
    save_sense(sense, user)
    return sense


def next_number(taken: Iterable[str]) -> str:
    return str(1 + max((int(number) for number in taken if number.isdecimal()), default=0))


def save_sense(sense: Sense, user: User, reason: str = "") -> None:
    if sense.pk:
        keep_first_versions([sense])
    sense.withheld = _is_withheld(sense)
    sense._history_user, sense._change_reason = user, reason  # type: ignore[attr-defined]
    sense.save()


def _is_withheld(sense: Sense) -> bool:
    """What visitors have never seen stays from them, until a curator brings it back into use."""
    stored = Sense.objects.filter(pk=sense.pk).select_related("entry__inventory").first()
    if not stored:
        return sense.retired
    if stored.retired:
        return stored.withheld and sense.retired
    return stored.withheld or (sense.retired and not stored.entry.inventory.public)


def bring_back(sense_id: int, user: User, reason: str) -> Sense | None:
    """A deleted sense, from its history, with its entry and parent. None if its inventory is gone."""
    if sense := Sense.objects.filter(pk=sense_id).first():
        return sense
    last = Sense.history.filter(id=sense_id).latest("history_id")
    if not Entry.objects.filter(pk=last.entry_id).exists():
        entry = Entry.history.filter(id=last.entry_id).order_by("history_id").last()
        if not entry or not Inventory.objects.filter(pk=entry.inventory_id).exists():
            return None
        Entry(**_tracked_values(entry)).save()
    sense = Sense(**_tracked_values(last) | {"merged_into_id": None})
    sense.parent = bring_back(last.parent_id, user, reason) if last.parent_id else None
    patterns = restore_patterns(sense)  # its row may follow, as keys are checked at the commit
    if not sense.author_id:
        versions = Sense.history.filter(id=sense_id, history_change_reason__in=PRINTED)
        printed = versions.order_by("history_id").last() or last
        sense.edition = {name: getattr(printed, name) for name in PRINTED_FIELDS}
        if patterns:
            sense.edition["patterns"] = write_patterns(patterns)
    save_sense(sense, user, reason)
    return sense


def _tracked_values(version: Any) -> dict[str, Any]:
    return {field.attname: getattr(version, field.attname) for field in version.tracked_fields}


def keep_first_versions(senses: Sequence[Sense]) -> None:
    """An import writes no history for what it adds, so a sense gets it before its first change."""
    for ids in batched(sense.pk for sense in senses):
        first = list(
            Sense.objects.filter(pk__in=ids).exclude(
                pk__in=Sense.history.filter(id__in=ids).values("id")
            )
        )
        for sense in first:
            sense._history_user = None  # type: ignore[attr-defined]
        Sense.history.bulk_history_create(first, default_change_reason="imported")


def set_public(administrator: User, inventory: Inventory, *, public: bool) -> None:
    require(administrator, Rank.ADMINISTRATOR)
    inventory.public = public
    inventory.save(update_fields=["public"])
