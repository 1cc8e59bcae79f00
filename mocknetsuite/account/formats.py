"""Dates as the account shows them."""

import re
from datetime import date, datetime, time, tzinfo

from django.utils import timezone

_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?\s*([ap]m)?", re.IGNORECASE)


def format_date(day: date) -> str:
    # Assumed: dates read M/D/YYYY and times h:mm am, in one time zone for the whole account.
    return f"{day.month}/{day.day}/{day.year}"


def format_datetime(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{format_date(local)} {format_time(local)}"


def format_time(local: datetime | time, *, seconds: bool = False) -> str:
    rest = f"{local:%M:%S}" if seconds else f"{local:%M}"
    return f"{local.hour % 12 or 12}:{rest} {'am' if local.hour < 12 else 'pm'}"


def parse_datetime(text: str, zone: tzinfo | None = None) -> datetime:
    """A date, with or without a time. Raises ValueError for anything else."""
    day, _, rest = text.strip().partition(" ")
    zone = zone or timezone.get_current_timezone()
    midnight = datetime.strptime(day, "%m/%d/%Y").replace(tzinfo=zone)
    return datetime.combine(midnight, parse_time(rest), zone) if rest else midnight


def parse_time(text: str) -> time:
    # Not strptime, whose am and pm follow the host's locale.
    if not (match := _TIME.fullmatch(text.strip())):
        raise ValueError
    hour, half = int(match[1]), match[4]
    if half:
        if hour > 12:
            raise ValueError
        hour = hour % 12 + (12 if half.lower() == "pm" else 0)
    return time(hour, int(match[2]), int(match[3] or 0))
