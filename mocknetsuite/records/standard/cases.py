"""Support cases."""

from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import OtherRecord
from mocknetsuite.records.standard import rules
from mocknetsuite.records.standard.common import (
    CUSTOM_FORM,
    EXTERNAL_ID,
    INACTIVE,
    plain,
    select,
    timestamps,
    titled_by,
)
from mocknetsuite.records.types import Kind, RecordType

# Assumed: an account has these statuses and priorities, under these IDs, and no others.
_STATUSES = {1: "Not Started", 2: "In Progress", 3: "Escalated", 4: "Re-Opened", 5: "Closed"}
_PRIORITIES = {1: "High", 2: "Medium", 3: "Low"}

TYPES = (
    RecordType(
        "supportcase",
        "Case",
        (
            Field("casenumber", "Number"),
            Field("title", "Subject", mandatory=True),
            select("company", "Company", "entity"),
            Field("status", "Status", FieldType.SELECT, mandatory=True, default=1, options=_STATUSES),
            Field("priority", "Priority", FieldType.SELECT, default=2, options=_PRIORITIES),
            select("assigned", "Assigned To", "entity"),
            select("contact", "Contact", "contact"),
            select("item", "Item", "item"),
            select("category", "Type", "supportcasetype"),
            select("origin", "Origin", "supportcaseorigin"),
            *plain(email="Email", phone="Phone"),
            *plain(FieldType.CLOBTEXT, incomingmessage="Message", outgoingmessage="Reply"),
            CUSTOM_FORM,
            EXTERNAL_ID,
            INACTIVE,
            *timestamps("createddate"),
        ),
        model=OtherRecord,
        kind=Kind.STANDARD,
        permission="LIST_CASE",
        title=titled_by("casenumber", "title"),
        optional=True,
        rules=(rules.numbered("", "casenumber"),),
    ),
)
