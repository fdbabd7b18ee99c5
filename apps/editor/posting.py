"""What the editor posts, from its script or as a plain form: its author and its decisions."""

from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from apps.accounts import drafts
from apps.accounts.access import MemberRequest, View
from apps.annotation.decisions import Decision
from apps.annotation.models import Suggested
from apps.editor.parameters import number

ACCEPTING = ("suggested", "confident")


def decisions_in(form: QueryDict) -> list[Decision]:
    pressed = form.get("choice", "comment")
    keys = form.getlist("confident" if pressed == "confident" else "use")
    choices = dict.fromkeys(keys, None if pressed == "comment" else pressed)
    if pressed in ACCEPTING:  # as the page showed them, which may be older
        choices = {key: seen for key in keys if (seen := form.get(f"suggestion-{key}"))}
    return [
        Decision(
            number(key),
            choice,
            number(form.get(f"revision-{key}", "0")),
            _comment(form, key, choice),
            suggestion=_trace(form, key, choice),
        )
        for key, choice in choices.items()
    ]


def _comment(form: QueryDict, key: str, choice: str | None) -> str | None:
    """What is typed replaces a comment that the box was opened on, and is added to any other."""
    typed = form.get("comment", "")
    if key == form.get("opened"):
        return typed
    if choice is not None and not typed:
        return None
    return f"{form.get(f'comment-{key}', '')} {typed}".strip()


def _trace(form: QueryDict, key: str, choice: str | None) -> str:
    """The script says what part a suggestion played, as undo must restore an earlier one."""
    if "trace" in form:
        if form["trace"] not in ("", *Suggested.values):
            raise BadRequest("A suggestion is either shown or taken.")
        return str(form["trace"])
    if form.get("choice") in ACCEPTING:
        return Suggested.TAKEN
    was_seen = form.get(f"suggestion-{key}") or form.get(f"trace-{key}")
    return Suggested.SHOWN if choice and was_seen else ""


def from_its_author(view: View) -> View:
    """Refuse what was made under another sign-in than the one that it now arrives with."""

    @wraps(view)
    def checked(request: MemberRequest, **kwargs: int) -> HttpResponseBase:
        if request.POST.get("author") in (None, str(request.user.pk)):
            return view(request, **kwargs)
        refusal = _("Someone else is signed in now, so this was not saved.")
        if drafts.wants_json(request):
            return JsonResponse({"refusal": refusal}, status=HTTPStatus.CONFLICT)
        messages.error(request, refusal)
        return back(request)

    return checked


def back(request: HttpRequest) -> HttpResponse:
    page = drafts.page_of(request)
    return redirect("campaigns" if page == request.get_full_path() else page)
