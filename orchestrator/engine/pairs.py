"""The pairs that wait for a stage. Call everything that writes under the pool's lock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mocknetsuite import db, world
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting.contexts import KeyFailure
from orchestrator.engine.models import Failure, Job, Pair, Progress, PrunedTask

# Documented: a task may hold 200 MB in pairs that are yet to be mapped or reduced, and in its output.
MAX_PERSISTED_BYTES = 200 * 2**20

_PAIRS = db.table(Pair)
_INSERT = db.insert_sql(Pair, ["task_id", "stage", "key", "value", "state", "job", "attempts", "queued_at"])
_PENDING = (
    f'SELECT id, "key", "value", attempts FROM {_PAIRS} '
    "WHERE task_id = %s AND stage = %s AND state = 'PENDING' AND job = %s ORDER BY id LIMIT %s"
)
_OF_STAGE = f"FROM {_PAIRS} WHERE task_id = %s AND stage = %s"
_UPDATE = f"UPDATE {_PAIRS} SET state = %s, job = %s, attempts = %s, finished_at = %s WHERE id = %s"
_ADJUST = (
    f"UPDATE {db.table(Progress)} SET persisted_bytes = persisted_bytes + %s WHERE task_id = %s "
    "RETURNING persisted_bytes, abandoned"
)


@dataclass
class Taken:
    """A pair in a job's buffer."""

    id: int
    key: str
    value: str
    attempts: int
    state: str = Pair.State.PENDING.value
    errors: list[KeyFailure] = field(default_factory=list)
    written: list[tuple[str, str]] = field(default_factory=list)


def size(pairs: Iterable[tuple[str, str]]) -> int:
    return sum(len(key.encode()) + len(value.encode()) for key, value in pairs)


def too_much_data() -> SuiteScriptError:
    return SuiteScriptError(
        "PERSISTED_DATA_LIMIT_FOR_MAPREDUCE_SCRIPT_EXCEEDED", "The task holds more than 200 MB of data."
    )


def add(task_id: int, stage: str, pairs: Sequence[tuple[str, str]]) -> None:
    if pairs:
        now = db.timestamp(world.now())
        db.execute_many(
            _INSERT, [[task_id, str(stage), key, value, "PENDING", 0, 0, now] for key, value in pairs]
        )


def waiting_for(task_id: int, stage: str) -> list[tuple[str, str]]:
    return db.fetch(f'SELECT "key", "value" {_OF_STAGE} ORDER BY id', [task_id, str(stage)])


def discard(task_id: int, stage: str) -> None:
    db.execute(f"DELETE {_OF_STAGE}", [task_id, str(stage)])


def adjust_size(task_id: int, change: int) -> tuple[int, bool]:
    """Returns the bytes that the task now holds, and whether it has been abandoned."""
    held, abandoned = db.fetch(_ADJUST, [change, task_id])[0]
    return held, bool(abandoned)


def take(job: Job, most: int) -> list[Taken]:
    taken = _pending(job, 0, most)
    for pair in taken:
        pair.attempts += 1
    save(job, taken)
    return taken


def held_by(job: Job) -> list[Taken]:
    """The buffer of a job that was restarted."""
    return _pending(job, job.pk, 2**31)


def _pending(job: Job, holder: int, most: int) -> list[Taken]:
    found = [Taken(*row) for row in db.fetch(_PENDING, [job.task_id, job.stage, holder, most])]
    for pair in (pair for pair in found if pair.attempts):
        failures = Failure.objects.filter(pair=pair.id).order_by("id")
        pair.errors = [KeyFailure(*row) for row in failures.values_list("key", "error", "execution_no")]
    return found


def any_left(job: Job) -> bool:
    return bool(db.fetch(_PENDING, [job.task_id, job.stage, 0, 1]))


def save(job: Job, pairs: Iterable[Taken]) -> None:
    db.execute_many(_UPDATE, [[pair.state, job.pk, pair.attempts, None, pair.id] for pair in pairs])


def finish(job: Job, pairs: Sequence[Taken]) -> None:
    now = db.timestamp(world.now()) if pairs else None
    db.execute_many(_UPDATE, [[pair.state, job.pk, pair.attempts, now, pair.id] for pair in pairs])


def give_back(pairs: Iterable[Taken]) -> None:
    """Return pairs that a job took and never got to."""
    db.execute_many(_UPDATE, [[pair.state, 0, pair.attempts - 1, None, pair.id] for pair in pairs])


def note_failure(job: Job, pair: Taken, error: SuiteScriptError) -> None:
    failure = KeyFailure(pair.key, error.to_json(), pair.attempts)
    record_type, record_id = error.record
    Failure.objects.create(
        task_id=job.task_id,
        stage=job.stage,
        pair=pair.id,
        record_type=record_type,
        record_id=record_id,
        **failure._asdict(),
    )
    pair.errors.append(failure)


class Counter:
    """What N/task's status methods ask."""

    def count(self, task_id: int, stage: str, *, pending: bool) -> int:
        if (kept := _kept(task_id, stage)) is not None:
            return kept.get("pending" if pending else "total", 0)
        found = Pair.objects.filter(task=task_id, stage=stage)
        return (found.filter(state=Pair.State.PENDING) if pending else found).count()

    def pending_bytes(self, task_id: int, stage: str) -> int:
        if (kept := _kept(task_id, stage)) is not None:
            return kept.get("bytes", 0)
        pending = Pair.objects.filter(task=task_id, stage=stage, state=Pair.State.PENDING)
        return size(pending.values_list("key", "value").iterator())


def counts_of(task_id: int) -> dict[str, dict[str, int]]:
    """All that `Counter` can say of a task, to be kept when its pairs are pruned."""
    counter = Counter()
    return {
        stage: {
            "total": counter.count(task_id, stage, pending=False),
            "pending": counter.count(task_id, stage, pending=True),
            "bytes": counter.pending_bytes(task_id, stage),
        }
        for stage in Pair.objects.filter(task=task_id).values_list("stage", flat=True).distinct()
    }


def _kept(task_id: int, stage: str) -> dict[str, int] | None:
    pruned = PrunedTask.objects.filter(pk=task_id).first()
    return pruned.counts.get(stage, {}) if pruned else None
