"""What a join's name leads to from a search's table."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sqlglot import exp

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import tree
from mocknetsuite.query.columns import RECORD, physical
from mocknetsuite.query.search import addresses, arguments, links, tables
from mocknetsuite.query.tables import Column, Table, stored_in
from mocknetsuite.records import definitions, schema
from mocknetsuite.records.fields import CUSTOM_PREFIXES, LIST_TYPES, FieldType
from mocknetsuite.records.models import Attachment, CustomField


@dataclass(frozen=True)
class Join:
    table: Table
    #: The columns that must match: the search's own, and then the joined table's.
    on: Sequence[tuple[Column, Column]]
    #: Whether one row may meet several.
    many: bool = False
    #: Whether the joined table has an index for this, other than the one on its key.
    indexed: bool = False


class NoSuchJoin(Exception):
    """NetSuite would not know it either."""


# Reported: a search joins through any select by the field's ID, and through some by another name.
#: By group and join: the select, and the type that it leads to.
_THROUGH = {
    "transaction": {
        "customer": ("entity", "customer"),
        "item": ("item", "item"),
        "entity": ("entity", "entity"),
        "createdfrom": ("createdfrom", "transaction"),
        "customermain": ("mainname", "customer"),
        "vendor": ("mainname", "vendor"),
        "vendorline": ("entity", "vendor"),
        "employee": ("entity", "employee"),
        "account": ("account", "account"),
        "accountingperiod": ("postingperiod", "accountingperiod"),
        "expensecategory": ("expensecategory", "expensecategory"),
    },
    "entity": {
        "parentcustomer": ("parent", "customer"),
        "msesubsidiary": ("subsidiary", "subsidiary"),
        "customer": ("company", "customer"),
        "vendor": ("company", "vendor"),
    },
    "supportcase": {"customer": ("company", "customer"), "employee": ("assigned", "employee")},
    "scriptdeployment": {"script": ("script", "script")},
    "scheduledscriptinstance": {name: (name, name) for name in ("script", "scriptdeployment")},
}
#: By group and join: the type that points back, and its select.
_BACK = {
    "entity": {
        "transaction": ("transaction", "entity"),
        "subcustomer": ("customer", "parent"),
        "contact": ("contact", "company"),
    },
    "item": {"transaction": ("transaction", "item")},
    "account": {"transaction": ("transaction", "account")},
    "folder": {"file": ("file", "folder")},
}


# Tables are made anew for each customization, so they key the cache on that too.
@functools.lru_cache(maxsize=1024)
def find(table: Table, name: str, lines: bool) -> Join | None:
    """None for a custom select whose list is unknown. See `check_empty`."""
    group = tables.group(table)
    if name.startswith(CUSTOM_PREFIXES):
        return _custom(table, name, lines)
    select, target = _THROUGH.get(group, {}).get(name) or (name, _source(table, name))
    if target and select in table.columns:
        # Assumed: createdfrom leads to a main line, and any other select of a transaction to all its rows.
        return _through(table.columns[select], target, lines and name != "createdfrom")
    if back := _BACK.get(group, {}).get(name):
        return _back(table, *back)
    if (special := _SPECIAL.get(name)) and (found := special(table, name)):
        return found
    raise NotSimulated(f"the join {name!r} in a search of {table.name}")


def check_empty(name: str) -> None:
    """While no record has a value in a select, a join through it is empty whatever its list is."""
    if (link := schema.custom_fields().get(name)) and definitions.in_use(link):
        raise NotSimulated(
            f"a join through {name}, whose list it does not know. "
            "Set the field's List/Record under Customization"
        )


def _through(select: Column, target: str, lines: bool) -> Join:
    joined = tables.table(target, lines=lines)
    many = select.field_type == FieldType.MULTISELECT or len(joined.key) > 1
    return Join(joined, [(select, joined.columns["internalid"])], many)


def _back(table: Table, owner: str, select: str) -> Join:
    joined = tables.table(owner)
    pointer = tables.column(joined, select, NoSuchJoin())
    return Join(joined, [(table.columns["internalid"], pointer)], many=True)


def _source(table: Table, name: str) -> str:
    """What a standard select points at, over all the types that the search covers."""
    field_sets = [fields for member in tables.members(table) for fields in (member, *member.sublists)]
    declared = [fields.by_id[name] for fields in field_sets if name in fields.by_id]
    if not declared and name in table.columns and (shared := table.columns[name].field):
        declared = [shared]
    sources = {each.source for each in declared} - {""}
    if len(sources) > 1:
        sources = {schema.types_in(source)[0].group for source in sources}
    return sources.pop() if len(sources) == 1 else ""


def _custom(table: Table, name: str, lines: bool) -> Join | None:
    if (link := schema.custom_fields().get(name)) is None or (link.guessed and link.type not in LIST_TYPES):
        return None
    if link.type in (FieldType.DOCUMENT, FieldType.IMAGE) and name in table.columns:
        return _through(table.columns[name], "file", lines)
    if link.type not in LIST_TYPES:
        raise NoSuchJoin
    if name not in table.columns:
        return _children(table, link)
    source = schema.resolved(link.as_field()).source
    return _through(table.columns[name], source, lines) if source else None


def _children(table: Table, link: CustomField) -> Join | None:
    # Reported: a record joins to those that point at it by their field's ID, as a parent to its children.
    if link.source and not any(link.source in member.names for member in tables.members(table)):
        raise NoSuchJoin
    owners = [schema.record_types()[each] for each in link.applies_to if each in schema.record_types()]
    if len({each.group for each in owners}) != 1:
        return None
    return _back(table, owners[0].id if len(owners) == 1 else owners[0].group, link.scriptid)


def _notes(table: Table, name: str) -> Join | None:
    if not tables.members(table):
        return None
    notes = tables.table("systemnote")
    return Join(
        notes,
        _same_record(table, notes.columns["recordid"], notes.columns["recordtype"]),
        many=True,
        indexed=True,
    )


def _attached(table: Table, name: str) -> Join | None:
    if not tables.members(table):
        return None
    files = tables.table("file")
    is_attached = tree.equal(tree.column("file_id", "a"), tree.column("internalid", RECORD))
    rows = files.rows.copy()
    rows.append("joins", exp.Join(this=stored_in(Attachment, "a"), on=is_attached))
    holder = physical(FieldType.INTEGER, "record_id", "a"), physical(FieldType.TEXT, "record_type", "a")
    return Join(replace(files, rows=rows), _same_record(table, *holder), many=True)


def _same_record(table: Table, record_id: Column, record_type: Column) -> list[tuple[Column, Column]]:
    return [(table.columns["internalid"], record_id), (table.columns[tables.RECORD_TYPE], record_type)]


def _linked(table: Table, name: str) -> Join | None:
    if "linesequencenumber" not in table.columns:
        return None
    found = links.linked(tables.table("transaction"), name)
    ends = {"internalid": links.NEAR_ID, "line": links.NEAR_LINE}
    return Join(found, [(table.columns[own], found.columns[near]) for own, near in ends.items()], many=True)


def _address(table: Table, name: str) -> Join | None:
    if (group := tables.group(table)) == "entity":
        found = addresses.of_entities(name)
    elif group == "transaction" and name in addresses.DEFAULTS:
        found = addresses.of_transactions(name)
    else:
        return None
    on = [(table.columns["internalid"], found.columns[addresses.OWNER])]
    return Join(found, on, many=name not in addresses.DEFAULTS)


def _user(table: Table, name: str) -> Join:
    return _through(Column(arguments.USER), "employee", lines=False)


_SPECIAL: dict[str, Callable[[Table, str], Join | None]] = {
    "systemnotes": _notes,
    "file": _attached,
    "user": _user,
    **dict.fromkeys(links.WAYS, _linked),
    **dict.fromkeys(["address", *addresses.DEFAULTS], _address),
}
