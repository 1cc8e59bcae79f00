"""Days, weeks, months, quarters and years."""

from datetime import datetime, time, timedelta

from dateutil.relativedelta import relativedelta

LENGTHS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "quarter": relativedelta(months=3),
    "year": relativedelta(years=1),
}


def start_of(unit: str, at: datetime) -> datetime:
    if unit in ("hour", "minute"):
        return at.replace(minute=at.minute if unit == "minute" else 0, second=0, microsecond=0)
    midnight = datetime.combine(at, time.min, at.tzinfo)
    if unit == "day":
        return midnight
    if unit == "week":
        # Assumed: the account's weeks begin on Sunday.
        return midnight - timedelta(days=at.isoweekday() % 7)
    months = {"month": 1, "quarter": 3, "year": 12}[unit]
    return midnight.replace(month=at.month - (at.month - 1) % months, day=1)
