"""The words by which exports name fields and record types."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from mocknetsuite.importing.exports.options import BY_EXTERNAL_ID, BY_ID
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.standard.common import TitledBy
from mocknetsuite.records.types import FieldSet, Kind, RecordType

BODY, LINE = "body", "line"
#: A reference by name, whose column leaves out the records above it.
BY_LAST_NAME = "last name"

#: Columns that say what a row is, and fill no field.
INTERNAL_ID = Field("internalid", "Internal ID", FieldType.INTEGER)
TYPE = Field("recordtype", "Record Type")
MAIN_LINE = Field("mainline", "Main Line")
ITEM_TYPE = Field("itemtype", "Item Type")
EXTRA_ROWS = (Field("taxline", "Tax Line"), Field("shipping", "Shipping Line"), Field("cogs", "COGS Line"))

# Documented: searches label some fields differently from the record, and know some by other ids.
_OTHER_NAMES = {
    "id": "internalid",
    "type": "recordtype",
    "transactiontype": "recordtype",
    "documentnumber": "tranid",
    "number": "tranid acctnumber",
    "referenceno": "tranid",
    "entity": "customer",
    "appliedtotransaction": "doc",
    "name": "entity customer entityid itemid acctname periodname altname companyname title",
    "mainname": "entity customer",
    "mainlinename": "entity customer",
    "customer": "entity",
    "customerproject": "entity",
    "vendor": "entity",
    "itemname": "item itemid",
    "account": "acctname",
    "accountname": "account acctname",
    "accountnumber": "account acctnumber",
    "accounttype": "accttype",
    "fullname": "name entityid itemid acctname",
    "date": "trandate",
    "transactiondate": "trandate",
    "period": "postingperiod",
    "duedatereceiveby": "duedate",
    "pochecknumber": "otherrefnum",
    "ponumber": "otherrefnum",
    "datecreated": "createddate created",
    "memomain": "memo",
    "memo": "description",
    "description": "salesdescription",
    "amount": "payment total",
    "amounttransactiontotal": "total",
    "foreigntotal": "total",
    "usertotal": "total",
    "foreignamount": "amount",
    "fxamount": "payment total amount",
    "amountdebit": "debit",
    "debitamount": "debit",
    "amountcredit": "credit",
    "creditamount": "credit",
    "itemrate": "rate",
    "unitprice": "rate",
    "qty": "quantity",
    "quantity": "adjustqtyby",
    "quantityfulfilledreceived": "quantityfulfilled quantityreceived",
    "quantityshiprecv": "quantityfulfilled quantityreceived",
    "expensecategory": "category",
    "expensedate": "expensedate",
    "primarysubsidiary": "subsidiary",
    "primarycurrency": "currency",
    "isindividual": "isperson",
    "emailaddress": "email",
    "parent": "parent",
    "subitemof": "parent",
    "shippingmethod": "shipmethod",
}
_SUMMARY = re.compile(r"\A(sum|maximum|minimum|group) of ")
_QUALIFIER = re.compile(r"\((custom[a-z ]*|no hierarchy|main|line|req|foreign currency)\)")
_REFERENCE = re.compile(r"(.+?)(internalid|externalid|id)")


@dataclass(frozen=True)
class Heading:
    words: str
    #: BODY, LINE or a sublist's id, if the header says where its field is.
    scope: str = ""
    by: str = ""


@functools.lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Text without what varies from one writer to the next."""
    return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))


def headings(header: str, record_type: RecordType) -> list[Heading]:
    """The ways to read a header, the most literal first."""
    text = _SUMMARY.sub("", normalize("NFKC", header).casefold().strip("\ufeff"))
    qualifiers, text = set(_QUALIFIER.findall(text)), _QUALIFIER.sub("", text)
    scope = BODY if qualifiers & {"main", "custom body"} else ""
    scope = LINE if qualifiers & {"line", "custom column"} else scope
    # Reported: the column that marks a transaction's main line is headed *.
    plain = MAIN_LINE.id if text.strip() == "*" else words(text)
    found = [Heading(words(header)), Heading(plain, scope, BY_LAST_NAME * ("no hierarchy" in qualifiers))]
    if qualifiers & {"main", "line", "no hierarchy"}:
        del found[0]
    if plain.endswith("nohierarchy"):
        found.append(Heading(plain.removesuffix("nohierarchy"), scope, BY_LAST_NAME))
    if plain in ("memomain", "mainname", "mainlinename"):
        found = [Heading(plain, BODY)]
    if parts := _REFERENCE.fullmatch(plain):
        found.append(Heading(parts[1], scope, BY_EXTERNAL_ID if parts[2] == "externalid" else BY_ID))
    for sublist in record_type.sublists:
        if len(halves := re.split("[.:]", text, maxsplit=1)) == 2 and is_called(sublist, halves[0]):
            found.append(Heading(words(halves[1]), sublist.id))
    return found


def meant(heading: Heading, fields: Sequence[Field]) -> list[tuple[int, Field]]:
    """The fields that a heading may mean, each with its rank: by id, then by label, then by another name."""
    others = _OTHER_NAMES.get(heading.words, "").split()
    ranked = [
        (names.index(heading.words) if heading.words in names else 2 + others.index(each.id), each)
        for each in fields
        if heading.words in (names := (words(each.id), words(each.label))) or each.id in others
        if not heading.by or each.type in (FieldType.SELECT, FieldType.MULTISELECT)
    ]
    return sorted(ranked, key=lambda each: each[0]) if heading.words else []


def is_called(fields: FieldSet, text: str) -> bool:
    names = [fields.id, fields.label, getattr(fields, "code", "")]
    said = words(text)
    return bool(said) and any(words(name) in (said, f"{said}item", f"{said}entry") for name in names)


def name_fields(record_type: RecordType) -> tuple[str, ...]:
    """The fields from which its title is made."""
    if record_type.kind is Kind.TRANSACTION:
        return ("tranid",)
    return record_type.title.field_ids if isinstance(record_type.title, TitledBy) else ()
