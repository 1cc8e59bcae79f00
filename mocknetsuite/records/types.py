"""Record types, which are data, and drafts, which are records on their way in or out of the store."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from mocknetsuite.account.roles import Identity
from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import Record, Transaction

#: Clean values by field id. An empty field is absent, or None if it was cleared; rules see no None.
Values = dict[str, Any]
#: Under this key, a line that `work_out` fills in lists the fields that are to stay as they are.
SETTLED = "settled fields"
#: Runs inside a save's transaction, and either works out fields or refuses the save.
Rule = Callable[["Draft", Identity], None]


class Kind(StrEnum):
    """The classes of record that NetSuite charges and times differently."""

    TRANSACTION = "transaction"
    STANDARD = "standard"
    CUSTOM = "custom"


@dataclass(frozen=True, eq=False)
class FieldSet:
    id: str
    label: str
    fields: tuple[Field, ...]
    #: By field id. Values hold a subrecord as `rows.pack` gives it, and never change that in place.
    subrecords: Mapping[str, "RecordType"] = field(default_factory=dict, kw_only=True)
    #: What N/record can also read, from the other values. Nothing stores, sets or searches these.
    derived: Mapping[str, Callable[[Values], Any]] = field(default_factory=dict, kw_only=True)

    @cached_property
    def by_id(self) -> Mapping[str, Field]:
        return {field.id: field for field in self.fields}

    # A type has dozens of fields, and each part of a load or a save concerns only a few.

    @cached_property
    def in_columns(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.column)

    @cached_property
    def encoded(self) -> Mapping[str, Callable[[Any], Any]]:
        """How to decode those that are not stored as they are."""
        return {field.id: field.decoder for field in self.fields if field.decoder}

    @cached_property
    def selects(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.source)

    @cached_property
    def mandatory(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.mandatory)

    @cached_property
    def checkboxes(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.type == FieldType.CHECKBOX)

    @cached_property
    def with_defaults(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.default is not None)

    def field(self, field_id: str) -> Field:
        try:
            return self.by_id[field_id]
        except KeyError:
            raise NotSimulated(f"the field {field_id!r} of {self.id}") from None

    def defaults(self) -> Values:
        given = self.with_defaults
        return {field.id: field.default() if callable(field.default) else field.default for field in given}

    def extended(self, fields: Iterable[Field]) -> Self:
        return replace(self, fields=(*self.fields, *fields))


@dataclass(frozen=True, eq=False)
class Sublist(FieldSet):
    #: 1 if a line's `amount` is a debit, and -1 if it is a credit.
    sign: int = 1
    #: Fills in a line, given the line as it was before.
    work_out: Callable[[Values, Values], None] | None = None
    #: A transaction's sublist whose lines post nothing, and are no rows of a search.
    inner: bool = False
    #: Adds the lines that a script may tick, such as a customer's open invoices.
    offer: Callable[["Draft"], None] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class RecordType(FieldSet):
    model: type[Record]
    kind: Kind
    permission: str
    #: What a select that points at a record shows.
    title: Callable[["Draft"], str]
    sublists: tuple[Sublist, ...] = ()
    rules: tuple[Rule, ...] = ()
    delete_rules: tuple[Rule, ...] = ()
    #: Run in dynamic mode whenever a line is committed or removed.
    line_rules: tuple[Rule, ...] = ()
    #: A transaction's `type` in searches and SuiteQL, such as ExpRept.
    code: str = ""
    #: False for journals, which have no header row: every line is a main line.
    has_main_line: bool = True
    #: For a transaction that is only an amount: 1 if its main line is a debit, and -1 if it is a credit.
    sign: int = 0
    optimistic_locking: bool = True
    #: The type of which it is a kind, as a lead is of customer. That type's searches and selects take it.
    family: str = ""
    #: A select that points at it takes any ID for as long as the account has no such record.
    optional: bool = False
    #: Fields that have the same value on all its records, and so are not stored.
    fixed: Mapping[str, str | bool] = field(default_factory=dict)
    #: One of NetSuite's own types that nothing declares.
    inferred: bool = False

    @property
    def group(self) -> str:
        # Documented: all transactions share internal and external IDs, as do all entities and all items.
        return self.model.record_group or self.id

    @property
    def names(self) -> tuple[str, ...]:
        """The sources by which a select may point at its records."""
        return tuple(dict.fromkeys((self.id, self.family or self.id, self.group)))

    @cached_property
    def row_sublists(self) -> tuple[Sublist, ...]:
        """Those whose lines have a table of their own. Any other is kept inside the record's JSON."""
        return tuple(each for each in self.sublists if self.model is Transaction and not each.inner)

    @cached_property
    def inner_sublists(self) -> tuple[Sublist, ...]:
        return tuple(each for each in self.sublists if each not in self.row_sublists)

    @cached_property
    def entity_field(self) -> str:
        """A transaction's field for its customer, vendor or employee."""
        return next((field.id for field in self.fields if field.column == "entity"), "entity")

    @property
    def custom_prefixes(self) -> tuple[str, ...]:
        """How the IDs of its custom fields begin."""
        by_group = {"transaction": ("custbody", "custcol"), "entity": ("custentity",), "item": ("custitem",)}
        by_group |= dict.fromkeys(("supportcase", "task", "calendarevent", "phonecall"), ("custevent",))
        return by_group.get(self.group, ("custrecord",))

    def has(self, field_id: str) -> bool:
        return any(field_id in fields.by_id for fields in (self, *self.sublists))

    def sublist(self, sublist_id: str) -> Sublist:
        for sublist in self.sublists:
            if sublist.id == sublist_id:
                return sublist
        raise NotSimulated(f"the sublist {sublist_id!r} of {self.id}")


@dataclass(eq=False)
class Draft:
    type: RecordType
    id: int | None = None
    version: int = 0
    values: Values = field(default_factory=dict)
    lines: dict[str, list[Values]] = field(default_factory=dict)
    #: The record as it was loaded. A new one has none.
    stored: "Draft | None" = None
    #: The sublists of child records that are among its lines, as they were read.
    children: dict[str, list[Values]] = field(default_factory=dict)
    #: For a record from another account: the internal ID that it is to keep, which its importer has reserved,
    #: and whether it may point at records that have since been made inactive.
    kept_id: int | None = None
    allow_inactive: bool = False
    #: The record from which a new one was copied or transformed.
    origin: "Draft | None" = None

    def copy(self) -> "Draft":
        lines = {sublist: list(map(dict, lines)) for sublist, lines in self.lines.items()}
        return Draft(
            self.type,
            self.id,
            self.version,
            dict(self.values),
            lines,
            self.stored,
            dict(self.children),
            self.kept_id,
            self.allow_inactive,
            self.origin,
        )

    def set(self, field_id: str, value: Any) -> None:
        assign(self.values, self.type.field(field_id), value)

    def update(self, values: Mapping[str, Any]) -> None:
        for field_id, value in values.items():
            self.set(field_id, value)

    def sublist(self, sublist_id: str) -> list[Values]:
        return self.lines.setdefault(self.type.sublist(sublist_id).id, [])

    def line(self, sublist_id: str, index: int) -> Values:
        lines = self.sublist(sublist_id)
        if not 0 <= index < len(lines):
            raise no_such_line(sublist_id, index)
        return lines[index]

    def set_on_line(self, sublist_id: str, index: int, field_id: str, value: Any) -> None:
        """Set a line's field. The index just past the last line starts a new one."""
        sublist = self.type.sublist(sublist_id)
        field = sublist.field(field_id)
        if index == len(lines := self.sublist(sublist_id)):
            line = sublist.defaults()
            assign(line, field, value)
            lines.append(line)
        else:
            assign(self.line(sublist_id, index), field, value)

    def add_line(self, sublist_id: str, values: Mapping[str, Any]) -> None:
        index = len(self.sublist(sublist_id))
        for field_id, value in values.items():
            self.set_on_line(sublist_id, index, field_id, value)

    def all_lines(self) -> list[tuple[Sublist, Values]]:
        return [(sublist, line) for sublist in self.type.sublists for line in self.lines.get(sublist.id, ())]

    def line_rows(self) -> list[tuple[Sublist, Values]]:
        """The lines that make up a transaction's amount."""
        return [(each, line) for each in self.type.row_sublists for line in self.lines.get(each.id, ())]

    def parts(self) -> list[tuple[FieldSet, Values]]:
        """The body, and then each line."""
        return [(self.type, self.values), *(self.all_lines() if self.lines else ())]

    def drop_empty_values(self) -> None:
        for _, values in self.parts():
            if None in values.values():
                for field_id in [field_id for field_id, value in values.items() if value is None]:
                    del values[field_id]

    @property
    def edited(self) -> bool:
        if self.stored is None:
            return True
        return any(map(self.changed, self.values)) or self.all_lines() != self.stored.all_lines()

    def changed(self, field_id: str) -> bool:
        return self.values.get(field_id) != (self.stored.values.get(field_id) if self.stored else None)


def no_such_line(sublist_id: str, index: int) -> SuiteScriptError:
    return SuiteScriptError(
        "SSS_INVALID_SUBLIST_OPERATION",
        "You have attempted an invalid sublist or line item operation. "
        f"There is no line {index} in the sublist {sublist_id}.",
    )


def assign(values: Values, field: Field, value: Any) -> None:
    if field.computed:
        raise NotSimulated(f"setting {field.id!r}, which the save works out")
    values[field.id] = field.clean(value)
