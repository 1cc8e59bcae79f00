"""The account's record types: those registered in code, and its customization on top."""

from collections.abc import Mapping
from dataclasses import replace

from mocknetsuite.account.revision import cached
from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.records.models import CustomField, CustomRecordType
from mocknetsuite.records.standard.common import NAME, custom_record
from mocknetsuite.records.types import RecordType

_registered: dict[str, RecordType] = {}


def register(*record_types: RecordType) -> None:
    _registered.update((record_type.id, record_type) for record_type in record_types)


@cached
def record_types() -> Mapping[str, RecordType]:
    declared = dict(_registered)
    for custom in CustomRecordType.objects.order_by("pk"):
        fields = (NAME,) if custom.include_name else ()
        declared[custom.scriptid] = replace(
            custom_record(custom.scriptid, custom.name, fields), optimistic_locking=custom.optimistic_locking
        )
    custom_fields = list(CustomField.objects.order_by("pk"))
    return {type_id: _customized(declared[type_id], custom_fields) for type_id in declared}


def record_type(type_id: str) -> RecordType:
    if found := record_types().get(type_id := str(type_id).lower()):
        return found
    if type_id.startswith("custom"):
        # Reported: a record type that the account does not have gets INVALID_RCRD_TYPE.
        raise SuiteScriptError("INVALID_RCRD_TYPE", f"The record type [{type_id.upper()}] is invalid.")
    raise NotSimulated(f"the record type {type_id!r}")


def types_in(source: str) -> list[RecordType]:
    """The types that a select's source stands for: one, or all of a group. They share a table."""
    return [found for found in record_types().values() if found.group == source] or [record_type(source)]


def _customized(declared: RecordType, custom_fields: list[CustomField]) -> RecordType:
    own = [field for field in custom_fields if declared.id in field.applies_to]
    columns = [field.as_field() for field in own if field.on_lines]
    return replace(
        declared.extended(field.as_field() for field in own if not field.on_lines),
        sublists=tuple(sublist.extended(columns) for sublist in declared.sublists),
    )
