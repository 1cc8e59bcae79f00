"""A deployment's recurrence."""

from datetime import UTC, date, datetime, time
from typing import Any

from django.utils import timezone

from mocknetsuite.errors import InputError
from mocknetsuite.records.fields import FIRST_DAY, LAST_DAY
from mocknetsuite.scripting.recurrence import EVERY_WEEKDAY, ONCE, REPEATS, WEEKDAYS, WEEKS
from mocknetsuite.suitescript.loading.sdf.nodes import Node

_REPEATS: dict[str, int | None] = {
    f"PT{minutes}M" if minutes < 60 else f"PT{minutes // 60}H": minutes for minutes in REPEATS
}
_DAYS = {name.upper(): code for code, name in WEEKDAYS.items()}
_WEEKS = {name.upper(): number for name, number in WEEKS.items()}
_MONTH_NAMES = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER"
_MONTHS = {name: number for number, name in enumerate(_MONTH_NAMES.split(), 1)}


def settings(deployment: Node, scheduled: bool) -> dict[str, Any]:
    node = next(iter(deployment.all("recurrence/*")), None)
    if node is None and scheduled:
        raise InputError("It is Scheduled, and has no <recurrence>.")
    if node is None:
        return {}
    start = _date(node, "startdate")
    return {
        "days": _rule(node, start),
        "start_date": start,
        "end_date": _date(node, "enddate") if node.text("enddate") else None,
        "start_time": _local_time(node, start),
        "repeat_minutes": node.choice("repeat", _REPEATS, None),
    }


def _rule(node: Node, start: date) -> str:
    match node.tag:
        case "single":
            return ONCE
        case "everyweekday":
            return EVERY_WEEKDAY
        case "daily":
            return _every("DAILY", node.number("everyxdays", 1))
        case "weekly":
            days = ",".join(code for name, code in _DAYS.items() if node.flag(name.lower()))
            return _every("WEEKLY", node.number("everyxweeks", 1)) + (
                f";BYDAY={days};WKST=SU" if days else ""
            )
        case "monthly":
            return _every("MONTHLY", node.number("everyxmonths", 1))
        case "monthlydayofweek":
            return _every("MONTHLY", node.number("everyxmonths", 1)) + _day_of_month(node, start)
        case "yearly":
            return "FREQ=YEARLY"
        case "yearlydayofweek":
            month = node.choice("month", _MONTHS, start.month)
            return f"FREQ=YEARLY;BYMONTH={month}{_day_of_month(node, start)}"
    raise InputError(f"<{node.tag}> is not a kind of recurrence.")


def _every(frequency: str, interval: int) -> str:
    return f"FREQ={frequency}" + (f";INTERVAL={interval}" if interval > 1 else "")


def _day_of_month(node: Node, start: date) -> str:
    day = node.choice("dayofweek", _DAYS, list(WEEKDAYS)[start.weekday()])
    return f";BYDAY={day};BYSETPOS={node.choice('orderofweek', _WEEKS, '1')}"


def _date(node: Node, name: str) -> date:
    try:
        if FIRST_DAY <= (day := date.fromisoformat(node.text(name))) <= LAST_DAY:
            return day
    except ValueError:
        pass
    raise InputError(f"<{name}> is {node.text(name)!r}, and not a date such as 2027-01-31.")


def _local_time(node: Node, start: date) -> time:
    # Documented: a schedule's start time in SDF is in UTC.
    # Assumed: it becomes the account's time of day on the start date, and the days stay as written.
    try:
        written = time.fromisoformat(node.text("starttime"))
    except ValueError:
        raise InputError(
            f"<starttime> is {node.text('starttime')!r}, and not a time such as 05:00:00Z."
        ) from None
    return timezone.localtime(datetime.combine(start, written, written.tzinfo or UTC)).time()
