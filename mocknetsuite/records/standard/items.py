"""Items."""

from typing import Any

from mocknetsuite.records import store
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import Item
from mocknetsuite.records.standard.common import (
    CLASSIFICATIONS,
    CUSTOM_FORM,
    EXTERNAL_ID,
    INACTIVE,
    no_loop,
    plain,
    select,
    timestamps,
    titled_by,
)
from mocknetsuite.records.types import Kind, RecordType, Sublist

_ALWAYS_FULFILLED = ("InvtPart", "Assembly", "Kit")

_DESCRIPTION = Field("description", "Description", FieldType.TEXTAREA)
_SOLD = (
    Field("salesdescription", "Sales Description", FieldType.TEXTAREA),
    Field("baseprice", "Base Price", FieldType.CURRENCY, per_unit=True),
    *plain(upccode="UPC Code"),
    Field("weight", "Weight", FieldType.FLOAT),
    select("incomeaccount", "Income Account", "account"),
    select("taxschedule", "Tax Schedule", "taxschedule"),
)
_BOUGHT = (
    Field("cost", "Purchase Price", FieldType.CURRENCY, per_unit=True),
    Field("purchasedescription", "Purchase Description", FieldType.TEXTAREA),
    *plain(vendorname="Vendor Name/Code", manufacturer="Manufacturer", mpn="MPN"),
    *plain(FieldType.CHECKBOX, isdropshipitem="Drop Ship Item", isspecialorderitem="Special Order Item"),
)
_STOCKED = (
    *_SOLD,
    *_BOUGHT,
    select("assetaccount", "Asset Account", "account"),
    select("cogsaccount", "COGS Account", "account"),
    Field("usebins", "Use Bins", FieldType.CHECKBOX),
)
_MEMBERS = Sublist(
    "member",
    "Components",
    (
        select("item", "Item", "item", mandatory=True),
        Field("quantity", "Quantity", FieldType.FLOAT, mandatory=True, default=1),
    ),
)


def is_fulfillable(item_id: int) -> bool:
    item_type, values = store.glance("item", item_id, "isfulfillable")
    return item_type.code in _ALWAYS_FULFILLED or bool(values.get("isfulfillable"))


def type_code(item_id: int | None) -> str | None:
    return store.glance("item", item_id)[0].code if item_id else None


def is_remark(item_id: int | None) -> bool:
    """Whether a line with this item only qualifies the lines above it."""
    return type_code(item_id) in ("Discount", "Description")


def item(type_id: str, label: str, code: str, *fields: Field, **details: Any) -> RecordType:
    return RecordType(
        type_id,
        label,
        (
            Field("itemid", "Item Name/Number", mandatory=True),
            Field("displayname", "Display Name"),
            *fields,
            select("parent", "Subitem of", "item"),
            Field("subsidiary", "Subsidiary", FieldType.MULTISELECT, source="subsidiary"),
            *CLASSIFICATIONS,
            CUSTOM_FORM,
            EXTERNAL_ID,
            INACTIVE,
            *timestamps(created="createddate"),
        ),
        model=Item,
        kind=Kind.STANDARD,
        code=code,
        permission="LIST_ITEM",
        title=titled_by("itemid"),
        rules=(no_loop("parent"),),
        derived={"itemtype": lambda values: code},
        **details,
    )


def _stocked(type_id: str, label: str, code: str, *fields: Field, **details: Any) -> list[RecordType]:
    """The plain type, and its lot-numbered and serialized kinds."""
    kinds = {"": "", "lotnumbered": "Lot Numbered ", "serialized": "Serialized "}
    return [
        item(
            kind + type_id,
            name + label,
            code,
            *_STOCKED,
            *fields,
            family=type_id if kind else "",
            fixed={"islotitem": kind == "lotnumbered", "isserialitem": kind == "serialized"},
            **details,
        )
        for kind, name in kinds.items()
    ]


def _unstocked(type_id: str, label: str, code: str, *, fulfillable: bool) -> RecordType:
    return item(
        type_id,
        label,
        code,
        *_SOLD,
        *_BOUGHT,
        select("expenseaccount", "Expense Account", "account"),
        Field("isfulfillable", "Can be Fulfilled/Received", FieldType.CHECKBOX, default=fulfillable),
    )


# Assumed: the codes of the item types, InvtPart apart, and that a non-inventory item starts out as one
# that can be fulfilled, while a service or another charge does not.
TYPES = (
    *_stocked("inventoryitem", "Inventory Item", "InvtPart"),
    *_stocked("assemblyitem", "Assembly Item", "Assembly", _DESCRIPTION, sublists=(_MEMBERS,)),
    item("kititem", "Kit Item", "Kit", *_SOLD, _DESCRIPTION, sublists=(_MEMBERS,)),
    _unstocked("noninventoryitem", "Non-inventory Item", "NonInvtPart", fulfillable=True),
    _unstocked("serviceitem", "Service Item", "Service", fulfillable=False),
    _unstocked("otherchargeitem", "Other Charge Item", "OthCharge", fulfillable=False),
    item(
        "discountitem",
        "Discount Item",
        "Discount",
        _DESCRIPTION,
        Field("rate", "Rate", FieldType.CURRENCY, per_unit=True),
        select("account", "Account", "account"),
    ),
    item("descriptionitem", "Description Item", "Description", _DESCRIPTION),
)
