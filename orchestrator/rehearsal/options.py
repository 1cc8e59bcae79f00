"""A scenario's numbers, each of which `--set` can change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mocknetsuite.account.models import DEFAULT_PROCESSORS, MOST_PROCESSORS
from mocknetsuite.errors import InputError

Options = Mapping[str, Any]

MOST_RECORDS = 1_000_000


@dataclass(frozen=True)
class Option:
    #: Its type says whether fractions are allowed.
    default: int | float
    help: str
    low: int | float = 1
    high: int | float = MOST_RECORDS
    choices: Sequence[int] = ()

    def parse(self, name: str, given: object) -> int | float:
        try:
            value = type(self.default)(str(given))
        except ValueError:
            value = None
        if self.choices and value not in self.choices:
            raise InputError(f"{name} must be one of {', '.join(map(str, self.choices))}, not {given!r}.")
        if value is None or not self.low <= value <= self.high:
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            raise InputError(f"{name} must be {kind} from {self.low:,} to {self.high:,}, not {given!r}.")
        return value


PROCESSORS = Option(DEFAULT_PROCESSORS, "processors in the account's pool", high=MOST_PROCESSORS)


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{text!r} is not NAME=VALUE.")
    return name.strip().replace("-", "_"), value


def defaults(declared: Mapping[str, Option], **values: int | float) -> dict[str, Option]:
    """Some of a flow's options, with the defaults that a scenario gives them."""
    return {name: replace(declared[name], default=value) for name, value in values.items()}


def resolve(declared: Mapping[str, Option], given: Mapping[str, object]) -> dict[str, Any]:
    for name in given:
        if name not in declared:
            raise InputError.unknown("option", name, sorted(declared))
    return {
        name: option.parse(name, given[name]) if name in given else option.default
        for name, option in declared.items()
    }
