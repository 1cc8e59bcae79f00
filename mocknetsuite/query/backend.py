"""The back end: writes a tree as the SQL of the database in use, and runs it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from django.db import DatabaseError, DataError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone
from sqlglot import exp
from sqlglot.generator import Generator

from mocknetsuite import db, outages
from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.query import deadline, sqlite_functions
from mocknetsuite.query.refusals import invalid, too_complex
from mocknetsuite.query.spellings import SPELLINGS
from mocknetsuite.query.tree import Node, Slot

#: Real seconds. This guards the host, and is no part of the account's time.
MAX_SECONDS = 30.0
# Some spellings repeat an operand, so nesting them multiplies the SQL.
MAX_SQL_LENGTH = 1_000_000
# SQLite binds at most 32,766 values.
MAX_SLOTS = 30_000

# How each kind of failure begins: SQLite's texts, and then PostgreSQL's codes.
_BAD_VALUE = ("user-defined", "21")
_TOO_SLOW = ("interrupted", "57014")
_TOO_COMPLEX = ("parser stack overflow", "Expression tree is too large", "too many", "at most", "54")

#: The SQLite connection that was last given our functions, for each of Django's wrappers.
_equipped: WeakKeyDictionary[BaseDatabaseWrapper, object] = WeakKeyDictionary()


@dataclass(frozen=True)
class Statement:
    sql: str
    slots: Mapping[Slot, str]

    def fetch(self, arguments: Sequence[Any]) -> list[db.Row]:
        bound = self._constants | {name: slot.filled(arguments) for slot, name in self._variables}
        if "%(zone)s" in self.sql:
            bound["zone"] = timezone.get_current_timezone_name()
        database = db.database()
        guard = _guarding_sqlite if database.vendor == "sqlite" else _guarding_postgresql
        deadline.start(MAX_SECONDS)
        with guard(database):
            try:
                return db.fetch(self.sql, bound)
            except DatabaseError as error:
                if outages.explain(error):
                    raise
                raise _refusal(error) from error

    @cached_property
    def _constants(self) -> dict[str, Any]:
        return {name: slot.filled(()) for slot, name in self.slots.items() if slot.index is None}

    @cached_property
    def _variables(self) -> list[tuple[Slot, str]]:
        return [(slot, name) for slot, name in self.slots.items() if slot.index is not None]


def prepare(query: Node) -> Statement:
    """The statement is good only for this kind of database, so a cache of them must key on the vendor."""
    writer = _Writer(connection.vendor)
    sql = writer.sql(query)
    if len(writer.slots) > MAX_SLOTS:
        raise too_complex()
    return Statement(sql, writer.slots)


class _Writer(Generator):
    """Standard SQL, but for the operations and the slots."""

    def __init__(self, vendor: str) -> None:
        super().__init__(comments=False)
        self.vendor = vendor
        self.slots: dict[Slot, str] = {}

    def anonymous_sql(self, expression: exp.Anonymous) -> str:
        return self._spell(expression.name, [self.sql(operand) for operand in expression.expressions])

    def placeholder_sql(self, expression: exp.Placeholder) -> str:
        slot: Slot = expression.this
        return self._spell(slot.type.name, [f"%({self.slots.setdefault(slot, f'v{len(self.slots)}')})s"])

    def ordered_sql(self, expression: exp.Ordered) -> str:
        direction = "DESC" if expression.args["desc"] else "ASC"
        nulls = "FIRST" if expression.args["nulls_first"] else "LAST"
        return f"{self.sql(expression.this)} {direction} NULLS {nulls}"

    def _spell(self, operation: str, operands: list[str]) -> str:
        spelling: str = getattr(SPELLINGS[operation], self.vendor)
        concatenated = " || ".join(f"COALESCE({operand}, '')" for operand in operands)
        sql = spelling.format(*operands, all=", ".join(operands), concatenated=concatenated)
        if len(sql) > MAX_SQL_LENGTH:
            raise too_complex()
        return sql


@contextmanager
def _guarding_sqlite(database: BaseDatabaseWrapper) -> Iterator[None]:
    if database.connection is None:
        database.ensure_connection()
    if _equipped.get(database) is not (sqlite := database.connection):
        sqlite_functions.register(sqlite)
        _equipped[database] = sqlite
    sqlite.set_progress_handler(deadline.has_passed, 10_000)
    try:
        yield
    finally:
        sqlite.set_progress_handler(None, 0)


@contextmanager
def _guarding_postgresql(database: BaseDatabaseWrapper) -> Iterator[None]:
    # Always rolled back, so that neither the settings nor a failure reach a surrounding transaction.
    with transaction.atomic(database.alias):
        # Compiling a plan takes longer than most of these queries do.
        db.execute(f"SET LOCAL statement_timeout = {MAX_SECONDS * 1000:.0f}; SET LOCAL jit = off")
        yield
        transaction.set_rollback(True, database.alias)


def _refusal(error: DatabaseError) -> SuiteScriptError:
    cause = getattr(error.__cause__, "sqlstate", None) or str(error)
    if cause.startswith(_TOO_SLOW) or deadline.has_passed():
        return NotSimulated(f"a search or query that runs for more than {MAX_SECONDS:g} seconds")
    if cause.startswith(_TOO_COMPLEX):
        return too_complex()
    if isinstance(error, DataError) or cause.startswith(_BAD_VALUE):
        return invalid("it divides by zero, converts a value that does not fit, or finds many rows for one")
    return invalid(f"the database said {str(error).splitlines()[0]!r}")
