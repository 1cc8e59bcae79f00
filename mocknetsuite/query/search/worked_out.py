"""The columns that a search has and no record stores."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from mocknetsuite.query import catalog, transactions, tree
from mocknetsuite.query.columns import LINE, RECORD, physical
from mocknetsuite.query.tables import Column
from mocknetsuite.query.tree import Node, Slot
from mocknetsuite.query.values import ValueType
from mocknetsuite.records import schema
from mocknetsuite.records.fields import FieldType
from mocknetsuite.records.standard.rules import status_name

Columns = Mapping[str, Column]

# Assumed: a search shows the amounts and quantities of a credit or a return as negative, and likewise the
# amount on a payment's row that lowers its account's balance.
_REVERSALS = ("creditmemo", "cashrefund", "returnauthorization", "vendorcredit")
_NEGATIVE_ON_MAIN_LINE = (*_REVERSALS, "vendorpayment", "customerrefund")
_NEGATIVE_ON_LINES = (*_REVERSALS, "vendorpayment", "customerpayment")

_TYPE = tree.column("type", RECORD)
_IS_MAIN_LINE = tree.equal(tree.column("sequence", LINE), tree.integer(0))


def of(group: str, declared: Columns, *, lines: bool) -> Columns:
    if group == "transaction":
        header = {**declared, **_header(declared)}
        for name in transactions.ONLY_IN_SUITEQL:
            del header[name]
        return {**header, **(_lines(header) if lines else _main_line(header))}
    return {**declared, **_entities(declared)} if group == "entity" else declared


def _header(declared: Columns) -> Columns:
    types = schema.types_in("transaction")
    name = transactions.by_status(types, lambda member, letter, label: status_name(label))
    label = transactions.by_status(types, lambda member, letter, label: label)
    status = replace(Column.of(FieldType.KEYWORD, name, label), criterion=declared["status"].criterion)
    postings = catalog.table("transactionaccountingline")
    assert postings
    return {
        "status": status,
        "statusref": status,
        "memomain": declared["memo"],
        "mainname": declared["entity"],
        "total": _negated(declared["total"], _is(_REVERSALS)),
        "transactionname": physical(FieldType.TEXT, "title"),
        "posting": postings.columns["posting"],
        # Assumed: no transaction is memorized, voided or taxed.
        **dict.fromkeys(["memorized", "voided"], transactions.NEVER),
        "taxtotal": Column.of(FieldType.CURRENCY, tree.integer(0)),
        "taxamount": Column.of(FieldType.CURRENCY, Slot(ValueType.NUMBER).term.node),
    }


def _main_line(header: Columns) -> Columns:
    amount = _negated(physical(FieldType.CURRENCY, "total"), _is(_NEGATIVE_ON_MAIN_LINE))
    return {"amount": amount, "mainline": Column.of(FieldType.CHECKBOX, tree.text("T"))}


def _lines(header: Columns) -> Columns:
    # Documented: without a mainline filter the header and each line are rows, all with the header's fields.
    found = transactions.line_fields(header, schema.types_in("transaction"))
    # Assumed: a journal line's amount is its debit less its credit.
    amount = tree.coalesce(found["amount"].value.node, transactions.LEDGER_AMOUNT.value.node)
    negative = tree.when(_IS_MAIN_LINE, _is(_NEGATIVE_ON_MAIN_LINE), _is(_NEGATIVE_ON_LINES))
    return {
        **found,
        "amount": _negated(Column.of(FieldType.CURRENCY, amount), negative),
        "quantity": _negated(found["quantity"], _is(_REVERSALS)),
        # Assumed: the item on a work order's main line is its assembly.
        "item": transactions.either(_IS_MAIN_LINE, header["assemblyitem"], found["item"]),
        "debit": transactions.DEBIT,
        "credit": transactions.CREDIT,
        "shipping": transactions.NEVER,
        "cogs": transactions.NEVER,
    }


def _entities(declared: Columns) -> Columns:
    # Assumed: entities are not numbered, so an entity's name is its ID.
    found = {"altname": declared["entityid"]}
    return {**found, "status": declared["entitystatus"]} if "entitystatus" in declared else found


def _is(type_ids: Iterable[str]) -> Node:
    return tree.one_of(_TYPE, map(tree.text, type_ids))


def _negated(column: Column, condition: Node) -> Column:
    node = tree.when(condition, tree.op("negate", column.value.node), column.value.node)
    return replace(column, value=replace(column.value, node=node))
