from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from apps.accounts.access import require
from apps.accounts.ranks import Rank
from apps.common.downloads import attachment
from apps.entries.models import EditedEntry
from apps.exports import edited


def export_entries(request: HttpRequest, kind: str) -> HttpResponseBase:
    """All that are published, or each `?entry=`. With `?drafts=1`, their latest versions."""
    wants_drafts = request.GET.get("drafts", "") not in ("", "0", "false")
    member = require(request.user, Rank.ANNOTATOR) if wants_drafts else None
    asked = set(request.GET.getlist("entry"))
    entries = EditedEntry.objects.all() if member else EditedEntry.objects.published()
    ids = [pk for pk in entries.values_list("pk", flat=True) if str(pk) in asked]
    if kind not in edited.FORMATS or len(ids) < len(asked):
        raise Http404
    name = f"vezljivost-{'drafts' if member else 'entries'}.{edited.FORMATS[kind].suffix}"
    return attachment(request, name, edited.text, kind, ids or None, member)
