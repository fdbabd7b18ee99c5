from typing import Any

from django import forms
from django.core.files import File
from django.core.files.base import ContentFile
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import members
from apps.forms import FilesField
from apps.senses.models import Inventory
from apps.terminology.formats.limits import SUFFIXES
from apps.terminology.models import ROUTES, Collection, Verdict

PASTED_LENGTH = 300_000


class TextsForm(forms.Form):
    file = FilesField(
        label=_("Files"),
        required=False,
        help_text=_(
            "Plain text in UTF-8, Word (.docx), PDF with text, or tagged TEI or CoNLL-U. Up to 100 MiB each."
        ),
    )
    pasted = forms.CharField(
        label=_("Or paste a text"),
        required=False,
        max_length=PASTED_LENGTH,
        widget=forms.Textarea({"rows": 5, "lang": "sl"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        widget = self.fields["file"].widget
        widget.attrs["accept"] = ",".join(SUFFIXES)
        del self.fields["pasted"].widget.attrs[
            "maxlength"
        ]  # a browser would cut the text in silence

    def clean(self) -> dict[str, Any]:
        if not self.errors and not self.texts():
            raise forms.ValidationError(_("Choose a file or paste a text."))
        return self.cleaned_data

    def texts(self) -> list[File]:
        files: list[File] = list(filter(None, self.cleaned_data["file"]))
        if pasted := self.cleaned_data["pasted"]:
            files.append(ContentFile(pasted.encode(), name=str(_("pasted.txt"))))
        return files


class NewCollectionForm(TextsForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    method = forms.ChoiceField(label=_("Ranking"), choices=Collection.Method, required=False)

    field_order = ["name"]

    def clean_method(self) -> str:
        return self.cleaned_data["method"] or Collection.Method.DEFAULT


class SettingsForm(forms.ModelForm):
    members = forms.ModelMultipleChoiceField(
        members(),
        label=_("Team"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("The owner and the administrators are always in it."),
    )

    class Meta:
        model = Collection
        fields = ["name", "description", "method", "members", "everyone", "published"]
        widgets = {"description": forms.Textarea({"rows": 3})}


class FilterForm(forms.Form):
    term = forms.CharField(
        label=_("Term"), required=False, widget=forms.TextInput({"type": "search"})
    )
    route = forms.ChoiceField(label=_("Route"), required=False, choices={"": _("any"), **ROUTES})
    verdict = forms.ChoiceField(
        label=_("Verdict"), required=False, choices=[("", _("any")), *Verdict.choices]
    )
    start = forms.IntegerField(required=False, min_value=1, max_value=10**9)


class ReviewForm(forms.Form):
    candidate = forms.IntegerField(min_value=1, max_value=2**62)
    revision = forms.IntegerField()


class SenseForm(forms.Form):
    inventory = forms.ModelChoiceField(
        Inventory.objects.all(), label=_("Inventory"), empty_label=None, required=False
    )
