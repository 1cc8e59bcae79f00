"""N/runtime."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from mocknetsuite import world
from mocknetsuite.account.models import preferences
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting import parameters, session
from mocknetsuite.scripting.models import LogLevel
from mocknetsuite.scripting.session import Execution
from mocknetsuite.scripting.steps import api

ENV_TYPE = "SANDBOX"


class Script:
    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self.id = execution.deployment.script.scriptid
        self.deployment_id = execution.deployment.scriptid
        self.log_level = LogLevel(execution.deployment.log_level).name

    @api
    def get_remaining_usage(self) -> int:
        return self._execution.budget.remaining

    @api
    def get_parameter(self, name: str) -> Any:
        return parameters.read(self._execution.deployment.script.parameters, self._execution.params, name)


@dataclass(frozen=True)
class User:
    id: int
    name: str
    role: int
    role_id: str

    @api
    def get_permission(self, name: str) -> int:
        return int(session.current().identity.role.level(name))


@api
def get_current_script() -> Script:
    if (execution := session.current().execution) is None:
        raise SuiteScriptError("SSS_OPERATION_UNAVAILABLE", "No script is running.")
    return Script(execution)


@api
def get_current_user() -> User:
    identity = session.current().identity
    return User(identity.user, identity.name, identity.role_id, identity.role.scriptid)


@api
def execution_context() -> str:
    return session.current().context


@api
def processor_count() -> int:
    return preferences().processors


def now() -> datetime:
    """What `new Date()` is to JavaScript: the time on the sandbox clock."""
    return world.now()
