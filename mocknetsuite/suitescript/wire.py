"""Values on their way between Python and JavaScript, as JSON. js/wire.js is the other end."""

import json
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from itertools import count
from typing import Any, NoReturn

from django.utils import timezone

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.suitescript.descriptions import Shape, shape_of

#: The key under which an object says what it stands for, where JSON has no such value. No data has it.
TAG = f"~{secrets.token_hex(6)}"
EPOCH, MILLISECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)
_STRING_OR_NON_NUMBER = re.compile(r'("(?:[^"\\]++|\\.)*+")|NaN|-?Infinity')


@dataclass(frozen=True)
class Function:
    """A JavaScript function, by its place among the functions that a call was given."""

    index: int

    def __call__(self, *args: Any) -> NoReturn:
        raise TypeError("Only a function marked calls_back can call JavaScript.")


class Wire:
    """Holds each Python object for as long as JavaScript holds its stand-in."""

    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self._shape_numbers: dict[type, int] = {}
        self._held: dict[int, Any] = {}
        self._handles = count(1)
        self._encoder = json.JSONEncoder(default=self._tagged)
        self._decoder = json.JSONDecoder(object_hook=self._untagged)

    def encode(self, value: Any) -> str:
        text = self._encoder.encode(value)
        if "NaN" in text or "Infinity" in text:
            # Python writes those bare, which is not JSON.
            return _STRING_OR_NON_NUMBER.sub(
                lambda found: found[1] or json.dumps({TAG: "number", "value": found[0]}), text
            )
        return text

    def decode(self, text: str) -> Any:
        return self._decoder.raw_decode(text)[0]

    def release(self, handles: list[int]) -> None:
        for handle in handles:
            del self._held[handle]

    def _tagged(self, value: Any) -> Any:
        if type(value) in self._shape_numbers:
            return self._stand_in(value)
        if isinstance(value, Decimal):
            return float(value)
        if isinstance(value, date):
            # Assumed: a date field gives midnight in the account's time zone.
            moment = (
                value if isinstance(value, datetime) else timezone.make_aware(datetime.combine(value, time()))
            )
            return {TAG: "date", "value": milliseconds(moment)}
        if isinstance(value, SuiteScriptError):
            return {TAG: "error", "handle": self._hold(value), "members": value.members()}
        if isinstance(value, Enum):
            return value.value
        if isinstance(value, Mapping):
            return dict(value)
        return self._stand_in(value)

    def _stand_in(self, value: object) -> dict[str, Any]:
        shape = shape_of(value)
        carried = {name: getattr(value, own) for name, own in shape.carried}
        if shape.is_plain and shape.methods:
            return {TAG: "data", "name": shape.name, "unbuilt": list(shape.methods), "carried": carried}
        if shape.is_plain:
            return carried
        if (number := self._shape_numbers.setdefault(type(value), len(self.shapes))) == len(self.shapes):
            self.shapes.append(shape)
        return {TAG: "object", "handle": self._hold(value), "shape": number, "carried": carried}

    def _hold(self, value: object) -> int:
        self._held[handle := next(self._handles)] = value
        return handle

    def _untagged(self, found: dict[str, Any]) -> Any:
        match found.get(TAG):
            case "date":
                return _moment(found["value"])
            case "number":
                return float(found["value"])
            case "function":
                return Function(found["index"])
            case "object":
                value = self._held[found["handle"]]
                for name, changed in found.get("changed", {}).items():
                    setattr(value, shape_of(value).attributes[name][0], changed)
                return value
        return found


def milliseconds(moment: datetime) -> int:
    return (moment - EPOCH) // MILLISECOND


def _moment(since_epoch: int | None) -> datetime | str:
    with suppress(OverflowError):
        if since_epoch is not None:
            return EPOCH + since_epoch * MILLISECOND
    # As JavaScript spells it. No date field takes it, and the error shows it.
    return "Invalid Date"
