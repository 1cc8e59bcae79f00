"""Items."""

from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import Item
from mocknetsuite.records.standard.common import (
    CLASSIFICATIONS,
    EXTERNAL_ID,
    INACTIVE,
    select,
    timestamps,
    titled_by,
)
from mocknetsuite.records.types import Kind, RecordType

TYPES = (
    RecordType(
        "inventoryitem",
        "Inventory Item",
        (
            Field("itemid", "Item Name/Number", mandatory=True),
            Field("displayname", "Display Name"),
            Field("salesdescription", "Sales Description", FieldType.TEXTAREA),
            Field("cost", "Purchase Price", FieldType.CURRENCY, per_unit=True),
            Field("baseprice", "Base Price", FieldType.CURRENCY, per_unit=True),
            Field("purchasedescription", "Purchase Description", FieldType.TEXTAREA),
            Field("upccode", "UPC Code"),
            Field("vendorname", "Vendor Name/Code"),
            Field("weight", "Weight", FieldType.FLOAT),
            select("incomeaccount", "Income Account", "account"),
            select("assetaccount", "Asset Account", "account"),
            select("cogsaccount", "COGS Account", "account"),
            select("taxschedule", "Tax Schedule", "taxschedule"),
            *CLASSIFICATIONS,
            EXTERNAL_ID,
            INACTIVE,
            *timestamps(created="createddate"),
        ),
        model=Item,
        kind=Kind.STANDARD,
        code="InvtPart",
        permission="LIST_ITEM",
        title=titled_by("itemid"),
    ),
)
