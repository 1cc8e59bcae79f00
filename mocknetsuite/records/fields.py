"""Fields: what values they take, and how those are stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import models
from django.utils import timezone

from mocknetsuite import db
from mocknetsuite.errors import SuiteScriptError

CENT = Decimal("0.01")
# Assumed: a number holds 15 digits, which is also the most that SQLite keeps exactly.
DIGITS = 15
# Assumed: dates run from the year 1900 to 2999.
FIRST_DAY, LAST_DAY = date(1900, 1, 1), date(2999, 12, 31)


class FieldType(models.TextChoices):
    TEXT = "TEXT", "Free-Form Text"
    TEXTAREA = "TEXTAREA", "Text Area"
    CLOBTEXT = "CLOBTEXT", "Long Text"
    EMAIL = "EMAIL", "Email Address"
    CHECKBOX = "CHECKBOX", "Check Box"
    INTEGER = "INTEGER", "Integer Number"
    FLOAT = "FLOAT", "Decimal Number"
    CURRENCY = "CURRENCY", "Currency"
    DATE = "DATE", "Date"
    DATETIMETZ = "DATETIMETZ", "Date/Time"
    SELECT = "SELECT", "List/Record"
    # A select whose ids are words or letters, such as a status. Only standard fields have it.
    KEYWORD = "KEYWORD", "Keyword"


# Assumed: text holds 300 characters, a text area 4,000 and long text a million.
MAX_LENGTHS = {
    FieldType.TEXT: 300,
    FieldType.EMAIL: 254,
    FieldType.TEXTAREA: 4_000,
    FieldType.CLOBTEXT: 1_000_000,
}


@dataclass(frozen=True, eq=False)
class Field:
    id: str
    label: str
    type: FieldType = FieldType.TEXT
    mandatory: bool = False
    default: Any = None
    #: What a select points at: a record type, or a whole group such as "transaction".
    source: str = ""
    #: The labels of a select that has a fixed list in place of a source.
    options: Mapping[Any, str] | None = None
    #: The model's column for it. Without one it lives in the JSON column.
    column: str = ""
    #: Worked out by the save; nobody sets it.
    computed: bool = False

    @property
    def custom(self) -> bool:
        return self.id.startswith("cust")

    def clean(self, value: Any) -> Any:
        """The value in this field's own Python type, or None for an empty one."""
        if value is None or value == "":
            return None
        try:
            cleaned = _CLEANERS[self.type](value)
            if self.options is not None and cleaned not in self.options:
                raise ValueError
        except (ValueError, ArithmeticError, ValidationError):
            # Documented: a value of the wrong type gets INVALID_FLD_VALUE; a checkbox takes only a boolean.
            raise SuiteScriptError(
                "INVALID_FLD_VALUE",
                f"You have entered an Invalid Field Value {value} for the following field: {self.id}",
            ) from None
        if (limit := MAX_LENGTHS.get(self.type)) and len(cleaned) > limit:
            raise SuiteScriptError(
                "EXCEEDED_MAX_FIELD_LENGTH",
                f"The field {self.id} contained more than the maximum number ( {limit} ) "
                "of characters allowed.",
            )
        return cleaned

    def decode(self, stored: Any) -> Any:
        """The inverse of `encode`, for a JSON value or whatever a cursor returns."""
        decoder = _DECODERS.get(self.type)
        return stored if stored is None or decoder is None else decoder(stored)


def encode(value: Any) -> Any:
    """A clean value as a column and the JSON column both take it. Decimals are text, to stay exact."""
    if isinstance(value, datetime):
        return db.timestamp(value)
    if isinstance(value, Decimal):
        return f"{value:f}"
    return str(value) if isinstance(value, date) else value


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
        raise ValueError
    if db.UNSTORABLE.search(text := str(value)):
        raise ValueError
    return text


def _email(value: Any) -> str:
    validate_email(text := _text(value))
    return text


def _checkbox(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError
    return value


def _number(value: Any) -> Decimal:
    number = Decimal(_text(value))
    if not number.is_finite() or abs(number) >= 10**DIGITS:
        raise ValueError
    return number


def _integer(value: Any) -> int:
    if (number := _number(value)) % 1:
        raise ValueError
    return int(number)


def _decimal(value: Any) -> Decimal:
    number = _number(value)
    places = DIGITS - max(number.adjusted() + 1, 0)
    return Decimal(f"{round(number, places).normalize():f}")


def _currency(value: Any) -> Decimal:
    # Adding zero turns -0.00 into 0.00.
    amount = _number(value).quantize(CENT, ROUND_HALF_UP) + 0
    if abs(amount) >= 10 ** (DIGITS - 2):
        raise ValueError
    return amount


def _date(value: Any) -> date:
    if isinstance(value, datetime):
        value = timezone.localdate(value)
    if not isinstance(value, date) or not FIRST_DAY <= value <= LAST_DAY:
        raise ValueError
    day: date = value
    return day


def _datetime(value: Any) -> datetime:
    if not isinstance(value, datetime) or timezone.is_naive(value):
        raise ValueError
    _date(value)
    return value


_CLEANERS: dict[FieldType, Callable[[Any], Any]] = {
    FieldType.TEXT: _text,
    FieldType.TEXTAREA: _text,
    FieldType.CLOBTEXT: _text,
    FieldType.KEYWORD: _text,
    FieldType.EMAIL: _email,
    FieldType.CHECKBOX: _checkbox,
    FieldType.INTEGER: _integer,
    FieldType.SELECT: _integer,
    FieldType.FLOAT: _decimal,
    FieldType.CURRENCY: _currency,
    FieldType.DATE: _date,
    FieldType.DATETIMETZ: _datetime,
}

_DECODERS: dict[FieldType, Callable[[Any], Any]] = {
    FieldType.CHECKBOX: bool,
    FieldType.INTEGER: int,
    FieldType.SELECT: int,
    FieldType.FLOAT: _decimal,
    FieldType.CURRENCY: lambda stored: Decimal(str(stored)).quantize(CENT),
    FieldType.DATE: lambda stored: date.fromisoformat(str(stored)),
    FieldType.DATETIMETZ: db.moment,
}
