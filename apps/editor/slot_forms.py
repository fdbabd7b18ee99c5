"""The form in which a curator marks a pattern's slots."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from apps.common.errors import UserError
from apps.senses.formats.patterns import PatternRecord, SlotRecord
from apps.senses.formats.typed_forms import read_forms
from apps.senses.models import Slot
from apps.senses.pattern_services import with_slot

UNJUDGED = "unjudged"  # a dictionary's slot that has no status


class SlotsForm(forms.Form):
    """A row for each slot of the pattern, and for each role that is offered."""

    def __init__(
        self, data: QueryDict | None, saved: PatternRecord, offered: list[SlotRecord]
    ) -> None:
        super().__init__(data)
        self.saved = saved
        others = {slot.role: slot for slot in offered if slot.role not in saved.named_slots}
        self.slots = saved.named_slots | others
        for name, slot in self.slots.items():
            named = {"aria-label": name}
            statuses = [("", "–"), *Slot.Status.choices]
            is_unjudged = name in saved.named_slots and not slot.status
            if is_unjudged:
                statuses.append((UNJUDGED, _("not judged")))
            self.fields[f"status-{name}"] = forms.ChoiceField(
                choices=statuses,
                required=False,
                initial=UNJUDGED if is_unjudged else slot.status,
                widget=forms.Select(named),
            )
            self.fields[f"forms-{name}"] = forms.CharField(
                max_length=200,
                required=False,
                initial=",".join(slot.forms),
                show_hidden_initial=True,
                widget=forms.TextInput(named | {"size": "12", "list": "known-forms"}),
            )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for name, slot in self.slots.items():
            field, status = f"forms-{name}", values.get(f"status-{name}")
            typed = values.get(field, "")
            if typed and field in self.changed_data and status == "":
                self.add_error(f"status-{name}", _("Choose a status, or these forms are not kept."))
            try:
                values[field] = slot.forms if typed == ",".join(slot.forms) else read_forms(typed)
            except UserError as error:
                self.add_error(field, error.message(_))
        return values

    @property
    def pattern(self) -> PatternRecord | None:
        marked = {
            name: replace(
                slot,
                status="" if status == UNJUDGED else status,
                forms=self.cleaned_data[f"forms-{name}"],
            )
            for name, slot in self.slots.items()
            if (status := self.cleaned_data[f"status-{name}"])
        }
        kept = [marked.pop(name) for name in self.saved.named_slots if name in marked]
        pattern = self.saved.with_slots(kept)
        for name, slot in marked.items():
            pattern = with_slot(pattern, name, slot)
        return pattern if pattern.slots else None
