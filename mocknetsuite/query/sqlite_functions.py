"""What SQLite lacks: decimal arithmetic, dates, time zones and Unicode case."""

import functools
import hashlib
import math
import operator
import re
import sqlite3
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from mocknetsuite import db
from mocknetsuite.query import date_formats, number_formats, patterns, sqlite_aggregates, values
from mocknetsuite.query.calendar import start_of
from mocknetsuite.query.sqlite_aggregates import WIDE, exact, storable

_at = datetime.fromisoformat


def _arithmetic(operation: Callable[[Decimal, Decimal], Decimal]) -> Callable[[float, float], float]:
    return lambda left, right: storable(operation(exact(left), exact(right)))


def _rounding(mode: str) -> Callable[[float, int], float]:
    def to_places(value: float, places: int) -> float:
        unit = Decimal(1).scaleb(-max(-300, min(places, 300)))
        return storable(exact(value).quantize(unit, mode, WIDE))

    return to_places


def _to_number(text: str) -> float:
    if not values.is_numeral(text):
        raise ValueError(text)
    return storable(text)


@functools.lru_cache(maxsize=256)
def _glob(pattern: str | None, escape: str | None) -> str | None:
    def translate(part: re.Match[str]) -> str:
        if part[0] == escape:
            raise ValueError(pattern)
        character = part[0][-1]
        return {"%": "*", "_": "?"}.get(part[0]) or (f"[{character}]" if character in "*?[" else character)

    escaped = f"{re.escape(escape)}.?|" if escape else ""
    return pattern and re.sub(f"(?s){escaped}[%_*?[]", translate, pattern)


def _padding(text: str, width: int, fill: str) -> str:
    return (fill * (width // len(fill) + 1))[: max(width - len(text), 0)]


def _on_floats(function: Callable[..., float]) -> Callable[..., float]:
    return lambda *operands: storable(exact(function(*operands)))


def _character(code: int) -> str:
    if db.UNSTORABLE.search(character := chr(code)):
        raise ValueError(code)
    return character


def _translate(text: str, old: str, new: str) -> str:
    # Of two places that hold one character, the first counts.
    return text.translate({ord(each): new[old.index(each) :][:1] for each in old})


def _instr(text: str, sought: str, start: int, nth: int) -> int:
    places = range(start - 1, len(text)) if start > 0 else range(len(text) + start, -1, -1)
    found = (place + 1 for place in places if text.startswith(sought, place))
    return next(islice(found, nth - 1, None), 0) if start else 0


def _text_date(text: str, shape: str, date_format: str) -> str:
    if not re.match(shape, re.sub(date_formats.PUNCTUATION, " ", text).strip(" ")):
        raise ValueError(text)
    return str(date_formats.parse(text, date_format))


def _is_month_end(at: datetime) -> bool:
    return (at + timedelta(days=1)).day == 1


def _months_between(end: datetime, start: datetime) -> float:
    months = 12 * (end.year - start.year) + end.month - start.month
    if end.day == start.day or (_is_month_end(end) and _is_month_end(start)):
        return months
    rest = (end - start_of("month", end)) - (start - start_of("month", start))
    return storable(months + exact(rest.total_seconds()) / (31 * 86_400))


def _add_days(start: str, days: float) -> str:
    seconds = (exact(days) * 86_400).to_integral_value(ROUND_HALF_UP)
    return str(_at(start) + timedelta(seconds=int(seconds)))


def _add_months(start: str, months: int) -> str:
    return str(_at(start) + relativedelta(months=months, day=31 if _is_month_end(_at(start)) else None))


#: Each gives NULL if any argument is NULL.
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "add": _arithmetic(operator.add),
    "subtract": _arithmetic(operator.sub),
    "multiply": _arithmetic(operator.mul),
    "divide": lambda left, right: float(exact(left) / exact(right)),
    "mod": _arithmetic(lambda left, right: WIDE.remainder(left, right) if right else left),
    "ceil": lambda value: storable(Decimal(math.ceil(value))),
    "floor": lambda value: storable(Decimal(math.floor(value))),
    "round": _rounding(ROUND_HALF_UP),
    "trunc": _rounding(ROUND_DOWN),
    "power": _on_floats(math.pow),
    "sqrt": _on_floats(math.sqrt),
    "exp": _on_floats(math.exp),
    "ln": _on_floats(math.log),
    "log": _on_floats(lambda base, value: math.log(value, base)),
    "number_digits": lambda value, digits: number_formats.render(exact(value), digits),
    "to_number": _to_number,
    "number_text": values.number_text,
    "upper": str.upper,
    "lower": str.lower,
    "initcap": lambda text: re.sub(r"[^\W_]+", lambda word: word[0].capitalize(), text),
    "hex": lambda number: f"{number:x}",
    "sha256": lambda text: hashlib.sha256(text.encode()).hexdigest(),
    "chr": _character,
    "translate": _translate,
    "instr": _instr,
    "regexp_like": lambda text, pattern: any(patterns.matches(text, pattern)),
    "regexp_count": lambda *arguments: sum(1 for _ in patterns.matches(*arguments)),
    "regexp_instr": patterns.instr,
    "regexp_substr": patterns.substr,
    "regexp_replace": patterns.replace,
    "lpad": lambda text, width, fill: _padding(text, width, fill) + text[:width],
    "rpad": lambda text, width, fill: text[:width] + _padding(text, width, fill),
    "local": lambda moment, zone: str(db.moment(moment).astimezone(ZoneInfo(zone)).replace(tzinfo=None)),
    "add_days": _add_days,
    "seconds_between": lambda end, start: (_at(end) - _at(start)).total_seconds(),
    "start_of": lambda at, unit: str(start_of(unit, _at(at))),
    "add_months": _add_months,
    "last_day": lambda at: str(_at(at) + relativedelta(day=31)),
    "next_day": lambda at, weekday: str(_at(at) + relativedelta(days=1, weekday=weekday)),
    "months_between": lambda end, start: _months_between(_at(end), _at(start)),
    "text_date": _text_date,
    "date_text": lambda at, date_format: date_formats.render(_at(at), date_format),
}


def register(database: sqlite3.Connection) -> None:
    for name, function in _FUNCTIONS.items():
        database.create_function(f"ns_{name}", -1, _null_safe(function), deterministic=True)
    database.create_function("ns_glob", 2, _glob, deterministic=True)
    database.create_window_function("ns_sum", 1, sqlite_aggregates.Sum)
    database.create_aggregate("ns_median", 1, sqlite_aggregates.Median)
    database.create_aggregate("ns_variance", 1, sqlite_aggregates.Variance)
    database.create_aggregate("ns_only", 1, sqlite_aggregates.Only)


def _null_safe(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: None if None in arguments else function(*arguments)
