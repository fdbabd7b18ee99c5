from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Invitation, User
from apps.accounts.ranks import GROUP_NAMES


class NewUserForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"email": _("Optional. It is used only to reset your password.")}


class InvitationForm(forms.ModelForm):
    class Meta:
        model = Invitation
        fields = ["group", "email"]
        labels = {"group": _("Group"), "email": _("E-mail address (optional)")}


class StandingForm(forms.Form):
    group = forms.ChoiceField(choices=GROUP_NAMES, required=False)
    active = forms.BooleanField(required=False)
