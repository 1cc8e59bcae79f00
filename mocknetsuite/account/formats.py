"""Dates as the account shows them."""

from datetime import date, datetime

from django.utils import timezone


def format_date(day: date) -> str:
    # Assumed: dates read M/D/YYYY and times h:mm am, in one time zone for the whole account.
    return f"{day.month}/{day.day}/{day.year}"


def format_datetime(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{format_date(local)} {format_time(local)}"


def format_time(local: datetime, *, seconds: bool = False) -> str:
    rest = f"{local:%M:%S}" if seconds else f"{local:%M}"
    return f"{local.hour % 12 or 12}:{rest} {'am' if local.hour < 12 else 'pm'}"
