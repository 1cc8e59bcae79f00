"""The lists that transactions refer to."""

from mocknetsuite import world
from mocknetsuite.account.roles import Identity
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import OtherRecord
from mocknetsuite.records.standard.common import (
    CURRENCY,
    EXTERNAL_ID,
    INACTIVE,
    NAME,
    no_loop,
    select,
    timestamps,
    titled_by,
)
from mocknetsuite.records.types import Draft, Kind, RecordType, Rule

# Assumed: the ids of the account types, COGS apart.
ACCOUNT_TYPES = {
    "Bank": "Bank",
    "AcctRec": "Accounts Receivable",
    "OthCurrAsset": "Other Current Asset",
    "FixedAsset": "Fixed Asset",
    "AcctPay": "Accounts Payable",
    "OthCurrLiab": "Other Current Liability",
    "Equity": "Equity",
    "Income": "Income",
    "COGS": "Cost of Goods Sold",
    "Expense": "Expense",
    "OthExpense": "Other Expense",
}


def _list(
    type_id: str,
    label: str,
    permission: str,
    *fields: Field,
    title: tuple[str, ...] = ("name",),
    rules: tuple[Rule, ...] = (),
) -> RecordType:
    return RecordType(
        type_id,
        label,
        (*fields, INACTIVE, *timestamps()),
        model=OtherRecord,
        kind=Kind.STANDARD,
        permission=permission,
        title=titled_by(*title),
        rules=rules,
    )


def _check_dates(period: Draft, by: Identity) -> None:
    if period.values["enddate"] < period.values["startdate"]:
        raise SuiteScriptError("USER_ERROR", "The end date must not be before the start date.")


def _check_rate(rate: Draft, by: Identity) -> None:
    if rate.values["exchangerate"] <= 0:
        raise SuiteScriptError("USER_ERROR", "The exchange rate must be greater than zero.")


TYPES = (
    _list("currency", "Currency", "LIST_CURRENCY", NAME, Field("symbol", "ISO Code", mandatory=True)),
    _list(
        "currencyrate",
        "Currency Exchange Rate",
        "LIST_FXRATE",
        select("basecurrency", "Base Currency", "currency", mandatory=True),
        select("transactioncurrency", "Source Currency", "currency", mandatory=True),
        Field("exchangerate", "Exchange Rate", FieldType.FLOAT, mandatory=True),
        Field("effectivedate", "Effective Date", FieldType.DATE, mandatory=True, default=world.today),
        EXTERNAL_ID,
        rules=(_check_rate,),
    ),
    _list(
        "emailtemplate",
        "Email Template",
        "ADMI_EMAILTEMPLATE",
        NAME,
        Field("subject", "Subject"),
        Field("content", "Content", FieldType.CLOBTEXT),
        Field("scriptid", "ID"),
        EXTERNAL_ID,
    ),
    _list(
        "subsidiary",
        "Subsidiary",
        "LIST_SUBSIDIARY",
        NAME,
        select("parent", "Parent Subsidiary", "subsidiary"),
        Field("legalname", "Legal Name"),
        Field("country", "Country", mandatory=True, default="US"),
        CURRENCY,
        Field("iselimination", "Elimination", FieldType.CHECKBOX),
        EXTERNAL_ID,
        rules=(no_loop("parent"),),
    ),
    _list(
        "location",
        "Location",
        "LIST_LOCATION",
        NAME,
        select("subsidiary", "Subsidiary", "subsidiary"),
        EXTERNAL_ID,
    ),
    _list(
        "account",
        "Account",
        "LIST_ACCOUNT",
        Field("acctnumber", "Number", mandatory=True),
        Field("acctname", "Name", mandatory=True),
        Field("accttype", "Type", FieldType.KEYWORD, mandatory=True, options=ACCOUNT_TYPES),
        select("parent", "Subaccount of", "account"),
        Field("eliminate", "Eliminate Intercompany Transactions", FieldType.CHECKBOX),
        EXTERNAL_ID,
        title=("acctnumber", "acctname"),
        rules=(no_loop("parent"),),
    ),
    _list(
        "accountingperiod",
        "Accounting Period",
        "ADMI_ACCTPERIODS",
        Field("periodname", "Period Name", mandatory=True),
        Field("startdate", "Start Date", FieldType.DATE, mandatory=True),
        Field("enddate", "End Date", FieldType.DATE, mandatory=True),
        Field("closed", "Closed", FieldType.CHECKBOX),
        Field("aplocked", "A/P Locked", FieldType.CHECKBOX),
        Field("alllocked", "All G/L Locked", FieldType.CHECKBOX),
        title=("periodname",),
        rules=(_check_dates,),
    ),
    _list(
        "expensecategory",
        "Expense Category",
        "LIST_CATEGORY",
        NAME,
        select("expenseacct", "Expense Account", "account", mandatory=True),
        Field("description", "Description"),
        EXTERNAL_ID,
    ),
)
