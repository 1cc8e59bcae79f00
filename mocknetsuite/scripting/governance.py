"""Usage units and time limits."""

from dataclasses import dataclass

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records.types import Kind

# Documented: create, load, copy, transform and submitFields cost 10 units on a transaction, 5 on another
# standard record and 2 on a custom one. Save and delete cost twice that.
RECORD_UNITS = {Kind.TRANSACTION: 10, Kind.STANDARD: 5, Kind.CUSTOM: 2}
SAVE_UNITS = {kind: 2 * units for kind, units in RECORD_UNITS.items()}

# Documented: a user event, a Suitelet and a workflow state's actions get 1,000 units and 5 minutes.
# Documented: a RESTlet gets 5,000 units and 5 minutes.
# Documented: a scheduled script, getInputData and summarize get 10,000 units and an hour.
# Documented: each map call gets 1,000 units and 5 minutes, and each reduce call 5,000 and 15 minutes.
_LIMITS = {
    "beforeLoad": (1_000, 300),
    "beforeSubmit": (1_000, 300),
    "afterSubmit": (1_000, 300),
    "onAction": (1_000, 300),
    "onRequest": (1_000, 300),
    **dict.fromkeys(("get", "post", "put", "delete"), (5_000, 300)),
    "execute": (10_000, 3_600),
    "getInputData": (10_000, 3_600),
    "map": (1_000, 300),
    "reduce": (5_000, 900),
    "summarize": (10_000, 3_600),
}

USAGE_LIMIT_EXCEEDED = "SSS_USAGE_LIMIT_EXCEEDED"
TIME_LIMIT_EXCEEDED = "SSS_TIME_LIMIT_EXCEEDED"


class OutOfTime(BaseException):
    """Unwinds a script that has passed its time limit. It cannot be caught to any effect."""


@dataclass
class Budget:
    units: int
    seconds: float
    units_used: int = 0
    seconds_used: float = 0.0
    overspent: bool = False

    @classmethod
    def of(cls, entry_point: str) -> "Budget":
        return cls(*_LIMITS[entry_point])

    @property
    def remaining(self) -> int:
        return 0 if self.overspent else self.units - self.units_used

    @property
    def seconds_left(self) -> float:
        return max(self.seconds - self.seconds_used, 0)

    @property
    def out_of_time(self) -> bool:
        return self.seconds_used > self.seconds

    def charge(self, units: int) -> None:
        if self.out_of_time:
            raise OutOfTime
        # Assumed: the usage error can be caught, but the call that would overspend does nothing, and
        # every later metered call throws again.
        if units > self.remaining:
            self.overspent = True
            raise SuiteScriptError(USAGE_LIMIT_EXCEEDED, "Script Execution Usage Limit Exceeded")
        self.units_used += units
