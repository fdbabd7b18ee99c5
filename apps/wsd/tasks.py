from typing import Any

from celery import signals

from apps.jobs.tasks import start_routine
from apps.wsd import live


@signals.worker_init.connect
def _follow_the_editor(**kwargs: Any) -> None:
    start_routine(live.answer_requests, seconds=0.3)
