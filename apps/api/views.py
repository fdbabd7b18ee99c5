"""The API's two pages: its documentation, and a user's token."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from rest_framework.authtoken.models import Token

from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank


def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@needs(Rank.ANNOTATOR)
@never_cache
def token(request: MemberRequest) -> HttpResponse:
    """A token is shown once, when it is made, and the one before it stops working."""
    tokens, made = Token.objects.filter(user=request.user), None
    if request.method == "POST":
        with transaction.atomic():
            tokens.delete()
            made = None if "revoke" in request.POST else Token.objects.create(user=request.user)
    return render(request, "api/token.html", {"made": made, "has_token": tokens.exists()})
