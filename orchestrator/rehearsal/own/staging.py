"""Setting a scenario up. All that it names is checked before its records are made."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from mocknetsuite.errors import InputError, SuiteScriptError
from mocknetsuite.importing import bulk, exports
from mocknetsuite.scripting.models import Deployment, Script, ScriptType
from mocknetsuite.suitescript import loading
from orchestrator.rehearsal.own import checking, lookups, replies_and_faults, sandbox_copy
from orchestrator.rehearsal.own.acting import turns
from orchestrator.rehearsal.own.acting.crews import Crew
from orchestrator.rehearsal.own.cast import Cast
from orchestrator.rehearsal.own.format import actions
from orchestrator.rehearsal.own.format.document import Part
from orchestrator.rehearsal.own.format.places import Place
from orchestrator.rehearsal.own.names import Doing, Group

if TYPE_CHECKING:
    from orchestrator.rehearsal.rehearsal import Rehearsal

#: The file's own, and then the scenario's.
Parts = Sequence[tuple[Part, Place]]


def listed(parts: Parts, key: str) -> list[tuple[Any, Place]]:
    return [(each, place / key / at) for part, place in parts for at, each in enumerate(getattr(part, key))]


def named(parts: Parts, key: str) -> dict[str, tuple[Any, Place]]:
    """A scenario's entry takes the place of the file's of the same name."""
    return {
        name: (each, place / key / name) for part, place in parts for name, each in getattr(part, key).items()
    }


class Stage:
    def __init__(self, rehearsal: "Rehearsal", parts: Parts, files: Mapping[str, bytes]) -> None:
        self._rehearsal, self._parts, self._files = rehearsal, parts, files
        self._cast = Cast(dict(rehearsal.options), rehearsal.last_task_before)
        self._values = self._cast.values

    def install(self, project: loading.Project, record: str, place: Place) -> None:
        with place.checking():
            report = loading.install(project, record_type=record, replace=True)
        for script in report.scripts:
            if not script.loads:
                advice = "Mend it, or list under `project` only what the rehearsal needs."
                raise place.error(f"{script.file} does not load. {advice} {script.error}")
        if report.skipped and not (report.scripts or report.objects):
            raise place.error(f"Nothing there loads. {report.skipped[0].file}: {report.skipped[0].reason}")
        self._cast.skipped += len(report.skipped)
        events = [script.id for script in report.scripts if script.type == ScriptType.USER_EVENT]
        placed = Deployment.objects.exclude(record_type="").values("script")
        for idle in Script.objects.filter(scriptid__in=events).exclude(pk__in=placed).order_by("pk"):
            self._cast.idle.setdefault(idle.scriptid, str(place))

    def play(self) -> Cast:
        sandbox_copy.start_own_schedules()
        for reply, place in listed(self._parts, "replies"):
            replies_and_faults.add_reply(reply, self._files, place)
        unmade = self._prepare_records()
        actors = named(self._parts, "actors")
        self._cast.crews = [Crew(name, actor, self._values, place) for name, (actor, place) in actors.items()]
        for check, place in named(self._parts, "checks").values():
            checking.prepare(check, self._values, place)
        for fault, place in listed(self._parts, "faults"):
            replies_and_faults.arm(self._rehearsal, fault, actors, place)
        for make in unmade:
            make()
        for crew in self._cast.crews:
            crew.start()
        return self._cast

    def _prepare_records(self) -> list[Callable[[], None]]:
        """Returns what is still to make."""
        unmade: list[Callable[[], None]] = []
        for entry, place in listed(self._parts, "records"):
            self._cast.scripted |= getattr(entry, "run_scripts", False)
            if isinstance(entry, actions.Import):
                # It may bring fields that later entries name, so it cannot wait until they are checked.
                while unmade:
                    unmade.pop(0)()
                self._import(entry, place)
                continue
            repeated = entry if isinstance(entry, actions.Repeated) else actions.Repeated()
            action = turns.prepared(entry, turns.names_in(repeated, self._values, place), place)
            if name := getattr(entry, "name", None):
                if name in self._values:
                    raise (place / "as").error(f"${name} already stands for something else.")
                type_id = entry.create if isinstance(entry, actions.Create) else entry.generate
                self._values[name] = Group(lookups.record_type(type_id, place).group)
            unmade.append(partial(self._make, repeated, action, place))
        return unmade

    def _make(self, entry: actions.Repeated, action: Doing, place: Place) -> None:
        # A script's steps cannot be taken inside a transaction.
        at_once = nullcontext() if getattr(entry, "run_scripts", False) else bulk.all_or_nothing()
        with place.checking(), at_once:
            total, items = turns.items(entry, self._values, self._rehearsal.random)
            made = [
                action(item)
                for _, item in zip(self._rehearsal.making("records", range(total)), items, strict=True)
            ]
        if name := getattr(entry, "name", None):
            self._values[name] = replace(self._values[name], ids=list(filter(None, made)))

    def _import(self, entry: actions.Import, place: Place) -> None:
        options, report = exports.Options(**entry.model_dump(exclude={"type", "file"})), exports.Report()
        with TemporaryDirectory() as folder:
            (file := Path(folder, "records.csv")).write_bytes(self._files[entry.file])
            try:
                exports.run(entry.type, file, options, report, lambda doing, done, total: None)
            except (InputError, SuiteScriptError) as error:
                report.errors.insert(0, str(error))
        if report.errors:
            raise place.error(f"{entry.file}: {report.errors[0]}")
