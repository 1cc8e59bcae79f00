"""What each entry point is called with. Python can walk NetSuite's iterators with `for`."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar

from mocknetsuite import db
from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.scripting import callbacks
from mocknetsuite.scripting.steps import api
from mocknetsuite.scripting.views import RecordView

T = TypeVar("T")
#: For a parameter that takes anything and keeps it as text. JavaScript makes that text itself: as JSON, or
#: for a person to read, which never fails.
Stringified = Annotated[Any, "stringified"]
Shown = Annotated[Any, "shown"]
#: For a parameter that takes all the remaining arguments, as a list.
Rest = Annotated[list[Any], "rest"]

# Documented: a key holds 3,000 characters and a value 10 MB.
# Assumed: both are counted in UTF-8 bytes.
MAX_KEY_BYTES, MAX_VALUE_BYTES = 3_000, 10 * 2**20


@dataclass(frozen=True)
class RecordContext:
    """For a user event or a workflow action."""

    type: str
    new_record: RecordView
    old_record: RecordView | None = None
    workflow_id: int | None = None


@dataclass(frozen=True)
class ScheduledContext:
    # Assumed: the invocation types are spelled in lower case, with no underscore.
    InvocationType: ClassVar[dict[str, str]] = {
        name: name.replace("_", "").lower()
        for name in ("SCHEDULED", "ON_DEMAND", "USER_INTERFACE", "ABORTED", "SKIPPED")
    }
    type: str


@dataclass(frozen=True)
class InputContext:
    type: ClassVar[str] = "mapreduce.InputContext"
    is_restarted: bool


class KeyFailure(NamedTuple):
    """One failed attempt. `error` is JSON."""

    key: str
    error: str
    execution_no: int


class KeyState(NamedTuple):
    key: str
    execution_count: int
    completion_state: str


@dataclass(frozen=True, kw_only=True)
class PairContext:
    key: str
    execution_no: int
    errors: "Lazy[KeyFailure]"
    written: list[tuple[str, str]] = field(default_factory=list, repr=False)

    @property
    def is_restarted(self) -> bool:
        # Documented: isRestarted means that this pair ran before, whether a restart or an error ended it.
        return self.execution_no > 1

    @api
    def write(self, key: Stringified, value: Stringified) -> None:
        self.written.append(as_pair(key, value))


@dataclass(frozen=True, kw_only=True)
class MapContext(PairContext):
    type: ClassVar[str] = "mapreduce.MapContext"
    value: str


@dataclass(frozen=True, kw_only=True)
class ReduceContext(PairContext):
    type: ClassVar[str] = "mapreduce.ReduceContext"
    values: list[str]


@dataclass(frozen=True)
class Lazy(Generic[T]):
    """Read when it is walked, which may be more than once."""

    _read: Callable[[], Iterable[T]]

    def __iter__(self) -> Iterator[T]:
        return iter(self._read())

    @api
    def iterator(self) -> callbacks.Iterator[T]:
        return callbacks.Iterator(self)


@dataclass(frozen=True, kw_only=True)
class Usage:
    date_created: datetime | None
    seconds: float
    usage: int
    concurrency: int
    yields: int


@dataclass(frozen=True, kw_only=True)
class InputSummary(Usage):
    error: str | None


@dataclass(frozen=True, kw_only=True)
class StageSummary(Usage):
    keys: Lazy[KeyState]
    errors: Lazy[KeyFailure]


@dataclass(frozen=True, kw_only=True)
class Summary(Usage):
    type: ClassVar[str] = "mapreduce.Summary"
    is_restarted: bool
    output: Lazy[tuple[str, str]]
    input_summary: InputSummary
    map_summary: StageSummary
    reduce_summary: StageSummary


def as_pair(key: Any, value: Any) -> tuple[str, str]:
    # Documented: keys and values cross stages as strings. Anything else becomes JSON, and stays so.
    key, value = stringify(key), stringify(value)
    if db.UNSTORABLE.search(key) or db.UNSTORABLE.search(value):
        raise NotSimulated("a key or value that holds NUL or half of a surrogate pair")
    if len(key.encode()) > MAX_KEY_BYTES:
        raise SuiteScriptError("KEY_LENGTH_IS_OVER_3000_BYTES", "The key is longer than 3,000 bytes.")
    if len(value.encode()) > MAX_VALUE_BYTES:
        raise SuiteScriptError("VALUE_LENGTH_IS_OVER_10_MB", "The value is larger than 10 MB.")
    return key, value


def stringify(value: Any) -> str:
    if isinstance(value, str):
        return value
    return json.dumps(value, default=_as_json, ensure_ascii=False, separators=(",", ":"))


def _as_json(value: Any) -> Any:
    if isinstance(value, Decimal):
        return float(value) if value % 1 else int(value)
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, SuiteScriptError):
        return value.members()
    if hasattr(value, "to_json"):
        return value.to_json()
    raise TypeError(f"{type(value).__name__} cannot be written as JSON")
