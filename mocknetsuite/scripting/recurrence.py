"""When a scheduled deployment is due."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, pairwise

from dateutil.rrule import rrulestr
from django.utils import timezone
from django.utils.dates import MONTHS

EVERY_WEEKDAY, ONCE = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "FREQ=DAILY;COUNT=1"
DAYS = {
    "FREQ=DAILY": "Every day",
    EVERY_WEEKDAY: "Every weekday",
    "FREQ=WEEKLY": "Every week",
    "FREQ=MONTHLY": "Every month",
    ONCE: "Once",
}
# Documented: a schedule repeats at most every 15 minutes, from its start time until midnight.
REPEATS = {15: "Every 15 minutes", 30: "Every 30 minutes", 60: "Every hour"} | {
    hours * 60: f"Every {hours} hours" for hours in (2, 4, 6, 8, 12)
}

WEEKDAYS = {
    name[:2].upper(): name
    for name in ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
}
#: Which of a month's Mondays, say.
WEEKS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "last": "-1"}
_UNITS = {"DAILY": "day", "WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"}


def in_words(days: str) -> str:
    if days in DAYS:
        return DAYS[days]
    rule = dict(part.split("=") for part in days.split(";"))
    unit, interval = _UNITS[rule["FREQ"]], rule.get("INTERVAL")
    words = f"Every {interval} {unit}s" if interval else f"Every {unit}"
    if "BYDAY" in rule:
        week = "".join(f"the {name} " for name, number in WEEKS.items() if number == rule.get("BYSETPOS"))
        words += f" on {week}{', '.join(WEEKDAYS[day] for day in rule['BYDAY'].split(','))}"
    return f"{words} of {MONTHS[int(rule['BYMONTH'])]}" if "BYMONTH" in rule else words


@dataclass(frozen=True)
class Recurrence:
    days: str
    start_date: date
    start_time: time
    repeat_minutes: int | None
    end_date: date | None = None

    def after(self, moment: datetime) -> datetime | None:
        """The first occurrence later than `moment`."""
        rule = rrulestr(self.days, dtstart=datetime.combine(self.start_date, self.start_time))
        midnight = datetime.combine(timezone.localdate(moment), time.min)
        for start in rule.xafter(midnight, inc=True):
            if self.end_date and start.date() > self.end_date:
                break
            local = start
            while local.date() == start.date():
                if (due := timezone.make_aware(local).astimezone(UTC)) > moment:
                    return due
                local += timedelta(minutes=self.repeat_minutes or 24 * 60)
        return None

    @property
    def period(self) -> timedelta:
        """The usual time between two occurrences."""
        if self.repeat_minutes:
            return timedelta(minutes=self.repeat_minutes)
        days = islice(rrulestr(self.days, dtstart=datetime.combine(self.start_date, time.min)), 8)
        return max((later - earlier for earlier, later in pairwise(days)), default=timedelta(0))
