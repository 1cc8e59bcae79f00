"""What ends JavaScript that runs away."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from mocknetsuite import world
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting.governance import Budget
from mocknetsuite.suitescript.interrupts import STATEMENTS_PER_POLL

# Documented: getInputData and summarize may run a billion instructions, and a map or reduce call 100 million.
# Assumed: a scheduled script gets a billion and any other 100 million, counted as jumps and function calls.
STATEMENTS, LONG_STATEMENTS = 100_000_000, 1_000_000_000
_LONG = ("getInputData", "summarize", "execute")
# Assumed: code that computes for 5 seconds on this machine, without one call to the account, never ends.
IDLE_SECONDS = 5
# Reading the CPU time takes a system call, so it is done only this often, in real seconds.
_LOOK_EVERY = 0.05
# Assumed: a script may hold 256 MB, and nest its calls some 1,500 deep.
MEMORY_BYTES, STACK_BYTES = 256 * 2**20, 2 * 2**20


class Meter:
    """Counts the work of one call."""

    def __init__(self, entry_point: str, budget: Budget | None) -> None:
        self._polls_left = (LONG_STATEMENTS if entry_point in _LONG else STATEMENTS) // STATEMENTS_PER_POLL
        self._budget = budget
        #: What the call had spent when it was last seen to get anywhere, and the CPU time then.
        self._progress: tuple[object, float] | None = None
        self._next_look = time.monotonic() + _LOOK_EVERY

    def poll(self) -> None:
        self._polls_left -= 1

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Time that goes on watching the clock is no sign of getting anywhere."""
        since = self._idle_since()
        yield
        self._progress = self._spent_now(), since

    @property
    def exceeded(self) -> bool:
        if (real := time.monotonic()) < self._next_look:
            return self._polls_left < 0
        self._next_look = real + _LOOK_EVERY
        return self._polls_left < 0 or world.current().cpu_seconds() - self._idle_since() > IDLE_SECONDS

    def _idle_since(self) -> float:
        if self._progress is None or self._progress[0] != self._spent_now():
            self._progress = self._spent_now(), world.current().cpu_seconds()
        return self._progress[1]

    def _spent_now(self) -> tuple[int, float] | None:
        return (self._budget.units_used, self._budget.seconds_used) if self._budget else None


def too_many_statements(api_version: str) -> SuiteScriptError:
    # Documented: runaway code gets SSS_STATEMENT_COUNT_EXCEEDED in SuiteScript 2.1, and
    # SSS_INSTRUCTION_COUNT_EXCEEDED in 2.0, which is what 2.x means.
    word = "Statement" if api_version == "2.1" else "Instruction"
    return SuiteScriptError(f"SSS_{word.upper()}_COUNT_EXCEEDED", f"Script Execution {word} Count Exceeded.")


def too_deep() -> SuiteScriptError:
    # Assumed: runaway recursion gets SSS_STACK_FRAME_DEPTH_EXCEEDED.
    return SuiteScriptError("SSS_STACK_FRAME_DEPTH_EXCEEDED", "Script Execution Stack Frame Depth Exceeded.")


def too_much_memory() -> SuiteScriptError:
    # Reported: a script that takes too much memory gets SSS_MEMORY_USAGE_EXCEEDED.
    return SuiteScriptError("SSS_MEMORY_USAGE_EXCEEDED", "Script Execution Memory Usage Exceeded.")
