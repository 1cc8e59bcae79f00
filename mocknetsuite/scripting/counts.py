"""How many pairs a Map/Reduce task has. The engine keeps them, and supplies the counter."""

from typing import Protocol


class PairCounter(Protocol):
    def count(self, task_id: int, stage: str, *, pending: bool) -> int:
        """The pairs on their way into a stage: all of them, or those that it has yet to finish."""

    def pending_bytes(self, task_id: int, stage: str) -> int: ...


_counter: PairCounter


def set_counter(counter: PairCounter) -> None:
    global _counter
    _counter = counter


def counter() -> PairCounter:
    return _counter
