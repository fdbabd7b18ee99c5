from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from apps.common.errors import UserError
from apps.common.forms import FilesField
from apps.corpora.models import Corpus
from apps.corpora.services import corpus_to_import
from apps.senses.models import Inventory


class TextsForm(forms.Form):
    """What goes into a corpus."""

    file = FilesField(
        label=_("Files"),
        required=False,
        allow_empty_file=True,
        help_text=_(
            "Texts (.txt, .docx, .pdf, .html), or a corpus in TEI (.xml), CoNLL-U (.conllu, .conllup, .cupt) "
            "or a vertical file (.vert with its .regi). They may be packed (.gz, .xz, .bz2), or in a .zip "
            "or .tgz. Up to 4 GiB in all."
        ),
    )
    folder = FilesField(
        label=_("Or a folder of texts"),
        required=False,
        allow_empty_file=True,
        help_text=_("Up to 1,000 files. Pack a larger one as a .zip."),
    )
    text = forms.CharField(
        label=_("Or paste a text"), required=False, widget=forms.Textarea({"rows": 5, "lang": "sl"})
    )
    label_roles = forms.BooleanField(
        label=_("Give automatic roles to sentences that have none"),
        required=False,
        help_text=_("For a corpus; those with no tree are parsed first. Texts always get roles."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["folder"].widget.attrs["webkitdirectory"] = True

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        for name in ("file", "folder"):
            given[name] = list(filter(None, given.get(name, ())))
        if not (given["file"] or given["folder"] or given.get("text") or self.errors):
            self.add_error("file", _("Choose files or a folder, or paste a text."))
        return given


class CorpusUploadForm(TextsForm):
    field_order = ["file", "folder", "text", "name", "labels", "licence", "credit", "inventory"]

    name = forms.CharField(label=_("Name"), max_length=100)
    labels = forms.ChoiceField(
        label=_("Role labels"),
        choices=[
            ("", _("as the file or the replaced corpus says; otherwise gold")),
            *Corpus.Labels.choices,
        ],
        required=False,
    )
    licence = forms.CharField(
        label=_("Licence"),
        max_length=200,
        required=False,
        help_text=_("If empty, what the TEI header states."),
    )
    credit = forms.CharField(
        label=_("Credit"), required=False, help_text=_("Who made it, and how to cite it.")
    )
    inventory = forms.ModelChoiceField(
        Inventory.objects.all(),
        label=_("Its sense labels, if it has any, are of"),
        required=False,
        empty_label=_("the inventory that knows most of them"),
    )
    replace = forms.BooleanField(label=_("Replace the corpus of this name"), required=False)

    def clean_inventory(self) -> str:
        inventory = self.cleaned_data["inventory"]
        return str(inventory.name) if inventory else ""

    def clean(self) -> dict[str, Any]:
        super().clean()
        if name := self.cleaned_data.get("name"):
            try:
                corpus_to_import(name, replace=self.cleaned_data["replace"])
            except UserError as error:
                self.add_error("name", error.message(gettext))
        return self.cleaned_data


class LabelsForm(forms.Form):
    inventory = forms.ModelChoiceField(Inventory.objects.all(), label=_("Inventory"))


class InventoryForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=100,
        help_text=_("An existing inventory's name makes this its new edition."),
    )
    extent = forms.ChoiceField(
        label=_("As a new edition, the file is"),
        required=False,
        choices=[
            ("", _("whole, unless it lacks most headwords")),
            ("whole", _("whole: senses that it lacks are retired")),
            ("part", _("a part: it only adds and changes senses")),
        ],
    )
    licence = forms.CharField(label=_("Licence"), max_length=200, required=False)
    public = forms.BooleanField(
        label=_("Show its text to everyone"),
        required=False,
        help_text=_("Not for SSKJ, which is under copyright."),
    )


class InventoryUploadForm(InventoryForm):
    file = FilesField(
        label=_("File"),
        required=False,
        help_text=_(
            "Pages of the Fran portal (.html, or a .zip of them), TEI (.xml), DMLex (.json, .xml) "
            "or a table (.csv, .tsv, .xlsx)."
        ),
    )
    folder = FilesField(
        label=_("Or a folder of Fran's pages"),
        required=False,
        allow_empty_file=True,
        help_text=_("Up to 1,000 files. Pack a larger one as a .zip."),
    )
    field_order = ["file", "folder"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["folder"].widget.attrs["webkitdirectory"] = True

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        given["file"] = list(filter(None, [*given.get("file", ()), *given.pop("folder", ())]))
        if not (given["file"] or self.errors):
            self.add_error("file", _("Choose a file or a folder."))
        return given


class InventoryConfirmationForm(InventoryForm):
    upload = forms.RegexField(r"\A[0-9a-f]{32}\Z")
