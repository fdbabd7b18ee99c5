from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WsdConfig(AppConfig):
    name = "apps.wsd"
    verbose_name = _("Disambiguation")
