"""The names by which searches know fields, where those are not the records' own."""

from collections.abc import Mapping

from mocknetsuite.query.search import addresses, links
from mocknetsuite.query.tables import Column, Table

# Documented: searches know some of a record's fields by other names, such as datecreated for createddate.
RENAMED = {
    "createddate": "datecreated",
    "category": "expensecategory",
    "quantityfulfilled": "quantityshiprecv",
    "isclosed": "closed",
    "debit": "debitamount",
    "credit": "creditamount",
}

# Assumed: a select's text has no parents in it, so a "no hierarchy" column is the same as the plain one.
_FLAT = {f"{name}nohierarchy": name for name in ("name", "subsidiary", "department", "class", "location")}
#: By group, more names for its columns.
_ALIASES = {
    "transaction": {
        "name": "entity",
        "numbertext": "tranid",
        # Assumed: with no tax, discounts, units or exchange rates, all these amounts are the same.
        **dict.fromkeys(["fxamount", "netamount", "grossamount", "netamountnotax"], "amount"),
        "debitfxamount": "debitamount",
        "creditfxamount": "creditamount",
        "fxrate": "rate",
        "quantityuom": "quantity",
        "shippingamount": "shippingcost",
    },
    "item": {
        "name": "itemid",
        "price": "baseprice",
        "created": "createddate",
        "modified": "lastmodifieddate",
    },
    "supportcase": {"number": "casenumber"},
    "account": {"name": "acctname", "number": "acctnumber", "type": "accttype"},
}

#: By group, the names that stand for a join and a field there.
_SHORTHANDS: dict[str, Mapping[str, tuple[str, str]]] = {
    "transaction": {**addresses.SHORTHANDS, **links.SHORTHANDS, "accounttype": ("account", "type")},
    "entity": {
        **addresses.SHORTHANDS,
        **addresses.OF_BOOK,
        **{f"bill{name}": ("billingaddress", name) for name in ("address", "zipcode")},
        "shipaddress": ("shippingaddress", "address"),
    },
}


def shorthand(table: Table, group: str, name: str) -> tuple[str, str] | None:
    """The join and the field that a name stands for, if it is such a name."""
    return None if name in table.columns else _SHORTHANDS.get(group, {}).get(name)


def searched(group: str, columns: Mapping[str, Column]) -> dict[str, Column]:
    renamed = RENAMED if group == "transaction" else {}
    found = {renamed.get(name, name): column for name, column in columns.items()}
    aliases = _FLAT | _ALIASES.get(group, {})
    return {alias: found[name] for alias, name in aliases.items() if name in found} | found
