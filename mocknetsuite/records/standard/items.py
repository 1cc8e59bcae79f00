"""Items."""

from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import Item
from mocknetsuite.records.standard.common import EXTERNAL_ID, INACTIVE, timestamps, titled_by
from mocknetsuite.records.types import Kind, RecordType

TYPES = (
    RecordType(
        "inventoryitem",
        "Inventory Item",
        (
            Field("itemid", "Item Name/Number", mandatory=True),
            Field("displayname", "Display Name"),
            Field("salesdescription", "Sales Description", FieldType.TEXTAREA),
            Field("cost", "Purchase Price", FieldType.CURRENCY),
            Field("baseprice", "Base Price", FieldType.CURRENCY),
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
