from django.contrib.auth.forms import UserCreationForm

from apps.accounts.models import User


class NewUserForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
