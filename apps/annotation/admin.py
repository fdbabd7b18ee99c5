from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import User
from apps.annotation import merges
from apps.annotation.decisions import COMMENT_LENGTH, Decision, amend, decide
from apps.annotation.models import Campaign, Merge, SenseAssignment
from apps.common.errors import CONFLICT, UserError
from apps.common.notices import shown_errors
from apps.lexicon.models import Occurrence
from apps.senses.admin import SearchByWord
from apps.senses.models import Sense


class NeverDeleted:
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class AssignmentForm(forms.ModelForm):
    seen = forms.IntegerField(widget=forms.HiddenInput)
    comment = forms.CharField(
        label=_("Comment"), required=False, max_length=COMMENT_LENGTH, widget=forms.Textarea
    )
    seen_ruling = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        item = self.instance.item
        self.initial["seen"] = self.instance.revision
        ruling = item.assignments.filter(is_ruling=True).first()
        self.initial["seen_ruling"] = ruling.revision if ruling else 0
        if field := self.fields.get("sense"):
            field.queryset = Sense.objects.of(item.lemma).filter(entry__inventory=item.inventory)  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("seen") != self.initial["seen"]:
            raise forms.ValidationError(gettext(CONFLICT))
        if values.get("sense") and (
            "sense" in self.changed_data or values.get("verdict") == "sense"
        ):
            values["verdict"] = "sense"
        elif values.get("verdict") == "sense" and "verdict" not in self.changed_data:
            values["verdict"] = ""  # its sense was cleared
        elif values.get("verdict") == "sense":
            raise forms.ValidationError(_("Choose a sense, or another verdict."))
        else:
            values["sense"] = None
        return values


@admin.register(SenseAssignment)
class AssignmentAdmin(SearchByWord, NeverDeleted, admin.ModelAdmin):
    form = AssignmentForm
    fields = [
        "sentence",
        "user",
        "is_ruling",
        "suggestion",
        "batch",
        "verdict",
        "sense",
        "comment",
        "seen",
        "seen_ruling",
    ]
    readonly_fields = ["sentence", "user", "is_ruling", "suggestion", "batch"]
    list_display = ["item", "user", "verdict", "sense", "comment", "is_ruling", "updated"]
    list_filter = [
        "verdict",
        "is_ruling",
        "suggestion",
        ("batch", admin.EmptyFieldListFilter),
        "user",
        "item__inventory",
        "item__corpus",
        "item__campaign",
    ]
    list_select_related = ["item__lemma", "item__corpus", "user", "sense__entry"]
    search_fields = ["item__lemma__headword"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[SenseAssignment]:
        return SenseAssignment.objects.visible_to(request.user)

    @admin.display(description=_("Sentence"))
    def sentence(self, assignment: SenseAssignment) -> str:
        use = Occurrence.objects.published().filter(key=assignment.item.key).first()
        return (
            format_html('<a href="{}">{}</a>', use.get_absolute_url(), use.sentence.plain.text)
            if use
            else ""
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: Any, obj: SenseAssignment, form: Any, change: bool) -> None:
        """Another's decision can be cleared and commented on. Another answer to it is a ruling."""
        request.refusal, seen = "", form.cleaned_data["seen"]
        is_answered_anew = obj.choice != SenseAssignment.objects.get(pk=obj.pk).choice
        try:
            if obj.user == request.user or (obj.is_ruling and is_answered_anew):
                _decide(request.user, obj, seen, obj.comment, ruling=obj.is_ruling)
            elif obj.choice and is_answered_anew:
                comment = obj.comment if "comment" in form.changed_data else None
                seen = form.cleaned_data["seen_ruling"] or 0
                _decide(request.user, obj, seen, comment, ruling=True)
                messages.info(
                    request,
                    gettext(
                        "An annotator's decision stays their own, so yours is a curator's ruling."
                    ),
                )
            else:
                amend(request.user, obj.pk, seen, obj.comment, withdraw=not obj.choice)
        except UserError as error:
            request.refusal = error.message(gettext)

    def response_change(self, request: Any, obj: SenseAssignment) -> HttpResponse:
        if request.refusal:
            messages.error(request, request.refusal)
            return redirect("admin:annotation_senseassignment_change", obj.pk)
        return super().response_change(request, obj)

    def construct_change_message(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []  # the site's own history has it


def _decide(
    user: User, edited: SenseAssignment, revision: int, comment: str | None, *, ruling: bool
) -> None:
    decision = Decision(edited.item.key, edited.choice, revision, comment)
    (outcome,) = decide(user, edited.item.inventory, [decision], ruling=ruling)
    if outcome.refusal:
        raise UserError(outcome.refusal)


class MergeForm(forms.ModelForm):
    def clean(self) -> dict[str, Any]:
        if {"source", "target"} <= self.cleaned_data.keys():
            try:
                merges.check(self.cleaned_data["source"], self.cleaned_data["target"])
            except UserError as error:
                raise forms.ValidationError(error.message(gettext)) from error
        return self.cleaned_data


@admin.register(Merge)
class MergeAdmin(NeverDeleted, admin.ModelAdmin):
    form = MergeForm
    autocomplete_fields = ["source", "target"]
    list_display = ["source", "target", "author", "time", "undone"]
    list_select_related = ["source__entry", "target__entry", "author"]
    actions = ["undo"]

    def has_change_permission(self, request: HttpRequest, obj: Merge | None = None) -> bool:
        return False

    def save_model(self, request: Any, obj: Merge, form: Any, change: bool) -> None:
        obj.pk = merges.merge(request.user, obj.source, obj.target).pk

    @admin.action(description=_("Undo the chosen merges"), permissions=["add"])
    def undo(self, request: Any, chosen: QuerySet[Merge]) -> None:
        with shown_errors(request):
            for merge in chosen.order_by("-pk"):
                merges.undo(request.user, merge)
            messages.success(request, gettext("The merges are undone."))


@admin.register(Campaign)
class CampaignAdmin(NeverDeleted, admin.ModelAdmin):
    list_display = ["name", "inventory", "per_item", "closed"]
    readonly_fields = ["inventory", "per_item", "closed"]
    filter_horizontal = ["members"]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("new-campaign")
