from argparse import ArgumentParser
from typing import Any

from apps.commands import SiteCommand
from apps.jobs.worker import work


class Command(SiteCommand):
    help = "Run a Celery worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, help="jobs at a time (2)")

    def handle(self, **options: Any) -> None:
        work(options["concurrency"])
