"""A sentence that a visitor types, with its verbs, roles and patterns."""

from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from apps.browse.frames import Frame, Framer
from apps.browse.scope import scope_of
from apps.browse.sentences import sentence_html
from apps.common.errors import UserError
from apps.corpora.parsing import has_parser
from apps.lexicon import typed_text
from apps.lexicon.labelling import has_labeller
from apps.lexicon.models import Occurrence
from apps.lexicon.queries.frames import frame_ranking
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import Word, headword_list

LONGEST = 400  # characters
EXAMPLE = "Babica je otrokom včeraj razložila, zakaj se ukvarja s čebelami."


class SentenceForm(forms.Form):
    text = forms.CharField(
        max_length=LONGEST,
        widget=forms.TextInput(
            {"aria-label": _("A Slovene sentence"), "lang": "sl", "autocomplete": "off"}
        ),
    )


class Found(NamedTuple):
    use: Occurrence
    html: str
    frame: Frame
    word: Word | None  # if the scope has it
    uses_of_frame: int


def has_text(request: HttpRequest) -> bool:
    return "text" in request.GET


def sentence(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
    form = SentenceForm(request.GET if has_text(request) else None)
    is_ready = has_parser() and has_labeller()
    context: dict[str, Any] = {
        "scope": scope,
        "form": form,
        "is_ready": is_ready,
        "example": EXAMPLE,
    }
    if is_ready and form.is_valid():
        try:
            analysis = typed_text.analyse(form.cleaned_data["text"], scope)
        except UserError as error:
            form.add_error("text", error.message(gettext))
        else:
            context |= {"analysis": analysis, "found": _found(analysis.uses, scope)}
    return render(request, "browse/sentence.html", context)


def _found(uses: list[Occurrence], scope: Scope) -> list[Found]:
    framer, known, found = Framer(scope), headword_list(scope), []
    for use in uses:
        frame = framer.of_arguments(use)
        words = known.entry(use.lemma.headword, use.lemma.part_of_speech)
        word = next((word for word in words if word.clitic == use.clitic), None)
        frames = dict(frame_ranking(scope, word.id, framer.column, word.clitic)) if word else {}
        found.append(Found(use, sentence_html(use), frame, word, frames.get(frame.key, 0)))
    return found
