"""Two words, or one word in two corpora, or two whole corpora, side by side."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.browse.links import lines_address
from apps.browse.scope import scope_of
from apps.lexicon.queries.counts import role_totals
from apps.lexicon.queries.frames import all_frames, frame_ranking
from apps.lexicon.queries.lookup import Typed
from apps.lexicon.queries.profiles import RoleProfile, profile
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.similarity import similar_words
from apps.lexicon.queries.vocabulary import Word, headword_list

SHOWN_FRAMES = 15


@dataclass
class Side:
    name: str  # "a" or "b"
    typed: str
    scope: Scope
    word: Word | None = None
    framed: int = 0
    roles: dict[str, RoleProfile] = field(default_factory=dict)
    frames: dict[str, int] = field(default_factory=dict)

    @property
    def lines(self) -> str:
        if not self.word:
            return lines_address(self.scope)
        return lines_address(
            self.scope, self.word.headword, self.word.part_of_speech, self.word.clitic
        )

    def share(self, uses: int) -> float:
        return uses / self.framed if self.framed else 0


def _side(request: HttpRequest, name: str, typed: str) -> Side:
    side = Side(name, typed, scope_of(request, f"corpus_{name}"))
    if not typed:
        totals = role_totals(side.scope)
        side.roles = {code: RoleProfile(code, uses) for code, uses in totals.items()}
        side.frames = {row.frame: row.uses for row in all_frames(side.scope)}
    elif word := _named(side.scope, typed):
        side.word = word
        side.roles = {role.code: role for role in profile(side.scope, word.id, word.clitic)}
        side.frames = dict(frame_ranking(side.scope, word.id, "frame", word.clitic))
    side.framed = sum(side.frames.values())
    return side


def _named(scope: Scope, text: str) -> Word | None:
    """*Bati* is *bati se*, since there is no other."""
    typed = Typed.read(text)
    words = headword_list(scope).named(typed.word)
    words = [word for word in words if word.clitic == typed.clitic or not typed.clitic]
    return min(
        words,
        key=lambda word: (word.headword not in text, word.clitic),
        default=None,
    )


def compare(request: HttpRequest) -> HttpResponse:
    first = request.GET.get("a", "").strip()
    one = _side(request, "a", first)
    other = _side(request, "b", request.GET.get("b", "").strip() or first)
    sides = [one, other]
    context: dict[str, object] = {"sides": sides, "corpora": one.scope.all, "scope": one.scope}
    if one.word:
        context["similar"] = similar_words(one.scope, one.word)
    if (one.typed, one.scope) != (other.typed, other.scope):
        role_shares: defaultdict[str, float] = defaultdict(float)
        frame_shares: defaultdict[str, float] = defaultdict(float)
        for side in sides:
            for code, role in side.roles.items():
                role_shares[code] += side.share(role.uses)
            for frame, uses in side.frames.items():
                frame_shares[frame] += side.share(uses)
        codes, frames = _largest_first(role_shares), _largest_first(frame_shares)
        context["roles"] = [
            (code, [(side, side.roles.get(code)) for side in sides]) for code in codes
        ]
        context["frames"] = [
            (frame, [(side, side.frames.get(frame, 0)) for side in sides])
            for frame in frames[:SHOWN_FRAMES]
        ]
    return render(request, "browse/compare.html", context)


def _largest_first(shares: dict[str, float]) -> list[str]:
    return sorted(shares, key=lambda name: (-shares[name], name))
