"""Oracle's date formats, such as YYYY-MM-DD HH24:MI."""

import calendar
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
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
    "WW": (2, lambda at: (at.timetuple().tm_yday + 6) // 7),
    "W": (1, lambda at: (at.day + 6) // 7),
    "IYYY": (4, lambda at: at.isocalendar().year),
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
    "FF3": (3, lambda at: f"{at:%f}"[:3]),
    "FF6": (6, lambda at: f"{at:%f}"),
    "AM": (2, lambda at: "AM" if at.hour < 12 else "PM"),
    "PM": (2, lambda at: "AM" if at.hour < 12 else "PM"),
}
_PART = re.compile(rf'(FM|{"|".join(_ELEMENTS)})|"([^"\\]*)"|([^a-z0-9"\\])', re.IGNORECASE | re.ASCII)
_SYNONYMS = {"RRRR": "YYYY", "RR": "YY", "FF": "FF6", "X": "."}
# Assumed: the short date and the short time are Oracle's American ones.
_SYNONYMS |= {"DS": "FMMM/DD/YYYYFM", "TS": "FMHHFM:MI:SS AM"}
_SYNONYM = re.compile(r'"[^"]*"|RRRR|RR|FF(?![0-9])|X(?=FF)|\b[DT]S\b', re.IGNORECASE)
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
    "FF3": "%f",
    "FF6": "%f",
    "AM": "%p",
    "PM": "%p",
}
PUNCTUATION = "[-/,.;: ]+"
_PUNCTUATION = re.compile(PUNCTUATION)
_NANOSECONDS = re.compile(r"(?<=\.[0-9]{6})[0-9]{1,3}\b")
#: What each directive reads. A ? makes a leading zero optional.
_SHAPES = {
    "%Y": "(?!0000)[0-9]{4}",
    "%B": "|".join(calendar.month_name[1:]),
    "%b": "|".join(calendar.month_abbr[1:]),
    **dict.fromkeys(["%m", "%I"], "0?[1-9]|1[0-2]"),
    "%d": "0?[1-9]|[12][0-9]|3[01]",
    "%H": "0?[0-9]|1[0-9]|2[0-3]",
    **dict.fromkeys(["%M", "%S"], "0?[0-9]|[1-5][0-9]"),
    "%f": "[0-9]{1,6}",
    "%p": "[AP]M",
}
_OF_THE_DAY = ("%Y", "%m", "%b", "%B", "%d")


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
    directives = _directives(date_format)
    spaced = _PUNCTUATION.sub(" ", _NANOSECONDS.sub("", text)).strip()
    while True:
        for pattern in _readings(_PUNCTUATION.sub(" ", "".join(directives)).strip(), spaced):
            with suppress(ValueError, re.error):
                return datetime.strptime(spaced, pattern)  # noqa: DTZ007
        if directives.pop() in _OF_THE_DAY:
            raise invalid(f"{text!r} is not a date in the format {date_format.removeprefix('FM')}")


def _readings(pattern: str, text: str) -> list[str]:
    # Assumed: as in Oracle, a month's name fits any element for a month, and digits need no punctuation.
    if text.isdecimal() and len(text) >= len("YYYYMMDD"):
        return [pattern.replace(" ", "")]
    return [pattern, *(re.sub("%[mbB]", name, pattern) for name in ("%b", "%B"))]


def for_columns(date_format: str) -> tuple[str, str]:
    """The shape that text must have, and the format for it, once its punctuation has become single spaces.

    PostgreSQL would read far more than `parse` does, so both are held to the shape.
    """
    unpadded = re.sub("(?i)FM", "", _plain(date_format))
    spaced = _PUNCTUATION.sub(" ", re.sub("(?i)FF3", "FF6", unpadded)).strip()
    directives, shape = _directives(spaced), ""
    for index, directive in reversed(list(enumerate(directives))):
        part = _SHAPES.get(directive) or re.escape(directive)
        adjoins = sum(each in _SHAPES for each in directives[max(index - 1, 0) : index + 2]) > 1
        shape = f"({part.replace('0?', '0') if adjoins else part}){shape}"
        if not {*directives[index:]} & {*_OF_THE_DAY}:
            shape = f"({shape})?"
    return f"(?i)^{shape}\\Z", spaced


def _directives(date_format: str) -> list[str]:
    found = [_directive(element, literal) for element, literal in _parts(date_format)]
    if "%Y" not in found or not {"%m", "%b", "%B"} & {*found}:
        raise NotSimulated(f"reading a date by the format {date_format!r}, which lacks a year or a month")
    if {"%H", "%p"} <= {*found}:
        raise invalid("a date format has both HH24 and AM or PM")
    return found


def _parts(date_format: str) -> Iterator[tuple[str, str]]:
    """Pairs of an element and literal text, one of which is empty."""
    position, date_format = 0, _plain(date_format)
    while position < len(date_format):
        if not (part := _PART.match(date_format, position)):
            raise NotSimulated(f"the date format {date_format!r}")
        yield part[1] or "", part[2] or part[3] or ""
        position = part.end()


def _plain(date_format: str) -> str:
    """Without the elements that only spell others."""
    return _SYNONYM.sub(lambda found: _SYNONYMS.get(found[0].upper(), found[0]), date_format)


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
