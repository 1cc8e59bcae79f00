"""N/runtime."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from mocknetsuite import world
from mocknetsuite.account import kept
from mocknetsuite.account.models import DEFAULT_PROCESSORS, preferences
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records import rows, schema
from mocknetsuite.records.standard.common import ROOT_SUBSIDIARY
from mocknetsuite.scripting import library, parameters, session, setup_pages
from mocknetsuite.scripting.contexts import Stringified, stringify
from mocknetsuite.scripting.models import LogLevel, ScriptType
from mocknetsuite.scripting.session import Execution
from mocknetsuite.scripting.steps import api

# Assumed: every role has the Classic center.
ROLE_CENTER = "BASIC"


class Script:
    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self.id = execution.deployment.script.scriptid
        self.deployment_id = execution.deployment.scriptid
        self.log_level = LogLevel(execution.deployment.log_level).name
        self.bundle_ids: list[str] = []

    @property
    def api_version(self) -> str:
        return library.entry_points(self._execution.deployment.script.source).api_version

    @property
    def percent_complete(self) -> float:
        return self._execution.percent_complete

    @percent_complete.setter
    def percent_complete(self, percent: float) -> None:
        # Documented: only a scheduled script has a percentComplete.
        if self._execution.deployment.script.type != ScriptType.SCHEDULED:
            raise SuiteScriptError(
                "SSS_OPERATION_UNAVAILABLE", "Only a scheduled script has percentComplete."
            )
        self._execution.percent_complete = percent

    @api
    def get_remaining_usage(self) -> int:
        return self._execution.budget.remaining

    @api
    def get_parameter(self, name: str) -> Any:
        return parameters.read(self._execution.deployment.script.parameters, self._execution.params, name)

    @api
    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "deploymentId": self.deployment_id,
            "apiVersion": self.api_version,
            "logLevel": self.log_level,
            "percentComplete": self.percent_complete,
            "bundleIds": self.bundle_ids,
        }


@dataclass(frozen=True)
class User:
    id: int
    name: str
    email: str
    role: int
    role_id: str
    subsidiary: int
    department: int
    location: int
    role_center: str = ROLE_CENTER
    contact: int = 0

    @api
    def get_permission(self, name: str) -> int:
        return int(session.current().identity.role.level(name))

    @api
    def get_preference(self, name: str) -> Any:
        return setup_pages.preference(name)

    @api
    def to_json(self) -> dict[str, Any]:
        members = asdict(self)
        return {"roleId": members.pop("role_id"), "roleCenter": members.pop("role_center"), **members}


class Session:
    def __init__(self) -> None:
        # Assumed: a person's session never ends, and each task has a session of its own.
        identity = session.current().identity
        self._place = ("session", identity.user, identity.task)

    @api
    def get(self, name: str) -> str | None:
        return kept.get((*self._place, name))

    @api
    def set(self, name: str, value: Stringified) -> None:
        with session.current().transaction():
            if value is None:
                kept.remove((*self._place, name))
            else:
                kept.put((*self._place, name), stringify(value))


@api
def get_current_script() -> Script:
    if (execution := session.current().execution) is None:
        raise SuiteScriptError("SSS_OPERATION_UNAVAILABLE", "No script is running.")
    return Script(execution)


@api
def get_current_user() -> User:
    identity = session.current().identity
    employee = schema.record_type("employee")
    row = rows.select(employee, identity.user)
    values = rows.to_values(employee, row) if row else {}
    # Assumed: the System user is in the root subsidiary and has no email. No department or location is 0.
    return User(
        id=identity.user,
        name=identity.name,
        email=values.get("email", ""),
        role=identity.role_id,
        role_id=identity.role.scriptid,
        subsidiary=values.get("subsidiary", ROOT_SUBSIDIARY),
        department=values.get("department", 0),
        location=values.get("location", 0),
    )


@api
def get_current_session() -> Session:
    return Session()


@api
def is_feature_in_effect(feature: str) -> bool:
    return setup_pages.feature(feature)


@api
def execution_context() -> str:
    return session.current().context


@api
def processor_count() -> int:
    return preferences().processors


@api
def queue_count() -> int:
    # Assumed: an account has one queue until SuiteCloud Plus gives it one for each processor.
    return processors if (processors := processor_count()) > DEFAULT_PROCESSORS else 1


@api
def account_id() -> str:
    return preferences().account_id


@api
def env_type() -> str:
    return preferences().env_type


@api
def version() -> str:
    return preferences().release


@api
def country() -> str:
    return str(setup_pages.company_information("country"))


def now() -> datetime:
    """What `new Date()` is to JavaScript: the time on the sandbox clock."""
    return world.now()
