from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SensesConfig(AppConfig):
    name = "apps.senses"
    verbose_name = _("Senses")
