"""N/format."""

from collections.abc import Callable
from typing import Any, Protocol

from mocknetsuite.errors import NotSimulated, missing_argument
from mocknetsuite.n.format import dates, numbers
from mocknetsuite.scripting.steps import api


class _Format(Protocol):
    """Either method raises ValueError for a value that is not of its type."""

    def write(self, value: Any) -> Any: ...

    def read(self, text: str) -> Any: ...


class _Checkbox:
    def write(self, value: Any) -> str:
        if not isinstance(value, bool):
            raise ValueError
        return "T" if value else "F"

    def read(self, text: str) -> bool:
        return bool(("F", "T").index(text))


# Assumed: values of these types are the same raw and formatted.
_TEXT = frozenset(
    [
        "address",
        "clobtext",
        "color",
        "document",
        "email",
        "emails",
        "function",
        "'function'",
        "furigana",
        "identifier",
        "identifieranycase",
        "multiselect",
        "package",
        "radio",
        "select",
        "summary",
        "text",
        "textarea",
        "url",
    ]
)
_FORMATS: dict[str, _Format] = {"checkbox": _Checkbox(), **numbers.FORMATS, **dates.FORMATS}


@api
def format(value: Any, type: str, timezone: str | None = None) -> Any:
    if value is None:
        raise missing_argument("format.format", "value")
    found = _format(type, timezone)
    return _or_unchanged(found.write, value) if found else value


@api
def parse(value: Any, type: str, timezone: str | None = None) -> Any:
    if value is None:
        raise missing_argument("format.parse", "value")
    found = _format(type, timezone)
    return _or_unchanged(found.read, value) if found and isinstance(value, str) else value


def _format(type: str, timezone: str | None) -> _Format | None:
    if (type := type.lower()) in ("datetime", "datetimetz"):
        return dates.DateTime(dates.zone(timezone) if timezone else None)
    if type not in _FORMATS and type not in _TEXT:
        raise NotSimulated(f"the type {type!r} in N/format")
    return _FORMATS.get(type)


def _or_unchanged(convert: Callable[[Any], Any], value: Any) -> Any:
    # Documented: format and parse return a value that is not valid as it was given, with no error.
    try:
        return convert(value)
    except (ValueError, ArithmeticError):
        return value
