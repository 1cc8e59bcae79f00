"""The three tables that transactions make: headers, lines and postings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from sqlglot import exp

from mocknetsuite.query import columns, tree
from mocknetsuite.query.columns import LINE, RECORD, physical
from mocknetsuite.query.tables import Column, Table, stored_in
from mocknetsuite.query.tree import Node
from mocknetsuite.records.fields import FieldType
from mocknetsuite.records.models import Transaction, TransactionLine
from mocknetsuite.records.standard.transactions import APPROVED
from mocknetsuite.records.types import RecordType

# Reported: SuiteQL refuses subsidiary, createdfrom and location on transaction, and amount, line, debit
# and credit on transactionline, at least through some channels.
# Assumed: it refuses them everywhere, so that a query which runs here runs there.
NOT_EXPOSED = {
    "transaction": ("subsidiary", "createdfrom", "location"),
    "transactionline": ("amount", "line", "debit", "credit"),
}

_TYPE = tree.column("type", RECORD)
_LEDGER_AMOUNT = tree.column("ledgeramount", LINE)
_IS_HEADER = tree.is_null(tree.column("sublist", LINE))
DEBIT = Column.of(FieldType.CURRENCY, tree.when(_LEDGER_AMOUNT > 0, _LEDGER_AMOUNT))
CREDIT = Column.of(FieldType.CURRENCY, tree.when(_LEDGER_AMOUNT < 0, tree.op("negate", _LEDGER_AMOUNT)))
LEDGER_AMOUNT = Column.of(FieldType.CURRENCY, _LEDGER_AMOUNT)
#: On a payment's row, the transaction that it pays.
PAID = tree.op("stored_integer", tree.op("json", tree.column("data", LINE), exp.var("doc")))
# Assumed: a transaction has no tax, shipping or cost-of-goods rows, so every row says F to being one.
NEVER = Column.of(FieldType.CHECKBOX, tree.text("F"))

_ROWS = tree.rows_of(
    stored_in(Transaction, RECORD),
    exp.Join(
        this=stored_in(TransactionLine, LINE),
        on=tree.equal(tree.column("transaction_id", LINE), tree.column("internalid", RECORD)),
    ),
)


def tables(declared: Table, types: Sequence[RecordType]) -> list[Table]:
    headers = replace(declared, columns={**declared.columns, **_header_columns(declared.columns, types)})
    owner = {"transaction": physical(FieldType.SELECT, "internalid", source="transaction")}
    lines = {**owner, **_line_columns(headers.columns, types)}
    postings = {**owner, **_posting_columns(headers.columns)}
    return [
        headers,
        replace(
            headers, name="transactionline", rows=_ROWS, columns=lines, key=(*owner, "linesequencenumber")
        ),
        replace(
            headers,
            name="transactionaccountingline",
            rows=_ROWS,
            columns=postings,
            key=(*owner, "transactionline"),
        ),
    ]


def line_fields(header: Mapping[str, Column], types: Sequence[RecordType]) -> dict[str, Column]:
    """The sublists' fields under their own ids, and what every line has."""
    sublists = [sublist for member in types for sublist in member.row_sublists]
    found = columns.declared([*sublists, columns.custom("custcol")], LINE)
    # Assumed: a line without an entity, a location or the like has its header's, but not its memo.
    for name in [
        name for name in found if name in header and found[name].field_type == header[name].field_type
    ]:
        inherits = _IS_HEADER if name == "memo" else tree.is_null(found[name].value.node)
        found[name] = _either(inherits, header[name], found[name])
    # What a purchase has received is searched under the same name as what a sale has shipped.
    found["quantityfulfilled"] = columns.first_of(found["quantityfulfilled"], found.pop("quantityreceived"))
    return {
        **found,
        "mainline": physical(FieldType.CHECKBOX, "mainline", LINE),
        "linesequencenumber": physical(FieldType.INTEGER, "sequence", LINE),
        "account": _account(),
        "subsidiary": physical(FieldType.SELECT, "subsidiary", LINE, source="subsidiary"),
        "taxline": NEVER,
    }


def by_status(types: Sequence[RecordType], spell: Callable[[RecordType, str, str], str]) -> Node:
    """A transaction's status, as spelled from its type, its letter and its label."""
    texts = {
        f"{member.id}:{letter}": spell(member, letter, label)
        for member in types
        for letter, label in (member.field("status").options or {}).items()
    }
    return tree.translated(tree.op("concat", _TYPE, tree.text(":"), tree.column("status", RECORD)), texts)


def _header_columns(declared: Mapping[str, Column], types: Sequence[RecordType]) -> dict[str, Column]:
    # Reported: a status selects as its letter in SuiteQL, and filters as SalesOrd:B in a search.
    # Assumed: BUILTIN.DF gives it as "Sales Order : Pending Fulfillment".
    label = by_status(types, lambda member, letter, label: f"{member.label} : {label}")
    criterion = by_status(types, lambda member, letter, label: f"{member.code}:{letter}")
    return {
        "status": Column.of(FieldType.KEYWORD, tree.column("status", RECORD), label, criterion),
        # Assumed: every exchange rate is 1, so a foreign amount is the amount itself.
        "foreigntotal": declared["total"],
    }


def _line_columns(header: Mapping[str, Column], types: Sequence[RecordType]) -> dict[str, Column]:
    found = {name: header[name] for name in NOT_EXPOSED["transaction"] if name in header}
    found |= line_fields(header, types)
    # Reported: in SuiteQL a line's amounts and quantity have the ledger's sign, so a sale's are negative.
    if quantity := found.get("quantity"):
        credited = [member.id for member in types if any(sublist.sign < 0 for sublist in member.sublists)]
        is_credit = tree.any_of([tree.equal(_TYPE, tree.text(type_id)) for type_id in credited])
        signed = tree.when(is_credit, tree.op("negate", quantity.value.node), quantity.value.node)
        found["quantity"] = Column.of(FieldType.FLOAT, signed)
    if "quantityfulfilled" in found:
        found["quantityshiprecv"] = found.pop("quantityfulfilled")
    found["expenseaccount"] = found.pop("account")
    return {
        "id": found["line"],
        **found,
        "netamount": LEDGER_AMOUNT,
        "foreignamount": LEDGER_AMOUNT,
        "debitforeignamount": DEBIT,
        "creditforeignamount": CREDIT,
        "iscogs": NEVER,
    }


def _posting_columns(header: Mapping[str, Column]) -> dict[str, Column]:
    # Assumed: a transaction posts if it has a posting period and neither awaits nor was refused approval.
    approval = tree.coalesce(header["approvalstatus"].value.node, tree.integer(APPROVED))
    has_period = tree.op("not", tree.is_null(header["postingperiod"].value.node))
    posts = tree.all_of([has_period, tree.equal(approval, tree.integer(APPROVED))])
    return {
        "transactionline": physical(FieldType.INTEGER, "line", LINE),
        "account": _account(),
        "debit": DEBIT,
        "credit": CREDIT,
        "amount": LEDGER_AMOUNT,
        "posting": Column.of(FieldType.CHECKBOX, tree.when(posts, tree.text("T"), tree.text("F"))),
        "accountingbook": Column.of(FieldType.INTEGER, tree.integer(1)),
    }


def _account() -> Column:
    return physical(FieldType.SELECT, "account", LINE, source="account")


def _either(condition: Node, first: Column, second: Column) -> Column:
    value = replace(first.value, node=tree.when(condition, first.value.node, second.value.node))
    if not (first.label and second.label):
        return Column(value, first.field_type)
    label = replace(first.label, node=tree.when(condition, first.label.node, second.label.node))
    return Column(value, first.field_type, label)
