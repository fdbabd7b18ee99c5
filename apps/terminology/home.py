from django.conf import settings

from apps.terminology.methods.resources import Resources


def site_resources() -> Resources:
    return Resources(settings.VALENCY_HOME / "models" / "terminology")
