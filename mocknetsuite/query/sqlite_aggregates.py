"""The aggregates that SQLite lacks, and the decimal arithmetic that they share with its other functions."""

import statistics
from decimal import Context, Decimal
from typing import Any

from mocknetsuite.query import values
from mocknetsuite.records.fields import DIGITS

# Wide enough that rounding to any place, and any remainder, is exact.
WIDE = Context(prec=700)


def exact(stored: float) -> Decimal:
    return Decimal(repr(stored))


def storable(result: Decimal | str) -> float:
    rounded = values.number(result)
    return rounded if isinstance(rounded, int) and abs(rounded) < 10**DIGITS else float(rounded)


class Sum:
    total, count = Decimal(0), 0

    def step(self, value: float | None, sign: int = 1) -> None:
        if value is not None:
            self.total, self.count = WIDE.fma(exact(value), sign, self.total), self.count + sign

    def inverse(self, value: float | None) -> None:
        self.step(value, -1)

    def value(self) -> Any:
        return storable(self.total) if self.count else None

    finalize = value


class Median:
    def __init__(self) -> None:
        self.found: list[Decimal] = []

    def step(self, value: float | None) -> None:
        if value is not None:
            self.found.append(exact(value))

    def finalize(self) -> Any:
        return storable(self.of_all()) if self.found else None

    def of_all(self) -> Decimal:
        return statistics.median(self.found)


class Variance(Median):
    def of_all(self) -> Decimal:
        return statistics.variance(self.found) if self.found[1:] else Decimal(0)


class Only:
    def __init__(self) -> None:
        self.found: list[Any] = []

    def step(self, value: Any) -> None:
        if self.found:
            raise ValueError("A subquery gave more than one row.")
        self.found.append(value)

    def finalize(self) -> Any:
        return self.found[0] if self.found else None
