from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from apps.accounts import first_administrator
from apps.accounts.forms import NewUserForm


def create_first_administrator(request: HttpRequest, token: str) -> HttpResponse:
    if not first_administrator.is_open_to(token):
        raise Http404
    form = NewUserForm(request.POST or None)
    if form.is_valid():
        form.instance.is_staff = form.instance.is_superuser = True
        login(request, form.save())
        return redirect("corpora")
    return render(request, "accounts/first_administrator.html", {"form": form})
