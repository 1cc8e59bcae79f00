"""The tables behind a query's record types, and the columns by which one is joined to another."""

from dataclasses import dataclass

from mocknetsuite.account import revision
from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import catalog
from mocknetsuite.query.tables import Column
from mocknetsuite.records import schema
from mocknetsuite.records.fields import FieldType


@dataclass(frozen=True)
class Relation:
    type: str
    #: Pairs of a column of its own and the parent's that it equals.
    on: tuple[tuple[str, str], ...] = ()

    @property
    def table(self) -> str:
        """That of its group, for a type such as salesorder."""
        found = None if catalog.table(self.type) else schema.record_types().get(self.type)
        return found.group if found else self.type

    def column(self, name: str) -> Column | None:
        found = catalog.table(self.table)
        return found.columns.get(name.lower()) if found else None


def to(field_id: str, target: str) -> Relation:
    return Relation(target.lower(), (("id", field_id),))


def back(field_id: str, source: str) -> Relation:
    return Relation(source.lower(), ((field_id, "id"),))


# Reported: autoJoin reaches a transaction's lines as transactionlines.
# Assumed: it reaches a line's postings as accountingimpact, and an entity's transactions as transactions.
_NAMED = {
    ("transaction", "transactionlines"): back("transaction", "transactionline"),
    ("entity", "transactions"): back("entity", "transaction"),
    ("transactionline", "accountingimpact"): Relation(
        "transactionaccountingline", (("transaction", "transaction"), ("transactionline", "id"))
    ),
}


def automatic(type_id: str, field_id: str) -> Relation:
    revision.refresh()
    record_type = schema.record_types().get(type_id)
    if named := _NAMED.get((record_type.group if record_type else type_id, field_id.lower())):
        return named
    column = Relation(type_id).column(field_id)
    field = (record_type.by_id.get(field_id.lower()) if record_type else None) or (
        column.field if column else None
    )
    if not (field and field.source and field.type == FieldType.SELECT):
        raise NotSimulated(f"the join {field_id!r} in a query of {type_id}")
    # Over all transactions, it points at another type of entity for each type of them.
    return to(field_id, "entity" if field.id == "entity" and not record_type else field.source)
