"""Oracle's regular expressions, rewritten so that PostgreSQL and the `regex` library read them alike."""

import functools
import re
from collections.abc import Iterator
from itertools import islice

import regex

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import deadline
from mocknetsuite.query.refusals import invalid

# Assumed: as in Oracle, a regular expression has 512 characters at most.
MAX_LENGTH = 512
#: PostgreSQL counts no further. Both engines write a count out, so nested ones are limited too.
_MAX_COUNT, _MAX_WRITTEN_OUT = 255, 5_000

_TOKEN = re.compile(
    r"(?P<set>\[\^?+\]?+(?:\[:[a-z]+:\]|[^\]])*+\])|(?P<repeat>[*+?]|\{[0-9]+,?[0-9]*\})(?P<lazy>\??)|\\?.",
    re.DOTALL,
)
_MEMBER = re.compile(r"\[:([a-z]+):\]|(.)(?:-(.))?", re.DOTALL)
_CLASSES = {
    **{name: f"[:{name}:]" for name in ("alpha", "upper", "lower")},
    "alnum": "[:alpha:]0-9",
    "digit": "0-9",
    "xdigit": "0-9A-Fa-f",
    "space": r" \t-\r",
    "blank": r" \t",
    "cntrl": r"\u0001-\u001f\u007f",
    "punct": r"!-/:-@\[-`{-~",
}
_SHORTHANDS = {"d": _CLASSES["digit"], "s": _CLASSES["space"], "w": f"{_CLASSES['alnum']}_"}
_ESCAPES = {
    **{f"\\{letter}": f"[{members}]" for letter, members in _SHORTHANDS.items()},
    **{f"\\{letter.upper()}": f"[^{members}]" for letter, members in _SHORTHANDS.items()},
    r"\A": r"\A",
    r"\z": r"\Z",
}
#: Both engines pass over this comment. It marks a pattern of which the shortest match is wanted.
_LAZY = "(?#lazy)"
_REFERENCE = re.compile(r"\\([1-9&\\])")


def portable(pattern: str, options: str, *, located: bool) -> str:
    """`located` is for a function that gives where the match lies, and not only whether there is one."""
    if len(pattern) > MAX_LENGTH or set(options) - set("icnmx"):
        raise invalid(f"a regular expression has at most {MAX_LENGTH} characters, and options among icnmx")
    tokens = [token for token in _TOKEN.finditer(pattern) if not ("x" in options and token[0].isspace())]
    _check_repeats(pattern, tokens)
    lazy = located and _is_lazy(tokens)
    ignores_case = options.rfind("i") > options.rfind("c")
    written = "".join(_written(token, options) for token in tokens)
    # An empty group is added, since PostgreSQL takes the whole match for group 1 of a pattern with none.
    found = f"(?s{'i' * ignores_case}){_LAZY * lazy}{written}()"
    try:
        _compiled(found)
    except (regex.error, RecursionError):
        raise _malformed(pattern) from None
    return found


def matches(text: str, pattern: str, start: int = 1) -> Iterator[regex.Match[str]]:
    if start < 1:
        raise ValueError(start)
    position = start - 1
    while position <= len(text):
        if not (found := _search(text, pattern, position)):
            return
        yield found
        position = max(found.end(), found.start() + 1)


def substr(text: str, pattern: str, start: int, nth: int, group: int) -> str | None:
    found = next(islice(matches(text, pattern, start), nth - 1, None), None)
    return (found[group] or None) if found and group <= found.re.groups else None


def instr(text: str, pattern: str, start: int, nth: int, after: int) -> int:
    found = next(islice(matches(text, pattern, start), nth - 1, None), None)
    return found.span()[after] + 1 if found else 0


def replace(text: str, pattern: str, new: str, start: int, nth: int) -> str:
    parts, position = [], 0
    for found in islice(matches(text, pattern, start), nth - 1 if nth else 0, nth or None):
        parts += [text[position : found.start()], _REFERENCE.sub(functools.partial(_referred, found), new)]
        position = found.end()
    return "".join([*parts, text[position:]])


def _search(text: str, pattern: str, position: int) -> regex.Match[str] | None:
    try:
        # `concurrent` lets the other threads run meanwhile.
        return _compiled(pattern).search(text, position, concurrent=True, timeout=deadline.seconds_left())
    except TimeoutError:
        # The library counts the processor time of all threads, which can run ahead of the clock.
        deadline.start(0)
        raise


def _referred(found: regex.Match[str], reference: re.Match[str]) -> str:
    if reference[1] == "\\":
        return "\\"
    group = 0 if reference[1] == "&" else int(reference[1])
    return (found[group] or "") if group <= found.re.groups else ""


@functools.lru_cache(maxsize=256)
def _compiled(pattern: str) -> regex.Pattern[str]:
    # Assumed: of the matches that begin at one place the longest wins, as POSIX has it.
    return regex.compile(pattern, 0 if _LAZY in pattern else regex.POSIX)


def _is_lazy(tokens: list[re.Match[str]]) -> bool:
    kinds = {bool(token["lazy"]) for token in tokens if token["repeat"] and not token[0][1:-1].isdigit()}
    # PostgreSQL makes a whole pattern greedy or lazy, where Oracle decides for each quantifier.
    if True in kinds and (False in kinds or any(token[0] == "|" for token in tokens)):
        raise NotSimulated("a regular expression that has a lazy quantifier beside a greedy one or a |")
    return True in kinds


def _check_repeats(pattern: str, tokens: list[re.Match[str]]) -> None:
    sizes, last = [0], 0
    for token in tokens:
        if token["repeat"]:
            if not last:
                raise _malformed(pattern)
            count = max(map(int, re.findall("[0-9]+", token[0])), default=1)
            sizes[-1], last = sizes[-1] + last * count, 0
            if count > _MAX_COUNT or sizes[-1] > _MAX_WRITTEN_OUT:
                raise NotSimulated("a regular expression that repeats this often")
        elif token[0] == "(":
            sizes, last = [*sizes, 0], 0
        else:
            last = 1 + sizes.pop() if token[0] == ")" and sizes[1:] else int(token[0] not in ("|", "^", "$"))
            sizes[-1] += last


def _written(token: re.Match[str], options: str) -> str:
    if token["set"]:
        members = token[0][1:-1]
        return f"[{'^' * members.startswith('^')}{_MEMBER.sub(_member, members.removeprefix('^'))}]"
    if token["repeat"] or token[0] in ("(", ")", "|"):
        return token[0]
    if token[0] in ("[", "\\"):
        raise _malformed(token.string)
    if re.fullmatch(r"\\[1-9Z]", token[0]):
        raise NotSimulated(f"{token[0]} in a regular expression")
    # Assumed: as in Oracle, a dot matches no line break without n, and ^ and $ mind none without m.
    meanings = {
        ".": "." if "n" in options else r"[^\n]",
        "^": r"(?<![^\n])" if "m" in options else r"\A",
        "$": r"(?![^\n])" if "m" in options else r"\Z",
    }
    return meanings.get(token[0]) or _ESCAPES.get(token[0]) or _plain(token[0][-1])


def _member(member: re.Match[str]) -> str:
    """Inside brackets, Oracle takes a backslash for itself."""
    if member[1] and member[1] not in _CLASSES:
        raise NotSimulated(f"{member[0]} in a regular expression")
    return _CLASSES[member[1]] if member[1] else "-".join(map(_plain, filter(None, member.group(2, 3))))


def _plain(character: str) -> str:
    return f"\\U{ord(character):08x}"


def _malformed(pattern: str) -> Exception:
    return invalid(f"{pattern!r} is not a regular expression")
