"""Vendors' bills and credits."""

from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.standard import applying, drawing, lines, rules
from mocknetsuite.records.standard.common import TERMS
from mocknetsuite.records.standard.subrecords import BILL_TO
from mocknetsuite.records.standard.transactions import (
    ACCOUNT,
    APPROVED,
    CREATED_FROM,
    DUE_DATE,
    NEXT_APPROVER,
    POSTING_PERIOD,
    approval_status,
    entity,
    transaction,
)

_TOTAL = {"usertotal": lambda bill: bill.get("total")}

VENDOR_BILL = transaction(
    "vendorbill",
    "Bill",
    entity("Vendor", "vendor"),
    approval_status(default=APPROVED),
    POSTING_PERIOD,
    CREATED_FROM,
    ACCOUNT,
    DUE_DATE,
    TERMS,
    NEXT_APPROVER,
    Field("paymenthold", "Payment Hold", FieldType.CHECKBOX),
    *applying.OWED,
    BILL_TO,
    code="VendBill",
    prefix="BILL",
    permission="TRAN_VENDBILL",
    statuses=applying.OWED_STATUSES,
    derived=_TOTAL,
    sublists=(lines.expenses(lines.ORDER_LINE), lines.bought(lines.ORDER_LINE)),
    own_rules=(lines.price_lines, rules.total_lines, rules.fall_due, drawing.draw, applying.owe),
    own_delete_rules=(drawing.give_back,),
)

VENDOR_CREDIT = transaction(
    "vendorcredit",
    "Bill Credit",
    entity("Vendor", "vendor"),
    POSTING_PERIOD,
    CREATED_FROM,
    ACCOUNT,
    *applying.APPLIED,
    code="VendCred",
    prefix="CREDIT",
    permission="TRAN_VENDCRED",
    statuses={},
    derived=_TOTAL,
    sublists=(lines.expenses(sign=-1), lines.bought(sign=-1), applying.sublist("vendorbill")),
    own_rules=(lines.price_lines, rules.total_lines, applying.apply),
    own_delete_rules=(applying.unapply,),
)

TYPES = (VENDOR_BILL, VENDOR_CREDIT)
