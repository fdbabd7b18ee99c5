from collections.abc import Iterable
from typing import Any, TypeVar, cast

from django import forms
from django.core.exceptions import BadRequest
from django.core.files import File
from django.core.files.base import ContentFile
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import members
from apps.common.forms import FilesField
from apps.corpora.analysis.splitting import clean
from apps.senses.models import Inventory
from apps.terminology.formats.limits import SUFFIXES
from apps.terminology.glossary import TermFilter
from apps.terminology.home import site_resources
from apps.terminology.models import ROUTES, Collection, TermVerdict, Verdict

PASTED_LENGTH = 300_000
Form = TypeVar("Form", bound=forms.Form)


class TextsForm(forms.Form):
    file = FilesField(
        label=_("Files"),
        required=False,
        allow_empty_file=True,  # the run names it, and reads the others
        help_text=_(
            "Plain text, Word (.docx), PDF with text, HTML, tagged TEI or CoNLL-U, or a .zip of texts. Up to 100 MiB each."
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
        self.fields["file"].widget.attrs["accept"] = ",".join(SUFFIXES)
        # A browser would cut the text in silence.
        del self.fields["pasted"].widget.attrs["maxlength"]

    def clean(self) -> dict[str, Any]:
        if not self.errors and not self.texts():
            raise forms.ValidationError(_("Choose a file or paste a text."))
        return self.cleaned_data

    def texts(self) -> list[File]:
        files: list[File] = list(filter(None, self.cleaned_data["file"]))
        if pasted := self.cleaned_data["pasted"]:
            files.append(ContentFile(pasted.encode(), name=str(_("pasted.txt"))))
        return files


def _rankings(current: str = "") -> dict[str, str]:
    """That with the encoder only where it works, or is chosen already."""
    rankings = {value: str(label) for value, label in Collection.Method.choices}
    if current != Collection.Method.NEURAL and not site_resources().has_neural:
        del rankings[Collection.Method.NEURAL]
    return rankings


class NewCollectionForm(TextsForm):
    """It starts with the ranking by the encoder where that is offered, and else with the default."""

    name = forms.CharField(label=_("Name"), max_length=100)
    method = forms.ChoiceField(
        label=_("Ranking"), choices=_rankings, required=False, initial=Collection.Method.NEURAL
    )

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
        help_texts = {
            "published": _(
                "Anyone can read and export the glossary, with its definitions' sentences and their files' names."
            )
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        cast(forms.ChoiceField, self.fields["method"]).choices = _rankings(self.instance.method)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        """Only these are saved, so that an old page does not undo what others have set since."""
        return {name: self.cleaned_data[name] for name in self.changed_data}


class FilterForm(forms.Form):
    term = forms.CharField(
        label=_("Term"), required=False, widget=forms.TextInput({"type": "search"})
    )
    route = forms.ChoiceField(label=_("Route"), required=False, choices={"": _("any"), **ROUTES})
    verdict = forms.ChoiceField(
        label=_("Verdict"), required=False, choices=[("", _("any")), *Verdict.choices]
    )
    start = forms.IntegerField(required=False, min_value=1, max_value=10**9)


def id_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=2**62, **options)


class RevisionForm(forms.Form):
    revision = forms.IntegerField()

    def given(self, fields: Iterable[str]) -> dict[str, str]:
        return {field: self.data[field] for field in fields if field in self.data}

    def typed(self, fields: Iterable[str]) -> dict[str, str]:
        """The fields that the reviewer changed from what the page showed."""
        given = self.given(fields).items()
        return {f: text for f, text in given if text != self.data.get(f"seen-{f}")}


class ReviewForm(RevisionForm):
    candidate = id_field()


class TermRowForm(RevisionForm):
    row = id_field()
    verdict = forms.ChoiceField(choices=TermVerdict)


class ChoiceForm(RevisionForm):
    candidate = id_field()
    candidate_revision = forms.IntegerField()


class MergeForm(RevisionForm):
    other = id_field()
    other_revision = forms.IntegerField()
    keep = forms.ChoiceField(choices=[("this", ""), ("other", "")])
    as_synonym = forms.BooleanField(required=False)


def valid(form: Form) -> Form:
    """For a form of hidden fields, which no person can get wrong."""
    if not form.is_valid():
        raise BadRequest
    return form


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=200,
        widget=forms.TextInput({"type": "search"}),
    )

    def words(self) -> str:
        self.is_valid()  # a filter that makes no sense is left out
        return clean(self.cleaned_data.get("q", ""))


class TermFilterForm(SearchForm):
    verdict = forms.ChoiceField(
        label=_("Verdict"), required=False, choices=[("", _("any")), *TermVerdict.choices]
    )
    defined = forms.NullBooleanField(
        label=_("Definition"),
        required=False,
        widget=forms.Select(
            choices=[("", _("any")), ("true", _("has one")), ("false", _("has none"))]
        ),
    )
    order = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices={
            "rank": _("by termhood"),
            "frequency": _("by frequency"),
            "alphabet": _("alphabetical"),
        },
    )
    start = id_field(required=False)

    def chosen(self) -> TermFilter:
        self.is_valid()
        return TermFilter(
            **{name: value for name, value in self.cleaned_data.items() if name != "start"}
        )


class NewTermForm(forms.Form):
    term = forms.CharField(
        label=_("Term"),
        widget=forms.TextInput({"lang": "sl", "autofocus": True}),
        help_text=_("In its dictionary form. Its uses are found in every case and number."),
    )


class InventoryField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} ({_('public') if obj.public else _('private')})"


class SenseForm(forms.Form):
    """No inventory is chosen beforehand, as one may be public and the collection private."""

    inventory = InventoryField(
        Inventory.objects.all(),
        label=_("Inventory"),
        required=False,  # a site may have none
        widget=forms.Select({"required": True}),
    )
