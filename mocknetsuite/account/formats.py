"""Dates as the account shows them."""

from datetime import date, datetime

from django.utils import timezone


def format_date(day: date) -> str:
    # Assumed: dates read M/D/YYYY and times h:mm am, in one time zone for the whole account.
    return f"{day.month}/{day.day}/{day.year}"


def format_datetime(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{format_date(local)} {local.hour % 12 or 12}:{local:%M} {'am' if local.hour < 12 else 'pm'}"
