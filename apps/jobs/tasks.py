"""What a Celery worker does: run jobs, and keep a heartbeat."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from time import sleep
from typing import Any
from uuid import uuid4

from celery import signals
from django.db import close_old_connections
from django.dispatch import Signal

from apps.jobs import services
from apps.jobs.models import HEARTBEAT
from valency_site.celery import app

logger = logging.getLogger(__name__)
WORKER = os.environ.get("VALENCY_WORKER_NAME") or f"{socket.gethostname()}-{uuid4().hex[:8]}"
TIDY_SECONDS = 60
tidy = Signal()  # for apps that have something to clear away now and then


@app.task(name="run_job")
def run_job(job_id: int) -> None:
    services.run(job_id, WORKER)


@signals.worker_init.connect
def _start_routines(**kwargs: Any) -> None:
    start_routine(lambda: services.beat(WORKER), HEARTBEAT.total_seconds())
    start_routine(lambda: tidy.send(None), TIDY_SECONDS)


@signals.worker_shutdown.connect
def _sign_off(**kwargs: Any) -> None:
    services.sign_off(WORKER)


def start_routine(routine: Callable[[], object], seconds: float) -> None:
    threading.Thread(target=_repeat, args=(routine, seconds), daemon=True).start()


def _repeat(routine: Callable[[], object], seconds: float) -> None:
    while True:
        try:
            close_old_connections()
            routine()
        except Exception:
            logger.exception("A worker's routine failed, and will be tried again")
            sleep(2)
        sleep(seconds)
