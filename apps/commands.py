from typing import Any

from django.core.management.base import BaseCommand
from django.utils import translation


class SiteCommand(BaseCommand):
    """A command that speaks English, as its options do, and starts without loading the pages."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        with translation.override(None):
            return super().execute(*args, **options)

    def write_report(self, heading: str, facts: list[tuple[str, int]], warnings: list[str]) -> None:
        self.stdout.write(heading)
        for label, count in facts:
            self.stdout.write(f"{count:>13,}  {label.lower()}")
        for warning in warnings:
            self.stdout.write(f"Warning: {warning}")
