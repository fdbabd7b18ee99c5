"""What was changed and by whom, and reverting a person's changes."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.access import MemberRequest, needs
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import reverting
from apps.annotation.corrections import in_words
from apps.annotation.models import Batch, Change, Correction
from apps.common.notices import shown_errors
from apps.editor.forms import RevertForm
from apps.editor.parameters import number
from apps.senses.models import Sense

PREVIEWED = 200


@needs(Rank.ANNOTATOR)
def history(request: MemberRequest) -> HttpResponse:
    changes = Change.objects.visible_to(request.user).order_by("-pk")
    sense_edits, fixes = Sense.history.filter(history_user__isnull=False), Correction.history.all()
    batches = Batch.objects.visible_to(request.user)
    person = (
        get_object_or_404(User, pk=number(request.GET["user"])) if request.GET.get("user") else None
    )
    if person:
        changes, batches = changes.filter(actor=person), batches.filter(user=person)
        sense_edits, fixes = (
            sense_edits.filter(history_user=person),
            fixes.filter(history_user=person),
        )
    if "use" in request.GET:
        key, batches = number(request.GET["use"]), batches.none()
        changes, sense_edits, fixes = (
            changes.filter(assignment__item__key=key),
            sense_edits.none(),
            fixes.filter(key=key),
        )
    page = Paginator(changes.values_list("pk", flat=True), 100).get_page(request.GET.get("page"))
    shown = changes.filter(pk__in=list(page)).select_related(
        "actor", "sense", "assignment__user", "assignment__item__lemma"
    )
    context = {
        "page": page,
        "changes": shown,
        "sense_edits": sense_edits.select_related("history_user", "entry")[:20],
        "corrections": [
            (fix, in_words(fix.links or [])) for fix in fixes.select_related("history_user")[:20]
        ],
        "batches": batches.with_summary().select_related("user").order_by("-pk")[:20],
        "person": person,
        "people": User.objects.order_by("username"),
    }
    return render(request, "editor/history.html", context)


@needs(Rank.CURATOR)
def revert(request: MemberRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    form = RevertForm(
        request.POST or None, initial={"since": timezone.localtime().replace(hour=0, minute=0)}
    )
    context: dict[str, object] = {"form": form, "person": person}
    if form.is_valid():
        since = form.cleaned_data["since"]
        with shown_errors(request):
            if request.POST.get("previewed") == since.isoformat():
                steps = reverting.revert(request.user, person, since)
                messages.success(request, _("Changes reverted: %s.") % len(steps))
                return redirect("history")
            steps = reverting.preview(request.user, person, since)
            context |= {
                "previewed": since.isoformat(),
                "count": len(steps),
                "steps": steps[:PREVIEWED],
            }
    return render(request, "editor/revert.html", context)
