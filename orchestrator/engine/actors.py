"""Actors: people and tools that work on the account without holding a processor."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.db.models import F, QuerySet

from mocknetsuite import db, world
from mocknetsuite.account.roles import SYSTEM, Identity
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting import session
from orchestrator.engine import pool
from orchestrator.engine.models import Actor

Routine = TypeVar("Routine", bound=Callable[..., None])

_ANY_WAITING = f"SELECT 1 FROM {db.table(Actor)} WHERE status = 'PENDING' LIMIT 1"

_routines: dict[str, Callable[..., None]] = {}


def routine(function: Routine) -> Routine:
    """Register what an actor can do. If its worker dies it starts again from the top."""
    _routines[_key(function)] = function
    return function


def start(name: str, does: Callable[..., None], by: Identity = SYSTEM, /, **arguments: Any) -> Actor:
    """Have an actor call a routine. The arguments must be JSON."""
    actor = Actor.objects.create(
        name=name, routine=_key(does), arguments=arguments, user=by.user, user_name=by.name, role=by.role_id
    )
    world.current().wake()
    return actor


def claim(at_most: int | None = None, **lease: Any) -> Actor | None:
    """Take a waiting actor, unless `at_most` are at work already."""
    if not db.fetch(_ANY_WAITING):
        return None
    with pool.locked():
        if (actor := Actor.objects.filter(status=pool.PENDING).order_by("id").first()) is None:
            return None
        if at_most is not None and Actor.objects.filter(status=pool.PROCESSING).count() >= at_most:
            return None
        vars(actor).update(status=pool.PROCESSING, started_at=actor.started_at or world.now(), **lease)
        actor.save()
        return actor


def identity(actor: Actor) -> Identity:
    return Identity(actor.user, actor.user_name, actor.role)


def run(actor: Actor) -> None:
    error = ""
    try:
        _routines[actor.routine](**actor.arguments)
    except SuiteScriptError as raised:
        error = str(raised)
    with session.current().transaction():
        end(actor, error)


def end(actor: Actor, error: str = "") -> None:
    status = Actor.Status.FAILED if error else Actor.Status.COMPLETE
    Actor.objects.filter(pk=actor.pk).update(status=status, finished_at=world.now(), error=error)
    world.current().wake()


def restart(running: QuerySet[Actor]) -> None:
    """Take actors from a worker that is gone, for another to start again."""
    with pool.locked():
        running.filter(status=pool.PROCESSING).update(
            status=pool.PENDING, lease=F("lease") + 1, resting_until=None
        )


def stop(actor_ids: Iterable[int]) -> None:
    with pool.locked():
        unfinished = Actor.objects.filter(pk__in=actor_ids, finished_at=None)
        unfinished.update(status=Actor.Status.CANCELED, finished_at=world.now(), lease=F("lease") + 1)


def _key(function: Callable[..., None]) -> str:
    return f"{function.__module__}.{function.__qualname__}"
