"""Leases in real time: a worker renews those it holds, and a tick recovers those that lapsed."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from mocknetsuite import db
from orchestrator.drivers.live.world import lease_lost
from orchestrator.drivers.models import Heartbeat
from orchestrator.engine import actors, pool
from orchestrator.engine.models import Actor, Job

_held: dict[threading.Event, Job | Actor] = {}


def worker_name() -> str:
    return f"{_host()}:{os.getpid()}"


def new() -> dict[str, Any]:
    return {"worker": worker_name(), "lease_expires": _expiry()}


@contextmanager
def holding(work: Job | Actor) -> Iterator[None]:
    _held[lost := threading.Event()] = work
    token = lease_lost.set(lost)
    try:
        yield
    finally:
        lease_lost.reset(token)
        del _held[lost]


def renew() -> None:
    # A row at a time, so that this never holds one lock while it waits for another.
    for lost, work in list(_held.items()):
        with db.transaction():
            if not type(work).objects.filter(pk=work.pk, lease=work.lease).update(lease_expires=_expiry()):
                lost.set()


def give_up(work: Job | Actor) -> None:
    _restart(type(work), Q(pk=work.pk, lease=work.lease))


def take_over_from_the_dead() -> None:
    """For a worker that starts. The leases of this host's processes that are gone need not lapse first."""
    host = f"{_host()}:"
    for heard in Heartbeat.objects.filter(kind=Heartbeat.Kind.WORKER, name__startswith=host):
        if not _is_another_process(int(heard.name.removeprefix(host))):
            for model in (Job, Actor):
                _restart(model, Q(worker=heard.name))
            heard.delete()


def is_held(work: Job | Actor) -> bool:
    return type(work).objects.filter(pk=work.pk, lease=work.lease).exists()


def recover() -> None:
    for model in (Job, Actor):
        # What this process holds is alive, even if a long import has kept it from renewing.
        own = [work.pk for work in list(_held.values()) if isinstance(work, model)]
        _restart(model, Q(lease_expires__lt=timezone.now()) & ~Q(pk__in=own))


def _restart(model: type[Job | Actor], which: Q) -> None:
    if not model.objects.filter(which, status=pool.PROCESSING).exists():
        return
    if model is Job:
        pool.restart(Job.objects.filter(which))
    else:
        actors.restart(Actor.objects.filter(which))


def _host() -> str:
    """Containers can share a host name, and still not see each other's processes."""
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()}:{namespace.stat().st_ino if namespace.exists() else 0}"


def _is_another_process(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    # This process may have been given a dead one's ID.
    return pid != os.getpid()


def _expiry() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)
