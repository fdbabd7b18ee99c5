import json
from typing import Any

from django.db import migrations


def notation(slots: list[Any]) -> str:
    """Forms were not checked, so each is quoted."""
    written = []
    for slot in slots:
        forms = [form.strip() for form in slot.forms.split(",") if form.strip()]
        quoted = ",".join(json.dumps(form, ensure_ascii=False) for form in forms)
        written.append(f"{slot.role}({slot.status}):{quoted}")
    return " ".join(written)


def gather(apps: Any, schema_editor: Any) -> None:
    """A sense's slots become its one pattern, and each change of a slot a version of that."""
    slots = apps.get_model("senses", "Slot").objects
    history = apps.get_model("senses", "HistoricalSlot").objects
    patterns = apps.get_model("senses", "Pattern").objects
    versions = apps.get_model("senses", "PatternVersion").objects
    marked = {
        *slots.values_list("sense_id", flat=True),
        *history.values_list("sense_id", flat=True),
    }
    for sense_id in sorted(marked):
        own = list(slots.filter(sense_id=sense_id).order_by("order"))
        pattern = patterns.create(sense_id=sense_id, order=1)
        slots.filter(sense_id=sense_id).update(pattern=pattern)
        place = {"sense_id": sense_id, "pattern_id": pattern.pk, "order": 1}
        by_role: dict[str, Any] = {}
        last = ""
        for row in history.filter(sense_id=sense_id).order_by("history_id"):
            by_role[row.role] = row
            standing = [one for one in by_role.values() if one.history_type != "-"]
            standing.sort(key=lambda one: ({"ACT": 0, "PAT": 1}.get(one.role, 2), one.role))
            last = notation(standing)
            versions.create(
                **place,
                notation=last,
                author_id=row.history_user_id,
                time=row.history_date,
                reason=row.history_change_reason or "",
            )
        if last != notation(own):
            versions.create(**place, notation=notation(own))
        if not own:
            pattern.delete()


class Migration(migrations.Migration):
    dependencies = [("senses", "0004_patterns"), ("annotation", "0004_stored_work")]
    operations = [migrations.RunPython(gather, migrations.RunPython.noop)]
