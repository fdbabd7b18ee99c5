"""A word's entry, and the page of one use."""

from collections import Counter
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import get_language

from apps.annotation.models import Correction
from apps.annotation.queries.uses import accepted_senses
from apps.browse.dictionary_views import dictionary_page
from apps.browse.edited_views import edited_entry
from apps.browse.families import Family
from apps.browse.frames import Framer
from apps.browse.links import comparison_address, editor_address, lines_address
from apps.browse.pattern_entry import PatternEntry
from apps.browse.scope import scope_of
from apps.browse.senses import by_sense
from apps.corpora.models import Corpus
from apps.corpora.tags import spell_out
from apps.corpora.tagset import ASPECT
from apps.entries.queries.listed_words import listed_words
from apps.lexicon.grammar.headwords import split_headword
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.models import Lemma, LemmaCount, Occurrence
from apps.lexicon.queries.counts import frame_counts, published_counts
from apps.lexicon.queries.frames import frame_ranking
from apps.lexicon.queries.lookup import Typed, matching
from apps.lexicon.queries.profiles import profile
from apps.lexicon.queries.runs import Runs, uses_of_frame, uses_of_lemma, uses_with_role
from apps.lexicon.queries.scope import Scope

FRAMES_ON_PAGE = 15
USES_ON_PAGE = 30
ROLES_IN_PROFILE = 6
FRAME_PARAMETERS = frozenset({"group", "role", "frame", "fold", "page"})


def entry(request: HttpRequest, headword: str, part_of_speech: str) -> HttpResponse:
    scope, asked = scope_of(request), request.GET
    word, clitic = split_headword(headword) if part_of_speech == "V" else (headword, "")
    if not (everywhere := published_counts(scope, word, part_of_speech)):
        return _no_entry(request, scope, headword, part_of_speech)
    family, chosen = Family(scope, everywhere), _chosen(asked, clitic)
    lemma, counts = family.lemma, family.counts(chosen)
    if chosen is not None and chosen not in family.uses:
        return _not_met(request, scope, lemma, clitic, family.commonest)
    context = {
        "scope": scope,
        "lemma": lemma,
        "headword": family.heading(chosen),
        "relatives": family.relatives(chosen),
        "own": "1" if chosen == "" and len(family.uses) > 1 else None,
        "elsewhere": [] if counts else _uses_by_corpus(everywhere, scope),
        "lines": lines_address(scope, word, part_of_speech, chosen),
        "comparison": comparison_address(scope, headword),
        **_summary(counts, scope),
        **edited_entry(lemma.with_clitic(clitic), scope, request.user),
    }
    framer = Framer(scope, folded=asked.get("fold") == "1")
    if _asks_for_frames(asked) or not context["framed"]:
        context |= {"folded": framer.folded, "frames_view": True}
        context |= _frames(request, lemma, chosen, counts, framer)
    else:
        patterns = PatternEntry(scope, request.user, lemma, clitic, framer.roles)
        context |= patterns.one_pattern(asked) if "pattern" in asked else patterns.overview(asked)
    if not {"role", "frame", "sense", "page", "pattern"} & asked.keys():
        context |= {"is_whole_page": True, **_profile(request, scope, lemma, chosen)}
    context["editor"] = editor_address(scope, lemma, context.get("inventory"))
    return render(request, "browse/entry.html", context)


def _asks_for_frames(asked: QueryDict) -> bool:
    return "pattern" not in asked and not FRAME_PARAMETERS.isdisjoint(asked)


def _chosen(asked: QueryDict, clitic: str) -> str | None:
    """The clitic of the one headword that a page is about, or None for the whole lemma."""
    if not _asks_for_frames(asked):
        return clitic
    if asked.get("group") == "senses":  # people choose among the senses of all its headwords
        return None
    return clitic if clitic or "own" in asked else None


def _not_met(
    request: HttpRequest, scope: Scope, lemma: Lemma, clitic: str, commonest: str
) -> HttpResponse:
    """The corpora have the lemma, but not with this clitic."""
    listed = listed_words(scope, request.user).entry(lemma.headword, lemma.part_of_speech)
    is_listed = any(word.clitic == clitic for word in listed)
    page = dictionary_page(request, scope, lemma.with_clitic(clitic)) if is_listed else None
    return page or _redirect(request, lemma.address(commonest))


def _redirect(request: HttpRequest, address: str) -> HttpResponse:
    return redirect(f"{address}?{request.GET.urlencode()}".rstrip("?"))


def _uses_by_corpus(counts: list[LemmaCount], scope: Scope) -> list[tuple[Corpus, int]]:
    uses: Counter[Corpus] = Counter()
    for count in counts:
        uses[scope.by_version[count.version_id]] += count.uses
    return list(uses.items())


def _profile(
    request: HttpRequest, scope: Scope, lemma: Lemma, clitic: str | None
) -> dict[str, Any]:
    as_met = request.GET.get("forms") == "met"
    roles = profile(scope, lemma.pk, clitic, as_met=as_met)
    shown = len(roles) if request.GET.get("profile") == "all" else ROLES_IN_PROFILE
    return {"profile": roles[:shown], "rare_roles": roles[shown:], "as_met": as_met}


def _frames(
    request: HttpRequest, lemma: Lemma, clitic: str | None, counts: list[LemmaCount], framer: Framer
) -> dict[str, Any]:
    """The thesis's three groupings."""
    asked, scope = request.GET, framer.scope
    if "role" in asked:
        role = asked["role"].upper()
        uses = uses_with_role(scope, lemma.pk, clitic, role)
        return {"role": role, **_single_uses(request, uses, framer)}
    if "frame" in asked:
        return _one_frame(request, lemma, clitic, framer)
    if asked.get("group") == "senses":
        return by_sense(asked, request.user, lemma, framer, sum(count.uses for count in counts))
    if asked.get("group") == "sentences" or not any(count.framed for count in counts):
        return _single_uses(request, uses_of_lemma(scope, counts), framer)
    return _shared_roles(request, lemma, clitic, framer)


def _summary(counts: list[LemmaCount], scope: Scope) -> dict[str, Any]:
    totals = {key: sum(getattr(count, key) for count in counts) for key in ("uses", "framed")}
    sources = _uses_by_corpus(counts, scope)
    automatic = [
        (corpus, uses) for corpus, uses in sources if corpus.labels == Corpus.Labels.AUTOMATIC
    ]
    return totals | {
        "automatic_uses": sum(uses for _, uses in automatic),
        "automatic_score": min(
            filter(None, (corpus.labeller_score for corpus, _ in automatic)), default=None
        ),
        "aspect": _aspect(counts),
        "frameless": totals["uses"] - totals["framed"],
        "sources": sources,
    }


def _aspect(counts: list[LemmaCount]) -> str:
    """The name of the one that most uses have."""
    names = {
        value.codes[0]: value.slovene if get_language() == "sl" else value.english
        for value in ASPECT.values
    }
    uses: Counter[str] = Counter()
    for count in counts:
        if count.aspect in names:
            uses[names[count.aspect]] += count.uses
    return max(uses, key=uses.__getitem__, default="")


def _shared_roles(
    request: HttpRequest, lemma: Lemma, clitic: str | None, framer: Framer
) -> dict[str, Any]:
    ranking = frame_ranking(framer.scope, lemma.pk, framer.column, clitic)
    page = Paginator(ranking, FRAMES_ON_PAGE).get_page(request.GET.get("page"))
    keys = [row.frame for row in page]
    shown = frame_counts(framer.scope, lemma.pk, clitic, framer.column, keys)
    frames = framer.of_counts(lemma, keys, shown)
    framer.add_examples(frames, shown)
    return {"group": "roles", "page": page, "frames": frames}


def _one_frame(
    request: HttpRequest, lemma: Lemma, clitic: str | None, framer: Framer
) -> dict[str, Any]:
    key, scope = request.GET["frame"], framer.scope
    counts = frame_counts(scope, lemma.pk, clitic, framer.column, [key])
    page = Paginator(uses_of_frame(scope, counts), USES_ON_PAGE).get_page(request.GET.get("page"))
    frames = framer.of_counts(lemma, [key], counts) if counts else []
    for occurrence in page:
        frames[0].add_example(occurrence, scope)
    return {"group": "frame", "page": page, "frames": frames}


def _single_uses(request: HttpRequest, runs: Runs, framer: Framer) -> dict[str, Any]:
    page = Paginator(runs, USES_ON_PAGE).get_page(request.GET.get("page"))
    return {"group": "sentences", "page": page, "frames": [framer.of_use(use) for use in page]}


def _no_entry(
    request: HttpRequest, scope: Scope, headword: str, part_of_speech: str
) -> HttpResponse:
    word, clitic = split_headword(headword) if part_of_speech == "V" else (headword, "")
    if page := dictionary_page(request, scope, Headword(word, clitic, part_of_speech)):
        return page
    similar = matching(listed_words(scope, request.user), headword)[:30]
    wanted = Typed.read(headword).word, part_of_speech
    for one in similar:
        if (one.headword.lower(), one.part_of_speech) == wanted and one.name != headword:
            return _redirect(request, one.url)
    context = {"scope": scope, "headword": headword, "rows": similar}
    return render(request, "browse/no_entry.html", context, status=404)


def use(request: HttpRequest, key: int) -> HttpResponse:
    scope = scope_of(request)
    found = Occurrence.objects.published(scope.all).filter(key=key).to_show()[:1]
    if not found:
        raise Http404
    occurrence = found[0]
    sentence, language = occurrence.sentence.plain, get_language()
    roles: dict[int, list[str]] = {}
    for argument in occurrence.arguments:
        roles.setdefault(argument.head, []).append(f"{argument.role_id}:{argument.form}")
    tree = sentence.tree
    tokens = [
        {
            "form": form,
            "lemma": sentence.lemmas[position],
            "tag": spell_out(sentence.tags[position], language),
            "head": tree.heads[position] + 1 if tree and tree.heads[position] >= -1 else "",
            "relation": tree.relations[position] if tree else "",
            "roles": " ".join(roles.get(position, [])),
        }
        for position, form in enumerate(sentence.forms)
    ]
    context = {
        "scope": scope,
        "occurrence": occurrence,
        "lemma": occurrence.lemma,
        "entry": occurrence.lemma.address(occurrence.clitic),
        "corpus": scope.corpus_of(occurrence),
        "frame": Framer(scope).of_use(occurrence),
        "tokens": tokens,
        "accepted": accepted_senses(request.user, [key]).select_related(
            "inventory", "sense__entry", "sense__author"
        ),
        "correction": Correction.objects.filter(key=key).first(),
    }
    return render(request, "browse/use.html", context)
