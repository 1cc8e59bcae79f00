"""Filter expressions: reading one, and turning it into a list of filters and back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from mocknetsuite.query.refusals import too_complex
from mocknetsuite.query.search.definition import Expression, Filter, Junction, filter_of, malformed

MAX_NESTING = 20


def read(given: Any, depth: int = 0) -> Expression:
    """Filters in any of the forms that `search.create` takes."""
    if depth > MAX_NESTING:
        raise too_complex()
    if isinstance(given, Filter):
        return given
    if isinstance(given, Mapping):
        return filter_of(given)
    if not isinstance(given, list | tuple):
        raise malformed()
    if all(isinstance(item, Filter | Mapping) for item in given):
        filters = [item if isinstance(item, Filter) else filter_of(item) for item in given]
        if any(each.isor or each.isnot or each.leftparens for each in filters):
            return read(spelled_out(filters), depth + 1)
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
        if (given.isor, given.isnot, given.leftparens, given.rightparens) == (False, negated, 0, 0):
            return [given]
        return [replace(given, isor=False, isnot=negated, leftparens=0, rightparens=0)]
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
        groups[-1] += ["NOT"] * each.isnot + [[each.subject.spelled, each.operator, *(each.values or [""])]]
        if each.rightparens >= len(groups):
            raise malformed()
        for _ in range(each.rightparens):
            groups[-2].append(groups.pop())
        if number < len(filters):
            groups[-1].append("OR" if each.isor else "AND")
    if len(groups) > 1:
        raise malformed()
    return groups[0]


def _term(term: Sequence[Any]) -> Filter:
    if len(term) < 2 or not isinstance(term[1], str):
        raise malformed()
    name, operator, *values = term
    return filter_of(
        {"name": name, "operator": operator, "values": values[0] if len(values) == 1 else values}
    )


def _operand(items: Sequence[Any], depth: int) -> Expression:
    if not items or any(_word(item) != "not" for item in items[:-1]):
        raise malformed()
    operand = read(items[-1], depth + 1)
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
