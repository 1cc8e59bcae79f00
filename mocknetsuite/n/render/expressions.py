"""The FreeMarker expressions that suitelab can work out exactly. Any other is refused."""

import functools
import html
import operator
from collections.abc import Callable, Mapping
from decimal import ROUND_HALF_EVEN, Decimal
from typing import Any

from lark import Lark, LarkError, Token, Tree

from mocknetsuite.errors import NotSimulated
from mocknetsuite.n.render.data import Amount, Lookup

_GRAMMAR = r"""
    ?either: both | either "||" both
    ?both: comparison | both "&&" comparison
    ?comparison: sum | sum COMPARATOR sum -> binary
    ?sum: product | sum (PLUS | MINUS) product -> binary
    ?product: unary | product TIMES unary -> binary
    ?unary: postfix | "!" unary -> negation | "-" unary -> minus
    ?postfix: atom
        | postfix "." NAME -> member
        | postfix "[" either "]" -> element
        | postfix "??" -> exists
        | postfix "?" NAME -> built_in
        | postfix "!" [literal] -> default
    ?atom: literal | NAME -> variable | "(" either ")"
    ?literal: NUMBER -> number | STRING -> string | "true" -> true | "false" -> false

    COMPARATOR.2: /[=!<>]=|[=<>]|(gte?|lte?)\b/
    PLUS: "+"
    MINUS: "-"
    TIMES: "*" | "/"
    NAME: /[A-Za-z_]\w*/
    NUMBER: /\d+(\.\d+)?/
    STRING: /"[^"\\{]*"|'[^'\\{]*'/
    %ignore /\s+/
"""
_ON_NUMBERS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    **dict.fromkeys((">", "gt"), operator.gt),
    **dict.fromkeys((">=", "gte"), operator.ge),
    **dict.fromkeys(("<", "lt"), operator.lt),
    **dict.fromkeys(("<=", "lte"), operator.le),
}
_BUILT_INS: dict[str, Callable[[Any], Any]] = {
    "has_content": lambda value: value not in (None, "", [], {}),
    "size": lambda value: len(_of(list, value)),
    "length": lambda value: len(shown(value)),
    "upper_case": lambda value: shown(value).upper(),
    "lower_case": lambda value: shown(value).lower(),
    "trim": lambda value: shown(value).strip(),
    "html": lambda value: html.escape(shown(value)).replace("&#x27;", "&#39;"),
    "xml": lambda value: html.escape(shown(value)).replace("&#x27;", "&apos;"),
    "c": lambda value: f"{_number(value).normalize():f}",
}
MOST_CHARACTERS = 10_000_000


class Expression:
    def __init__(self, source: str) -> None:
        self._refusal = f"the FreeMarker expression {source.strip()[:200]!r}"
        try:
            self._tree = _parser().parse(source)
        except LarkError:
            raise NotSimulated(self._refusal) from None

    def value(self, variables: Mapping[str, Any], kind: Callable[[Any], Any] = lambda value: value) -> Any:
        """`kind` is `shown`, `truth` or `sequence`, where the template needs one of those."""
        try:
            return kind(_value(self._tree, variables))
        except (TypeError, ArithmeticError, RecursionError):
            # NetSuite wraps its values, and may well convert one that FreeMarker alone would not.
            raise NotSimulated(f"{self._refusal} on these values") from None


def shown(value: Any) -> str:
    # Assumed: in a template a missing value prints as nothing, a boolean as Yes or No, and a number with
    # commas and up to 3 places.
    if value is None or isinstance(value, str | Amount):
        return "" if value is None else str(value)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return f"{_number(value).quantize(Decimal('0.001'), ROUND_HALF_EVEN).normalize():,f}"


def truth(value: Any) -> bool:
    return value is not None and bool(_of(bool, value))


def sequence(value: Any) -> list[Any]:
    return [] if value is None else list(_of(list, value))


@functools.cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="either", parser="lalr")


def _value(tree: Tree[Token], variables: Mapping[str, Any]) -> Any:
    parts: list[Any] = tree.children

    def part(index: int) -> Any:
        return _value(parts[index], variables)

    match tree.data:
        case "number":
            return Decimal(parts[0])
        case "string":
            return parts[0][1:-1]
        case "true" | "false":
            return tree.data == "true"
        case "variable":
            return variables.get(parts[0])
        case "member":
            return _member(part(0), str(parts[1]))
        case "element":
            return _member(part(0), part(1))
        case "exists":
            return part(0) is not None
        case "default":
            return found if (found := part(0)) is not None else part(1) if parts[1] else ""
        case "built_in" if parts[1] in _BUILT_INS:
            return _BUILT_INS[parts[1]](part(0))
        case "built_in":
            raise NotSimulated(f"the FreeMarker built-in ?{parts[1]}")
        case "negation":
            return not truth(part(0))
        case "minus":
            return -_number(part(0))
        case "both":
            return truth(part(0)) and truth(part(1))
        case "either":
            return truth(part(0)) or truth(part(1))
    return _binary(part(0), str(parts[1]), part(2))


def _binary(left: Any, sign: str, right: Any) -> Any:
    if sign in ("==", "=", "!="):
        return _equal(left, right) == (sign != "!=")
    if sign == "+" and (isinstance(left, str) or isinstance(right, str)):
        if len(joined := shown(left) + shown(right)) > MOST_CHARACTERS:
            raise NotSimulated(f"text of over {MOST_CHARACTERS:,} characters in a template")
        return joined
    return _ON_NUMBERS[sign](_number(left), _number(right))


def _equal(left: Any, right: Any) -> bool:
    if left is None or right is None:
        return shown(left) == shown(right)
    for kind in (str, bool):
        if isinstance(left, kind):
            return bool(left == _of(kind, right))
    return _number(left) == _number(right)


def _member(owner: Any, key: Any) -> Any:
    if owner is None:
        return None
    if isinstance(owner, list):
        return owner[int(key)] if 0 <= _number(key) < len(owner) else None
    return _of(dict | Lookup, owner).get(_of(str, key))


def _number(value: Any) -> Decimal:
    if isinstance(value, bool):
        raise TypeError
    return Decimal(repr(value) if isinstance(value, float) else _of(int | Decimal, value))


def _of(kind: Any, value: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError
    return value
