"""N/format's dates, times and time zones."""

import functools
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone

from mocknetsuite import world
from mocknetsuite.account.formats import format_date, format_time, parse_datetime, parse_time
from mocknetsuite.errors import NotSimulated


class Day:
    def write(self, value: Any) -> str:
        return format_date(_local(value))

    def read(self, text: str) -> date:
        # Assumed: text with a time after its date parses as that day. A year has four digits.
        return DateTime().read(text).date()


@dataclass(frozen=True)
class DateTime:
    #: The zone that the script asked for, if it did.
    zone: tzinfo | None = None

    def write(self, value: Any) -> str:
        # Assumed: N/format writes a date and time with its seconds.
        local = _local(value, self.zone)
        return f"{format_date(local)} {format_time(local, seconds=True)}"

    def read(self, text: str) -> datetime:
        # Reported: text that is parsed in a given time zone must have seconds.
        if self.zone and text.count(":") < 2:
            raise ValueError
        return parse_datetime(text, self.zone)


class TimeOfDay:
    def write(self, value: Any) -> str:
        return format_time(_local(value))

    def read(self, text: str) -> datetime:
        # Assumed: a time of day parses as that time today.
        return datetime.combine(world.today(), parse_time(text), timezone.get_current_timezone())


class Month:
    # Assumed: a month, such as a card's expiry, reads MM/YYYY and parses as its first day.
    def write(self, value: Any) -> str:
        return f"{_local(value):%m/%Y}"

    def read(self, text: str) -> date:
        month, year = text.split("/")
        return Day().read(f"{month}/1/{year}")


FORMATS: dict[str, Day | TimeOfDay | Month] = {
    "date": Day(),
    **dict.fromkeys(("time", "timeofday"), TimeOfDay()),
    **dict.fromkeys(("mmyydate", "ccexpdate", "ccvalidfrom"), Month()),
}


def zone(name: str) -> tzinfo:
    if name.isdecimal():
        raise NotSimulated("time zones by number in N/format")
    # Documented: an invalid time zone is taken as GMT.
    return ZoneInfo(name) if name in _zones() else UTC


@functools.cache
def _zones() -> set[str]:
    return available_timezones()


def _local(value: Any, zone: tzinfo | None = None) -> datetime:
    if not isinstance(value, date):
        raise ValueError
    if not isinstance(value, datetime):
        value = datetime.combine(value, time.min, timezone.get_current_timezone())
    return timezone.localtime(value, zone)
