"""The copy of the sandbox from which every experiment starts, and what is under review in it."""

import hashlib
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.db import connection

from mocknetsuite import world
from mocknetsuite.account.roles import SYSTEM, Level
from mocknetsuite.cabinet import files
from mocknetsuite.errors import InputError
from mocknetsuite.records import references
from mocknetsuite.records.fields import FieldType
from mocknetsuite.records.standard.periods import OVERRIDE_PERIOD_RESTRICTIONS
from mocknetsuite.scripting import library, parameters
from mocknetsuite.scripting.models import Deployment, Script, ScriptType, Task
from orchestrator.drivers.simulated import Simulation
from orchestrator.rehearsal import copying, scratch
from orchestrator.rehearsal.rehearsal import last_id
from orchestrator.rehearsal.review import books
from orchestrator.rehearsal.run.playing import MOST_STEPS
from orchestrator.rehearsal.run.request import Request

# A parameter of no declared type may be a switch that is unset, or one that is read as text.
_OPPOSITES: dict[str | None, bool | str] = {None: True, "T": "F", "F": "T", "true": "false", "false": "true"}


@dataclass(frozen=True)
class Setting:
    """A parameter, as this review set it and as the deployment has it."""

    id: str
    label: str
    value: str
    deployed: str
    #: Its other value, if it may be a switch.
    flipped: bool | str | None


@dataclass(frozen=True)
class Subject:
    script: str
    name: str
    source: str
    #: SHA-256 of its file and those that it imports. A built-in script has none.
    code_hash: str
    deployment: str
    parameters: list[Setting]
    retry_count: int | None
    exit_on_error: bool
    buffer_size: int
    concurrency_limit: int | None
    #: Who is emailed an unhandled error, if anyone.
    owner: str
    role: str
    overrides_locks: bool
    records: int
    account_date: str
    seed: int


@dataclass(frozen=True)
class Bench:
    subject: Subject
    database: Path
    start: datetime
    deployment: int
    params: dict[str, Any]
    #: The copy's own tasks are history.
    last_task: int

    @contextmanager
    def opened(self, later: timedelta) -> Iterator[Simulation]:
        with (
            closing(sqlite3.connect(self.database)) as kept,
            scratch.account(self.subject.seed, MOST_STEPS, kept, self.start + later) as simulation,
        ):
            yield simulation


@contextmanager
def set_up(request: Request, seed: int) -> Iterator[Bench]:
    with tempfile.TemporaryDirectory(prefix="suitelab-review-") as folder:
        database = Path(folder, "copy.sqlite3")
        with copying.of_sandbox(seed, MOST_STEPS):
            deployment, params = request.prepare(on_a_copy=True)
            _check(deployment)
            last_task = last_id(Task.objects.all())
            subject = _subject(deployment, params, seed)
            bench = Bench(subject, database, world.now(), deployment.pk, params, last_task)
            with closing(sqlite3.connect(database)) as kept:
                connection.connection.backup(kept)
        yield bench


def _check(deployment: Deployment) -> None:
    script = deployment.script
    if script.type != ScriptType.MAP_REDUCE:
        raise InputError(
            f"{script.scriptid} is a {script.get_type_display()} script, and only a Map/Reduce is reviewed."
        )
    if not deployment.is_active:
        raise InputError(f"{deployment.scriptid} cannot run: it is not deployed, or its script is inactive.")


def _subject(deployment: Deployment, params: dict[str, Any], seed: int) -> Subject:
    script, role = deployment.script, deployment.run_as or SYSTEM.role
    code = library.entry_points(script.source)
    known = {name: parameters.inferred(name) for name in params} | {p["id"]: p for p in script.parameters}
    return Subject(
        script=script.scriptid,
        name=script.name,
        source=script.source,
        code_hash=_code_hash(script),
        deployment=deployment.scriptid,
        parameters=[_setting(each, deployment, params) for each in known.values()],
        retry_count=code.retry_count,
        exit_on_error=code.exit_on_error,
        buffer_size=deployment.buffer_size,
        concurrency_limit=deployment.concurrency_limit,
        owner=script.owner_email if script.notify_owner else "",
        role=role.name,
        overrides_locks=role.level(OVERRIDE_PERIOD_RESTRICTIONS) == Level.FULL,
        records=books.size(),
        account_date=str(world.today()),
        seed=seed,
    )


def _code_hash(script: Script) -> str:
    if not script.in_cabinet:
        return ""
    return hashlib.sha256(
        b"".join(files.read(path) or b"" for path in [script.source, *sorted(script.imports)])
    ).hexdigest()


def _setting(parameter: parameters.Parameter, deployment: Deployment, params: dict[str, Any]) -> Setting:
    field = parameters.as_field(parameter)

    def shown(value: Any) -> str:
        if isinstance(value, bool) or field.type == FieldType.CHECKBOX:
            return "true" if value else "false"
        return "not set" if value is None else references.text(field, value)

    value = parameters.value_of(parameter, deployment.parameters | params)
    flipped: bool | str | None = None
    if isinstance(value, bool) or field.type == FieldType.CHECKBOX:
        flipped = not value
    elif isinstance(value, str) or (value is None and parameter.get("inferred")):
        flipped = _OPPOSITES.get(value)
    deployed = shown(parameters.value_of(parameter, deployment.parameters))
    return Setting(field.id, field.label, shown(value), deployed, flipped)
