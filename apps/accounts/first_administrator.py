"""A link that makes the first administrator, and is dead once there is one."""

from django.core import signing
from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from apps.accounts.models import User


def is_needed() -> bool:
    return not User.objects.filter(Q(is_superuser=True) | Q(groups__name="administrator")).exists()


def path() -> str:
    return reverse("first-administrator", args=[_token()])


def is_open_to(token: str) -> bool:
    return constant_time_compare(token, _token()) and is_needed()


def _token() -> str:
    return signing.Signer(salt=__name__).signature("first administrator")
