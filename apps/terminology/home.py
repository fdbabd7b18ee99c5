from django.conf import settings

from apps.terminology.methods.resources import Resources
from apps.wsd.home import encoder_name


def site_resources() -> Resources:
    return Resources(settings.VALENCY_HOME / "models" / "terminology", encoder_name())
