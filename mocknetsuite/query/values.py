"""The types of value that a query works with, and how they pass to and from the database."""

import re
from datetime import datetime
from decimal import Decimal
from enum import Enum
from typing import Any

from mocknetsuite import db
from mocknetsuite.query import date_formats
from mocknetsuite.query.refusals import invalid
from mocknetsuite.records.fields import DIGITS

#: Python and PostgreSQL read this pattern alike.
NUMERAL = r" *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9][0-9]?)? *"
_NUMERAL = re.compile(NUMERAL)


class ValueType(Enum):
    INTEGER = "INTEGER"
    NUMBER = "FLOAT"
    TEXT = "STRING"
    #: A day and a time on the account's wall clock, like Oracle's DATE.
    DATE = "DATE"
    #: An instant, held in UTC.
    MOMENT = "DATETIME"
    #: A bare NULL, which takes the type of whatever it meets.
    NULL = "UNKNOWN"

    @property
    def numeric(self) -> bool:
        return self in (ValueType.INTEGER, ValueType.NUMBER)

    @property
    def temporal(self) -> bool:
        return self in (ValueType.DATE, ValueType.MOMENT)


def is_numeral(value: object) -> bool:
    text = f"{value:f}" if isinstance(value, Decimal) and abs(value.adjusted()) < 100 else str(value)
    return len(text) < 200 and _NUMERAL.fullmatch(text) is not None


def number(value: str | float | Decimal) -> int | Decimal:
    """A number to 15 significant digits, all of which a float keeps, with no trailing zeros."""
    if isinstance(value, int) and abs(value) < 10**DIGITS:
        return value
    rounded = Decimal(f"{float(value):.{DIGITS}g}")
    return int(rounded) if rounded == rounded.to_integral_value() else rounded


def number_text(value: str | float | Decimal) -> str:
    # Assumed: as in Oracle, a number turns into text without a zero before its decimal point.
    return without_leading_zero(f"{Decimal(number(value)):f}")


def without_leading_zero(numeral: str) -> str:
    return re.sub(r"^(-?)0\.", r"\1.", numeral)


def to_database(value: Any, value_type: ValueType, date_format: str) -> Any:
    # Assumed: as in Oracle, empty text is NULL.
    if value is None or value == "":
        return None
    if value_type.numeric:
        if type(value) is int and abs(value) < 10**DIGITS:
            return value
        if not is_numeral(value):
            raise invalid(f"{value!r} is not a number")
        # SQLite takes no integer past 64 bits.
        return found if abs(found := number(value)) < 10**DIGITS else Decimal(found)
    if value_type is ValueType.DATE:
        return str(date_formats.parse(value, date_format) if isinstance(value, str) else value)
    if value_type is ValueType.MOMENT:
        return db.timestamp(value)
    if db.UNSTORABLE.search(value):
        raise invalid("text holds a character that cannot be stored")
    return value


def from_database(stored: Any, value_type: ValueType) -> Any:
    """A moment comes back with its time zone, and a date without one."""
    if stored is None or value_type is ValueType.TEXT:
        return stored
    if value_type.numeric:
        return number(stored)
    return db.moment(stored) if value_type is ValueType.MOMENT else datetime.fromisoformat(str(stored))
