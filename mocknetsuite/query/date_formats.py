"""Oracle's date formats, such as YYYY-MM-DD HH24:MI."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime

from django.utils.dates import MONTHS, WEEKDAYS

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query.refusals import invalid

#: The account's own format. FM drops the padding.
DEFAULT = "FMMM/DD/YYYY"

# Each element's padded width, and its value. Of two that begin alike, the longer comes first.
_ELEMENTS: dict[str, tuple[int, Callable[[datetime], int | str]]] = {
    "YYYY": (4, lambda at: at.year),
    "YY": (2, lambda at: at.year % 100),
    "Q": (1, lambda at: (at.month + 2) // 3),
    "MONTH": (9, lambda at: str(MONTHS[at.month])),
    "MON": (3, lambda at: str(MONTHS[at.month])[:3]),
    "MM": (2, lambda at: at.month),
    "IW": (2, lambda at: at.isocalendar().week),
    "DAY": (9, lambda at: str(WEEKDAYS[at.weekday()])),
    "DY": (3, lambda at: str(WEEKDAYS[at.weekday()])[:3]),
    "DDD": (3, lambda at: at.timetuple().tm_yday),
    "DD": (2, lambda at: at.day),
    "D": (1, lambda at: at.isoweekday() % 7 + 1),
    "HH24": (2, lambda at: at.hour),
    "HH12": (2, lambda at: at.hour % 12 or 12),
    "HH": (2, lambda at: at.hour % 12 or 12),
    "MI": (2, lambda at: at.minute),
    "SS": (2, lambda at: at.second),
    "AM": (2, lambda at: "AM" if at.hour < 12 else "PM"),
    "PM": (2, lambda at: "AM" if at.hour < 12 else "PM"),
}
_PART = re.compile(rf'(FM|{"|".join(_ELEMENTS)})|"([^"\\]*)"|([^\w"\\])', re.IGNORECASE | re.ASCII)
_DIRECTIVES = {
    "YYYY": "%Y",
    "MONTH": "%B",
    "MON": "%b",
    "MM": "%m",
    "DD": "%d",
    "FM": "",
    "HH24": "%H",
    "HH12": "%I",
    "HH": "%I",
    "MI": "%M",
    "SS": "%S",
    "AM": "%p",
    "PM": "%p",
}
_PUNCTUATION = re.compile(r"[-/,.;: ]+")


def portable(date_format: str) -> str:
    """The format as PostgreSQL and `render` take it: FM covers one element, where Oracle's is a switch."""
    parts, trimmed = [], False
    for element, text in _parts(date_format):
        if element.upper() == "FM":
            trimmed = not trimmed
        elif element:
            # The empty quotes keep two elements from reading as a third.
            parts.append(f'{"FM" * trimmed}{_cased(element)}""')
        else:
            parts.append(f'"{text}"')
    return "".join(parts)


def render(at: datetime, portable_format: str) -> str:
    parts, trimmed = [], False
    for element, text in _parts(portable_format):
        parts.append(_shown(at, element, trimmed) if element not in ("", "FM") else text)
        trimmed = element == "FM"
    return "".join(parts)


def parse(text: str, date_format: str) -> datetime:
    """As in Oracle, any punctuation stands for any other, and the time may be left off the end."""
    directives = [_directive(element, literal) for element, literal in _parts(date_format)]
    if "%Y" not in directives or not {"%m", "%b", "%B"} & {*directives}:
        raise NotSimulated(f"reading a date by the format {date_format!r}, which lacks a year or a month")
    while True:
        pattern = _PUNCTUATION.sub(" ", "".join(directives)).strip()
        try:
            return datetime.strptime(_PUNCTUATION.sub(" ", text).strip(), pattern)  # noqa: DTZ007
        except (ValueError, re.error):
            if directives.pop() in ("%Y", "%m", "%b", "%B", "%d"):
                raise invalid(
                    f"{text!r} is not a date in the format {date_format.removeprefix('FM')}"
                ) from None


def _parts(date_format: str) -> Iterator[tuple[str, str]]:
    """Pairs of an element and literal text, one of which is empty."""
    position = 0
    while position < len(date_format):
        if not (part := _PART.match(date_format, position)):
            raise NotSimulated(f"the date format {date_format!r}")
        yield part[1] or "", part[2] or part[3] or ""
        position = part.end()


def _directive(element: str, literal: str) -> str:
    if element and element.upper() not in _DIRECTIVES:
        raise NotSimulated(f"reading a date by the format element {element}")
    return _DIRECTIVES[element.upper()] if element else literal.replace("%", "%%")


def _cased(element: str) -> str:
    """A name follows the case of its element's first two letters."""
    if element[0].islower():
        return element.lower()
    is_name = element.upper() in ("MONTH", "MON", "DAY", "DY")
    return element.capitalize() if is_name and element[1].islower() else element.upper()


def _shown(at: datetime, element: str, trimmed: bool) -> str:
    width, read = _ELEMENTS[element.upper()]
    value, width = read(at), 0 if trimmed else width
    if isinstance(value, int):
        return str(value).zfill(width)
    return (value.upper() if element.isupper() else value.lower() if element.islower() else value).ljust(
        width
    )
