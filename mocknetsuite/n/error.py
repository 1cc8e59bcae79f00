"""N/error."""

from typing import Any

from mocknetsuite.errors import SuiteScriptError, missing_argument
from mocknetsuite.scripting.contexts import Shown, stringify
from mocknetsuite.scripting.steps import api


class _Created(SuiteScriptError):
    def members(self) -> dict[str, Any]:
        # Reported: an error that a script created has a null id, and its own name and message as its cause.
        return {**super().members(), "id": None, "cause": {"name": self.name, "message": self.message}}


@api
def create(name: str, message: Shown = "", notify_off: bool = False) -> SuiteScriptError:
    """Make an error, without raising it."""
    if not name:
        raise missing_argument("error.create", "name")
    return _Created(name, stringify(message), notify_off=notify_off)
