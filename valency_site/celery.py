import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "valency_site.settings")
app = Celery("valency")
app.config_from_object("django.conf:settings", namespace="CELERY")
