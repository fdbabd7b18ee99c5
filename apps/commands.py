from typing import Any

from django.core.management.base import BaseCommand
from django.utils import translation


class SiteCommand(BaseCommand):
    """A command that speaks English, as its options do, and starts without loading the pages."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        with translation.override(None):
            return super().execute(*args, **options)
