"""Leases in real time: a worker renews those it holds, and a tick recovers those that lapsed."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from mocknetsuite import db
from orchestrator.engine import pool
from orchestrator.engine.models import Actor, Job

_held: dict[int, Job | Actor] = {}


def worker_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def new() -> dict[str, Any]:
    return {"worker": worker_name(), "lease_expires": _expiry()}


@contextmanager
def holding(work: Job | Actor) -> Iterator[None]:
    _held[id(work)] = work
    try:
        yield
    finally:
        del _held[id(work)]


def still_held(work: Job | Actor) -> QuerySet[Job] | QuerySet[Actor]:
    return type(work).objects.filter(pk=work.pk, lease=work.lease, status=pool.PROCESSING)


def renew() -> None:
    # A row at a time, so that this never holds one lock while it waits for another.
    for work in list(_held.values()):
        with db.transaction():
            still_held(work).update(lease_expires=_expiry())


def recover() -> None:
    for model in (Job, Actor):
        lapsed = model.objects.filter(status=pool.PROCESSING, lease_expires__lt=timezone.now())
        if lapsed.exists():
            pool.requeue(lapsed)


def _expiry() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)
