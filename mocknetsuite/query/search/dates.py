"""The dates that a filter may name, each as the span of time that it covers."""

import re
from contextlib import suppress
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from mocknetsuite import world
from mocknetsuite.errors import NotSimulated
from mocknetsuite.query.calendar import LENGTHS, start_of
from mocknetsuite.query.search.definition import TO_THE_SECOND

_INSTANT = timedelta(microseconds=1)
_UNITS = "|".join(LENGTHS)
_COUNTED = re.compile(rf"(second|minute|hour|{_UNITS})s(ago|fromnow)([0-9]+)")
_NAMED = re.compile(rf"(startof)?(last|this|next)({_UNITS})")
_DAYS = {"yesterday": "lastday", "today": "thisday", "tomorrow": "nextday"}
_OFFSETS = {"last": -1, "this": 0, "next": 1, "ago": -1, "fromnow": 1}
_LITERALS = {
    "%m/%d/%Y": timedelta(days=1),
    "%m/%d/%Y %I:%M %p": timedelta(minutes=1),
    TO_THE_SECOND: timedelta(seconds=1),
}


class Span(NamedTuple):
    """From `start` up to, and not including, `end`."""

    start: datetime
    end: datetime

    def in_days(self) -> "Span":
        """The whole days that it touches, on the account's wall clock."""
        first, last = (
            timezone.make_naive(self.start),
            timezone.make_naive(self.end.astimezone(UTC) - _INSTANT),
        )
        return Span(start_of("day", first), start_of("day", last) + LENGTHS["day"])


def span(value: Any) -> Span:
    with suppress(OverflowError, ValueError):
        # In the first and the last year, a change of zone may overflow.
        if (found := _span(value)) and found.start.year > MINYEAR and found.end.year < MAXYEAR:
            return found
    raise NotSimulated(
        f"the date {value!r} in a filter, which is neither M/D/YYYY nor a relative date it knows"
    )


def _span(value: Any) -> Span | None:
    if isinstance(value, datetime):
        return _instant(value if timezone.is_aware(value) else timezone.make_aware(value))
    if isinstance(value, date):
        return _whole("day", timezone.make_aware(datetime.combine(value, time.min)))
    text = str(value).strip().lower()
    return _relative(_DAYS.get(text, text)) or _literal(text)


def _relative(name: str) -> Span | None:
    # Reported: a date filter takes daysago7, monthsfromnow2, minutesago10, today, lastmonth and their kin.
    # Assumed: days and longer name whole days in the account's zone, and anything shorter an instant.
    now = timezone.localtime(world.now())
    if counted := _COUNTED.fullmatch(name):
        unit, count = counted[1], _OFFSETS[counted[2]] * int(counted[3])
        if unit in LENGTHS:
            return _whole("day", now + LENGTHS[unit] * count)
        return _instant(now.astimezone(UTC) + timedelta(**{f"{unit}s": count}))
    if named := _NAMED.fullmatch(name):
        period = _whole(named[3], now + LENGTHS[named[3]] * _OFFSETS[named[2]])
        return _whole("day", period.start) if named[1] else period
    return None


def _literal(text: str) -> Span | None:
    # Assumed: a literal date is in the account's format, and a time covers its whole minute or second.
    for pattern, length in _LITERALS.items():
        with suppress(ValueError):
            start = datetime.strptime(text, pattern).replace(tzinfo=timezone.get_current_timezone())
            return Span(start, start + length)
    return None


def _whole(unit: str, at: datetime) -> Span:
    return Span(start := start_of(unit, at), start + LENGTHS[unit])


def _instant(at: datetime) -> Span:
    return Span(at, at.astimezone(UTC) + _INSTANT)
