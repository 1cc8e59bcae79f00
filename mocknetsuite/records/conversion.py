"""A value of one type as a field of another type holds it. Text is read as a person would write it."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from django.utils import timezone

from mocknetsuite import world
from mocknetsuite.account.formats import format_date, format_time, parse_datetime, parse_time
from mocknetsuite.records.fields import ID_TYPES, MAX_LENGTHS, Field, FieldType, encode

_BETWEEN_IDS = r"\s*[,|\x05]\s*"
_PLAIN_NUMERAL = re.compile(r"-?(0|[1-9][0-9]*)?(\.[0-9]+)?")
#: For each type that rounds, one that does not.
_FINER = {
    FieldType.CURRENCY: FieldType.FLOAT,
    FieldType.DATE: FieldType.DATETIMETZ,
    FieldType.TIMEOFDAY: FieldType.DATETIMETZ,
}


def converted(field: Field, value: Any) -> Any:
    """`Field.clean`, for a value that may also be text, or have come from a field of another type."""
    if isinstance(value, tuple) and len(value) == 1:
        value = value[0]
    if field.type in MAX_LENGTHS:
        value = written(value)
    elif isinstance(value, str):
        value = _read(field.type, value)
    if field.type == FieldType.DATETIMETZ and type(value) is date:
        value = timezone.make_aware(datetime.combine(value, time.min))
    return field.clean(value)


def loses_detail(field: Field, value: Any) -> bool:
    """Whether a value that converts would lose a time of day, a day, digits, or how it was written."""
    if field.type in MAX_LENGTHS or (new := converted(field, value)) is None:
        return False
    if isinstance(value, str) and isinstance(new, int | Decimal | tuple) and not isinstance(new, bool):
        # A code, such as 007, +1555 or 1e3, is not the number that it can be read as.
        numerals = re.split(_BETWEEN_IDS, value) if isinstance(new, tuple) else [value.removesuffix("%")]
        if not all(map(_PLAIN_NUMERAL.fullmatch, filter(None, numerals))):
            return True
        if isinstance(new, Decimal):
            return new != Decimal(numerals[0])
    if isinstance(new, time):
        return isinstance(value, datetime)
    finer = replace(field, type=_FINER.get(field.type, field.type))
    return bool(converted(finer, value) != converted(finer, new))


def written(value: Any) -> Any:
    """A value as text from which `converted` gets all of it back."""
    if isinstance(value, bool):
        return "T" if value else "F"
    if isinstance(value, datetime):
        return timezone.localtime(value).isoformat()
    if isinstance(value, time):
        return format_time(value)
    return format_date(value) if isinstance(value, date) else encode(value)


def for_scripts(field: Field, value: Any) -> Any:
    # Assumed: a select reads as its id in a string, a multiple select as an array of those, a time of day
    # as that time today, and a password as it was set.
    if field.type == FieldType.CHECKBOX:
        return bool(value)
    if field.type == FieldType.MULTISELECT:
        return [str(each) for each in value or ()]
    if isinstance(value, time):
        return timezone.make_aware(datetime.combine(world.today(), value))
    return str(value) if field.type in ID_TYPES and value is not None else value


def _read(field_type: FieldType, text: str) -> Any:
    """Text that cannot be read stays text, for the field to refuse."""
    with suppress(ValueError):
        match field_type:
            case FieldType.CHECKBOX:
                return {"T": True, "TRUE": True, "F": False, "FALSE": False}.get(text.upper(), text)
            case FieldType.MULTISELECT:
                return re.split(_BETWEEN_IDS, text)
            case FieldType.CURRENCY:
                return re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
            case FieldType.TIMEOFDAY:
                return parse_time(text)
            case FieldType.DATE | FieldType.DATETIMETZ:
                moment = parse_datetime(text) if "/" in text else datetime.fromisoformat(text)
                return moment if moment.tzinfo else timezone.make_aware(moment)
    return text
