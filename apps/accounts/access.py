"""The one gate for views, and the one for services."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from apps.accounts.models import User, Visitor, rank_of
from apps.accounts.ranks import Rank

View = Callable[..., HttpResponseBase]


class MemberRequest(HttpRequest):
    user: User


def require(visitor: Visitor, rank: Rank) -> User:
    if rank_of(visitor) < rank:
        raise PermissionDenied
    return cast(User, visitor)


def needs(rank: Rank) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            require(request.user, rank)
            return view(request, *args, **kwargs)

        return guarded

    return decorate
