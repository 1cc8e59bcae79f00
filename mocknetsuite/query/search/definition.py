"""What a search is made of: filters, expressions of them, and columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain
from typing import Any, Generic, Literal, TypeVar

from mocknetsuite.errors import NotSimulated, SuiteScriptError, missing_argument
from mocknetsuite.query.refusals import too_complex

T = TypeVar("T")

MAX_NESTING = 20


class Sort(StrEnum):
    ASC = "ASC"
    DESC = "DESC"
    NONE = "NONE"


class Summary(StrEnum):
    GROUP = "GROUP"
    COUNT = "COUNT"
    SUM = "SUM"
    MIN = "MIN"
    MAX = "MAX"
    AVG = "AVG"


@dataclass(frozen=True)
class Column:
    name: str
    summary: Summary | None = None
    sort: Sort = Sort.NONE
    label: str | None = None

    @property
    def key(self) -> str:
        # Reported: in a serialised result, a summary column's key reads GROUP(tranid) or COUNT(item).
        return f"{self.summary}({self.name})" if self.summary else self.name


@dataclass(frozen=True)
class Filter:
    name: str
    operator: str
    values: tuple[Any, ...]
    #: Its place in a list of filters that stands for an expression: `isor` joins it to the next by OR.
    isor: bool = False
    isnot: bool = False
    leftparens: int = 0
    rightparens: int = 0


@dataclass(frozen=True)
class Junction(Generic[T]):
    word: Literal["and", "or", "not"]
    operands: "tuple[T | Junction[T], ...]"


Expression = Filter | Junction[Filter]


def column(given: str | Column | Mapping[str, Any]) -> Column:
    if isinstance(given, Column):
        return given
    options = given if isinstance(given, Mapping) else {"name": given}
    name = _name(options, "search.createColumn")
    summary, sort = str(options.get("summary") or "").upper(), str(options.get("sort") or "NONE").upper()
    # Assumed: an unknown summary gets SSS_INVALID_SRCH_COLUMN_SUM.
    if summary and summary not in Summary.__members__:
        raise SuiteScriptError(
            "SSS_INVALID_SRCH_COLUMN_SUM", f"An nlobjSearchColumn contains an invalid summary type: {name}."
        )
    if sort not in Sort.__members__:
        raise invalid_column(name)
    return Column(name, Summary(summary) if summary else None, Sort(sort), options.get("label"))


def filter_of(options: Mapping[str, Any]) -> Filter:
    name, values = _name(options, "search.createFilter"), options.get("values")
    if options.get("summary") or "(" in name:
        raise NotSimulated(f"the summary filter on {name!r}")
    if not options.get("operator"):
        raise missing_argument("search.createFilter", "operator")
    listed = values if isinstance(values, list | tuple) else [values]
    place = {key: options[key] for key in ("isor", "isnot", "leftparens", "rightparens") if options.get(key)}
    given = tuple(value for value in listed if value not in (None, ""))
    return Filter(name, str(options["operator"]).lower(), given, **place)


def expression(given: Any, depth: int = 0) -> Expression:
    """Filters in any of the forms that `search.create` takes."""
    if depth > MAX_NESTING:
        raise too_complex()
    if isinstance(given, Filter):
        return given
    if isinstance(given, Mapping):
        return filter_of(given)
    if not isinstance(given, list | tuple):
        raise _malformed()
    if all(isinstance(item, Filter | Mapping) for item in given):
        filters = [item if isinstance(item, Filter) else filter_of(item) for item in given]
        if any(each.isor or each.isnot or each.leftparens for each in filters):
            return expression(spelled_out(filters), depth + 1)
        return Junction("and", tuple(filters))
    if isinstance(given[0], str) and not _word(given[0]):
        return _term(given)
    # Documented: in a filter expression NOT binds tightest, then AND, then OR.
    alternatives = [
        Junction("and", tuple(_operand(part, depth) for part in _split(alternative, "and")))
        for alternative in _split(given, "or")
    ]
    return Junction("or", tuple(alternatives))


def flattened(given: Expression, *, negated: bool = False) -> list[Filter]:
    """An expression as a list of filters."""
    # Reported: a search's `filters` is such a list even when it was given an expression, so that a script
    # can push another onto it.
    if isinstance(given, Filter):
        return [Filter(given.name, given.operator, given.values, isnot=negated)]
    parts = [flattened(each, negated=negated != (given.word == "not")) for each in given.operands]
    parts = [part for part in parts if part]
    if len(parts) > 1 and (given.word == "or") != negated:
        parts[:-1] = [[*part[:-1], replace(part[-1], isor=True)] for part in parts[:-1]]
        first, *between, last = chain(*parts)
        return [
            replace(first, leftparens=first.leftparens + 1),
            *between,
            replace(last, rightparens=last.rightparens + 1),
        ]
    return list(chain(*parts))


def spelled_out(filters: Sequence[Filter]) -> list[Any]:
    """The inverse of `flattened`, in the words of a filter expression."""
    groups: list[list[Any]] = [[]]
    for number, each in enumerate(filters, 1):
        if len(groups) + each.leftparens > MAX_NESTING:
            raise too_complex()
        groups += [[] for _ in range(each.leftparens)]
        groups[-1] += ["NOT"] * each.isnot + [[each.name, each.operator, *(each.values or [""])]]
        if each.rightparens >= len(groups):
            raise _malformed()
        for _ in range(each.rightparens):
            groups[-2].append(groups.pop())
        if number < len(filters):
            groups[-1].append("OR" if each.isor else "AND")
    if len(groups) > 1:
        raise _malformed()
    return groups[0]


def invalid_column(name: str) -> SuiteScriptError:
    return SuiteScriptError(
        "SSS_INVALID_SRCH_COL",
        f"An nlobjSearchColumn contains an invalid column, or is not in proper syntax: {name}.",
    )


def _name(options: Mapping[str, Any], call: str) -> str:
    if not (name := str(options.get("name") or "").lower()):
        raise missing_argument(call, "name")
    if name.startswith("formula") or options.get("formula") or options.get("function"):
        raise NotSimulated(f"formulas and functions in a search ({name})")
    if "." in name or options.get("join"):
        raise NotSimulated(f"the search join {options.get('join') or name.partition('.')[0]!r}")
    return name


def _term(term: Sequence[Any]) -> Filter:
    if len(term) < 2 or not isinstance(term[1], str):
        raise _malformed()
    name, operator, *values = term
    return filter_of(
        {"name": name, "operator": operator, "values": values[0] if len(values) == 1 else values}
    )


def _operand(items: Sequence[Any], depth: int) -> Expression:
    if not items or any(_word(item) != "not" for item in items[:-1]):
        raise _malformed()
    operand = expression(items[-1], depth + 1)
    return operand if len(items) % 2 else Junction("not", (operand,))


def _split(items: Sequence[Any], word: str) -> list[list[Any]]:
    parts: list[list[Any]] = [[]]
    for item in items:
        if _word(item) == word:
            parts.append([])
        else:
            parts[-1].append(item)
    return parts


def _word(item: Any) -> str:
    return item.lower() if isinstance(item, str) and item.lower() in ("and", "or", "not") else ""


def _malformed() -> SuiteScriptError:
    # Documented: a filter expression that cannot be read gets SSS_INVALID_SRCH_FILTER_EXPR.
    return SuiteScriptError("SSS_INVALID_SRCH_FILTER_EXPR", "Malformed search filter expression.")
