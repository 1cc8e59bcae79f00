"""NetSuite's other record types, which hold what they are given and work nothing out."""

from dataclasses import replace
from functools import partial
from typing import NoReturn

from mocknetsuite.errors import NotSimulated
from mocknetsuite.records.standard import entities, items, lines, lists
from mocknetsuite.records.standard.common import EXTERNAL_ID, NAME, select
from mocknetsuite.records.standard.transactions import transaction
from mocknetsuite.records.types import RecordType, Values

# Assumed: the codes of the transactions and items that are not declared.
_TRANSACTIONS = {
    "assemblybuild": "Build",
    "assemblyunbuild": "Unbuild",
    "bintransfer": "BinTrnfr",
    "binworksheet": "BinWksht",
    "blanketpurchaseorder": "BlankOrd",
    "check": "Check",
    "creditcardcharge": "CardChrg",
    "creditcardrefund": "CardRfnd",
    "customerpaymentauthorization": "CustAuth",
    "deposit": "Deposit",
    "depositapplication": "DepAppl",
    "estimate": "Estimate",
    "fulfillmentrequest": "FftReq",
    "intercompanyjournalentry": "Journal",
    "intercompanytransferorder": "TrnfrOrd",
    "inventorycostrevaluation": "InvReval",
    "inventorycount": "InvCount",
    "inventorystatuschange": "StatChng",
    "inventorytransfer": "InvTrnfr",
    "inventoryworksheet": "InvWksht",
    "opportunity": "Opprtnty",
    "paycheck": "Paycheck",
    "paycheckjournal": "PChkJrnl",
    "periodendjournal": "PEJrnl",
    "purchasecontract": "PurchCon",
    "purchaserequisition": "PurchReq",
    "revenuearrangement": "RevArrng",
    "revenuecommitment": "RevComm",
    "statisticaljournalentry": "Journal",
    "storepickupfulfillment": "StPickUp",
    "vendorprepayment": "VPrep",
    "vendorprepaymentapplication": "VPrepApp",
    "vendorreturnauthorization": "VendAuth",
    "wave": "Wave",
    "workorderclose": "WOClose",
    "workordercompletion": "WOCompl",
    "workorderissue": "WOIssue",
}
_ITEMS = {
    "downloaditem": "DwnLdItem",
    "giftcertificateitem": "GiftCert",
    "itemgroup": "Group",
    "markupitem": "Markup",
    "paymentitem": "Payment",
    "subtotalitem": "Subtotal",
}
_ENTITIES = ("genericresource", "job", "othername", "partner", "projecttemplate")

#: The account has records of these, but not as records, so it would be wrong to find none.
NOT_INFERRED = [
    "bundleinstallationscript",
    "clientscript",
    "custompurchase",
    "customrecord",
    "customsale",
    "customtransaction",
    "inventorydetail",
    "mapreducescript",
    "massupdatescript",
    "portlet",
    "restlet",
    "scheduledscript",
    "scheduledscriptinstance",
    "scriptdeployment",
    "suitelet",
    "usereventscript",
    "workflowactionscript",
    "consolidatedexchangerate",
    "message",
    "accountingbook",
    "customersubsidiaryrelationship",
    "vendorsubsidiaryrelationship",
    "subsidiarysettings",
]


def blank(type_id: str, label: str) -> RecordType:
    # Assumed: the permission for a type that is not declared is named after the type.
    permission = f"LIST_{type_id.upper()}"
    if type_id in _TRANSACTIONS:
        made = _transaction(type_id, label, _TRANSACTIONS[type_id])
    elif type_id in _ITEMS:
        made = items.item(type_id, label, _ITEMS[type_id])
    elif type_id in _ENTITIES:
        made = entities.entity(type_id, label, permission, entities.COMPANY_NAME, *entities.PERSON)
    else:
        name = replace(NAME, mandatory=False)
        made = lists.listed(type_id, label, permission, name, EXTERNAL_ID, title=("name", "title"))
    return replace(made, inferred=True, optional=True)


def _transaction(type_id: str, label: str, code: str) -> RecordType:
    sign = -1 if type_id in ("estimate", "opportunity", "vendorreturnauthorization") else 1
    return transaction(
        type_id,
        label,
        select("entity", "Name", "entity", column="entity"),
        code=code,
        prefix=code.upper(),
        permission=f"TRAN_{code.upper()}",
        statuses={},
        derived={name: partial(_refuse, type_id, name) for name in ("status", "statusref", "total")},
        sublists=(lines.item_lines(*lines.ITEM_LINE, sign=sign), lines.expenses(sign=sign)),
        own_rules=(),
    )


def _refuse(type_id: str, field_id: str, values: Values) -> NoReturn:
    raise NotSimulated(f"the field {field_id!r} of {type_id}, which NetSuite works out")
