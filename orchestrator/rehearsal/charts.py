"""Charts as labelled strips on one time axis. A template draws them as SVG; lengths are percentages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

TICKS = 4
_UNITS = [(86_400, "days"), (3_600, "h"), (60, "min"), (1, "s")]


@dataclass(frozen=True)
class Mark:
    x: str
    y: str
    width: str
    height: str
    kind: str
    title: str


@dataclass(frozen=True)
class Strip:
    label: str
    note: str
    marks: list[Mark]


@dataclass(frozen=True)
class Chart:
    strips: list[Strip]
    ticks: list[str]


def duration(seconds: float, of: float | None = None) -> str:
    """In the unit that suits it, or that suits the whole `of` which it is part."""
    whole = of or seconds
    size, unit = next((size, unit) for size, unit in _UNITS if whole >= 2 * size or size == 1)
    return f"{seconds / size:.{int(whole < 10 * size)}f} {unit}".replace(".0 ", " ")


def ticks(label_at: Callable[[float], str]) -> list[str]:
    """Evenly spaced labels, from a function of how far along the axis each is."""
    return [label_at(index / TICKS) for index in range(TICKS + 1)]


def counts(label: str, values: Sequence[int], note: str, kind: str = "count") -> Strip:
    """Columns as tall as their values, to the scale of the largest."""
    most, marks, first = max(values, default=0), [], 0
    for index, value in enumerate(values):
        if index + 1 == len(values) or values[index + 1] != value:
            if value:
                marks.append(
                    _mark(first, index + 1 - first, len(values), max(value / most, 0.04), kind, f"{value:,}")
                )
            first = index + 1
    return Strip(label, note, marks)


def gantt(timeline: Mapping[str, Any]) -> Chart:
    # Height tells the kinds apart as well as colour does.
    heights = {"script": 0.8, "stage": 0.35, "other": 0.55, "cut": 1.0}
    strips = [
        Strip(
            f"Processor {number}",
            "",
            [
                _mark(
                    bar["first"],
                    bar["columns"],
                    timeline["columns"],
                    heights[bar["kind"]],
                    bar["kind"],
                    bar["label"],
                )
                for bar in bars
            ],
        )
        for number, bars in enumerate(timeline["processors"], 1)
    ]
    return Chart(strips, _elapsed(timeline))


def backlog(timeline: Mapping[str, Any]) -> Chart:
    strips = [
        counts(label, values, f"at most {max(values):,}") for label, values in timeline["backlog"].items()
    ]
    return Chart(strips, _elapsed(timeline))


def _elapsed(timeline: Mapping[str, Any]) -> list[str]:
    return ticks(lambda along: duration(along * timeline["seconds"], of=timeline["seconds"]))


def _mark(first: int, width: int, columns: int, height: float, kind: str, title: str) -> Mark:
    x, y, width_share, height_share = (
        f"{share:.2%}" for share in (first / columns, 1 - height, width / columns, height)
    )
    return Mark(x, y, width_share, height_share, kind, title)
