"""The list of frames, and each frame's words."""

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from apps.browse.notation import read_frame
from apps.browse.scope import scope_of
from apps.lexicon.grammar.frames import split_frame
from apps.lexicon.models import Role
from apps.lexicon.queries.frames import all_frames
from apps.lexicon.queries.search import Query, matching_words

ROWS_ON_PAGE = 50


def frame_index(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
    page = Paginator(all_frames(scope), ROWS_ON_PAGE).get_page(request.GET.get("page"))
    return render(request, "browse/frames.html", {"scope": scope, "page": page})


def frame_words(request: HttpRequest, frame: str) -> HttpResponse:
    scope, roles = scope_of(request), Role.objects.in_bulk(field_name="code")
    try:
        frame = read_frame(frame, roles).frame
    except ValidationError as error:
        raise Http404 from error
    if not (codes := split_frame(frame)[1]):
        raise Http404
    words = matching_words(scope, Query(frame=frame))
    context = {
        "scope": scope,
        "frame": frame,
        "roles": [roles[code] for code in codes],
        "use_count": words.uses,
        "page": Paginator(words, 120).get_page(request.GET.get("page")),
        "entry_query": scope.query_with(frame=frame),
        "word_query": scope.query_with(frame=frame, own="1"),
    }
    return render(request, "browse/frame_words.html", context)
