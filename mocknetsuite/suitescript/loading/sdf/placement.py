"""The record types that SDF's flags and numbers stand for, whether they are simulated or not."""

from mocknetsuite.suitescript.loading.sdf.nodes import Node, last_id

# Reported: a select names a standard list by a negative number, such as -2 for customers.
_NUMBERED = {
    "-2": "customer",
    "-3": "vendor",
    "-4": "employee",
    "-5": "partner",
    "-6": "contact",
    "-7": "job",
    "-9": "entity",
    "-10": "item",
    "-30": "transaction",
    "-101": "classification",
    "-102": "department",
    "-103": "location",
    "-105": "accountingperiod",
    "-112": "account",
    "-117": "subsidiary",
    "-122": "currency",
    "-126": "expensecategory",
    "-199": "term",
}

_SALES = "salesorder invoice cashsale estimate creditmemo cashrefund returnauthorization"
_PURCHASES = "purchaseorder vendorbill vendorcredit vendorreturnauthorization check"
# Assumed: the transactions that each of a custom field's Applies To boxes covers.
_TRANSACTIONS = {
    "sale": _SALES,
    "purchase": _PURCHASES,
    "expense": _PURCHASES,
    "expensereport": "expensereport",
    "journal": "journalentry advintercompanyjournalentry",
    "itemfulfillment": "itemfulfillment",
    "itemreceipt": "itemreceipt",
    "transferorder": "transferorder",
    "inventoryadjustment": "inventoryadjustment inventorytransfer",
    "customerpayment": "customerpayment customerdeposit customerrefund",
    "vendorpayment": "vendorpayment",
    "deposit": "deposit",
    "depositapplication": "depositapplication",
    "opportunity": "opportunity",
    "assemblybuild": "workorder assemblybuild",
    "build": "workorder assemblybuild",
}
_OTHERS = {
    "customer": "customer lead prospect",
    "vendor": "vendor",
    "employee": "employee",
    "contact": "contact",
    "partner": "partner",
    "project": "job",
    "inventory": "inventoryitem lotnumberedinventoryitem serializedinventoryitem",
    "noninventory": "noninventoryitem",
    "service": "serviceitem",
    "othercharge": "otherchargeitem",
    "itemassembly": "assemblyitem",
    "kit": "kititem",
    "case": "supportcase",
    "task": "task",
    "phonecall": "phonecall",
    "event": "calendarevent",
}
_FLAGS = {
    **{f"{prefix}{name}": types for prefix in ("body", "col") for name, types in _TRANSACTIONS.items()},
    **{f"appliesto{name}": types for name, types in _OTHERS.items()},
}


def record_type(text: str) -> str:
    return _NUMBERED.get(text) or last_id(text)


def applies_to(field: Node) -> list[str]:
    if field.tag == "customrecordcustomfield":
        return [field.owner]
    if field.tag == "othercustomfield":
        return [record_type(each) for each in field.words("rectype")]
    return sorted({each for flag, types in _FLAGS.items() if field.flag(flag) for each in types.split()})
