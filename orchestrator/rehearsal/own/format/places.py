"""Where in a rehearsal something is written, so that an error can name the line."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from mocknetsuite.errors import InputError, SuiteScriptError
from orchestrator.rehearsal.printing import printable

Keys = tuple[str | int, ...]

_MOST_LISTED = 16


class Located(InputError):
    """Its message begins with its place."""


@dataclass(frozen=True)
class Place:
    file: str
    #: By the keys that lead there. A rehearsal built in Python has none.
    lines: Mapping[Keys, int] = field(default_factory=dict)
    keys: Keys = ()

    def __truediv__(self, key: str | int) -> "Place":
        return replace(self, keys=(*self.keys, key))

    def __str__(self) -> str:
        if not self.lines:
            return self.file + "".join(f"[{key!r}]" for key in self.keys)
        written: Keys = ()
        # A short form leaves out a level, and a default has no line.
        for key in self.keys:
            if (*written, key) in self.lines:
                written += (key,)
        return f"{self.file}:{self.lines[written]}"

    def error(self, problem: object) -> Located:
        return Located(printable(f"{self}: {problem}"))

    @contextmanager
    def blamed(self, *also: type[Exception]) -> Iterator[None]:
        """Give this place to bad input that has none yet, and to errors of those other kinds."""
        caught: tuple[type[Exception], ...] = (InputError, *also)
        try:
            yield
        except Located:
            raise
        except caught as error:
            raise self.error(error) from None

    def checking(self) -> AbstractContextManager[None]:
        """Before anyone acts, whatever the account refuses is the rehearsal's own mistake."""
        return self.blamed(SuiteScriptError)


def unknown(kind: str, given: str, valid: Iterable[str]) -> InputError:
    by_case = {each.lower(): each for each in valid}
    if close := get_close_matches(given.lower()[:200], by_case, n=1, cutoff=0.75):
        return InputError(f"There is no {kind} {given!r}. Did you mean {by_case[close[0]]!r}?")
    if 0 < len(by_case) <= _MOST_LISTED:
        return InputError.unknown(kind, given, by_case.values())
    return InputError(f"There is no {kind} {given!r}.")
