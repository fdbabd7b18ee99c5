"""Correcting an occurrence's lemma and roles."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.annotation import corrections
from apps.annotation.models import Correction
from apps.browse.frames import Framer
from apps.browse.scope import Scope
from apps.editor.parameters import number
from apps.lexicon.models import Occurrence, Role
from apps.notices import shown_errors


@needs(Rank.CURATOR)
def correct(request: MemberRequest, key: int) -> HttpResponse:
    use = Occurrence.objects.published().filter(key=key).select_related("lemma", "sentence").first()
    if not use:
        raise Http404
    forms = use.sentence.plain.forms
    if request.method == "POST":
        links = [
            [position, role]
            for position in range(len(forms))
            for role in request.POST.getlist(f"role-{position}")
            if role
        ]
        with shown_errors(request):
            corrections.correct(
                request.user,
                key,
                request.POST.get("lemma", ""),
                links,
                number(request.POST.get("revision")),
            )
            return redirect(use)
    roles = [
        [a.role for a in use.arguments if a.head == position] or [""]
        for position in range(len(forms))
    ]
    context = {
        "use": use,
        "frame": Framer(Scope(request)).of_use(use),
        "words": list(zip(forms, roles, strict=True)),
        "roles": list(Role.objects.all()),
        "correction": Correction.objects.filter(key=key).first(),
    }
    return render(request, "editor/correct.html", context)
