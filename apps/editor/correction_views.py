"""Correcting an occurrence's lemma, roles and forms."""

from dataclasses import dataclass, field, replace

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from apps.accounts import drafts
from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.annotation import corrections
from apps.annotation.models import Correction
from apps.browse.frames import Framer
from apps.browse.scope import scope_of
from apps.common.notices import shown_errors
from apps.editor.parameters import number
from apps.lexicon.grammar.clauses import Clauses
from apps.lexicon.grammar.forms import form_of
from apps.lexicon.grammar.known_forms import KNOWN_FORMS
from apps.lexicon.models import Occurrence, Role


@dataclass
class Word:
    position: int
    text: str
    roles: list[str] = field(default_factory=list)
    read_form: str = ""  # what the site reads from the tags
    corrected_form: str = ""


@drafts.kept_over_sign_in
@needs(Rank.CURATOR)
def correct(request: MemberRequest, key: int) -> HttpResponse:
    # Before the use, so that the revision is never newer than what the page shows.
    revision = Correction.objects.filter(key=key).values_list("revision", flat=True).first() or 0
    use = Occurrence.objects.published().filter(key=key).select_related("lemma", "sentence").first()
    if not use:
        raise Http404
    headword, seen, links = use.lemma.headword, revision, corrections.links_of(use)
    if typed := request.POST:
        headword, seen = typed.get("lemma", ""), number(typed.get("revision"))
        links = _typed_links(typed, len(use.sentence.plain.forms))
        with shown_errors(request):
            corrections.correct(request.user, key, headword, links, seen)
            return redirect(use)
    context = {
        "use": use,
        "frame": Framer(scope_of(request)).of_use(use),
        "headword": headword,
        "words": _words(use, links),
        "known_forms": KNOWN_FORMS,
        "roles": list(Role.objects.all()),
        "revision": revision,
        "is_stale": seen != revision,
    }
    return render(request, "editor/correct.html", context)


def _typed_links(typed: QueryDict, length: int) -> corrections.Links:
    links = []
    for position in range(length):
        form = typed.get(f"form-{position}")
        for role in filter(None, typed.getlist(f"role-{position}")):
            links.append([position, role, form] if form else [position, role])
    return links


def _words(use: Occurrence, links: corrections.Links) -> list[Word]:
    uncorrected = Clauses(replace(use.sentence.plain, corrected_forms={}))
    words = [Word(position, text) for position, text in enumerate(use.sentence.plain.forms)]
    for position, role, *form in links:
        word = words[position]
        word.roles.append(role)
        word.read_form = form_of(uncorrected, position, use.position)
        word.corrected_form = form[0] if form else ""
    return words
