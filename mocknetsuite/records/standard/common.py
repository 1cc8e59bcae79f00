"""Fields and declarations that many record types share."""

from collections.abc import Callable
from typing import Any

from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import OtherRecord, Record
from mocknetsuite.records.types import Draft, Kind, RecordType

# Every account starts with these two, so that records have something to default to.
ROOT_SUBSIDIARY = BASE_CURRENCY = 1

NAME = Field("name", "Name", mandatory=True)
EXTERNAL_ID = Field("externalid", "External ID", column="externalid")
INACTIVE = Field("isinactive", "Inactive", FieldType.CHECKBOX, column="isinactive")


def select(field_id: str, label: str, source: str, **details: Any) -> Field:
    return Field(field_id, label, FieldType.SELECT, source=source, **details)


def timestamps(created: str = "datecreated", modified: str = "lastmodifieddate") -> tuple[Field, Field]:
    """The two that every record has, under the ids that its type gives them."""
    return (
        Field(created, "Date Created", FieldType.DATETIMETZ, column="created", computed=True),
        Field(modified, "Last Modified", FieldType.DATETIMETZ, column="lastmodified", computed=True),
    )


def titled_by(*field_ids: str) -> Callable[[Draft], str]:
    def title(draft: Draft) -> str:
        parts = [str(draft.values[field_id]) for field_id in field_ids if field_id in draft.values]
        return " ".join(parts) or str(draft.id)

    return title


def custom_record(
    type_id: str, label: str, fields: tuple[Field, ...], model: type[Record] = OtherRecord
) -> RecordType:
    return RecordType(
        type_id,
        label,
        (*fields, EXTERNAL_ID, INACTIVE, *timestamps("created", "lastmodified")),
        model=model,
        kind=Kind.CUSTOM,
        permission="LIST_CUSTRECORDENTRY",
        title=titled_by("name"),
    )


CURRENCY = select("currency", "Currency", "currency", mandatory=True, default=BASE_CURRENCY)
