"""When the account is quiet: nothing is running, and no record has changed for a good while."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from mocknetsuite import db, world
from mocknetsuite.account.models import Event, preferences
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.engine import pool, schedules
from orchestrator.engine.models import Actor, Job

SHORTEST_WAIT = timedelta(hours=2)

_UNFINISHED = (
    f"SELECT 1 FROM {db.table(Task)} WHERE finished_at IS NULL "
    f"UNION ALL SELECT 1 FROM {db.table(Actor)} WHERE status IN ('PENDING', 'PROCESSING') LIMIT 1"
)
_LAST_WRITE = f"SELECT MAX(at) FROM {db.table(Event)} WHERE wrote"


def wait_for(deployments: Iterable[Deployment]) -> timedelta:
    """How long no record may change, for these deployments' schedules to have had their say."""
    return max(SHORTEST_WAIT, 2 * schedules.longest_period(deployments))


def busy() -> bool:
    return bool(db.fetch(_UNFINISHED))


def is_quiet(since: datetime, wait: timedelta) -> bool:
    return not busy() and world.now() >= due_at(since, wait)


def idle_until() -> datetime | None:
    """Until when only a schedule can make anything happen, as all work is at rest. None if some is not."""
    unfinished = [pool.PENDING, pool.PROCESSING]
    jobs = list(Job.objects.filter(status=pool.PROCESSING).values_list("resting_until", flat=True))
    actors = list(Actor.objects.filter(status__in=unfinished).values_list("resting_until", flat=True))
    if (len(jobs) < preferences().processors and pool.has_waiting_work()) or None in jobs + actors:
        return None
    return min(filter(None, jobs + actors), default=datetime.max.replace(tzinfo=UTC))


def due_at(since: datetime, wait: timedelta) -> datetime:
    """When the account will be quiet, if it is not busy then and no record changes before."""
    [(last_write,)] = db.fetch(_LAST_WRITE)
    return max(since, db.moment(last_write or since)) + wait
