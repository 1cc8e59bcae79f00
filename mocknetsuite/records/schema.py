"""The account's record types: those registered in code, and its customization on top."""

from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import TypeVar

from mocknetsuite.account.revision import cached, pinned
from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.records.fields import Field
from mocknetsuite.records.models import CustomField, CustomRecordType
from mocknetsuite.records.standard.common import NAME, custom_record
from mocknetsuite.records.types import FieldSet, RecordType

Fields = TypeVar("Fields", bound=FieldSet)

CUSTOM_TYPES = ("customrecord", "customlist")

_registered: dict[str, RecordType] = {}


def register(*record_types: RecordType) -> None:
    _registered.update((record_type.id, record_type) for record_type in record_types)


@cached
@pinned()
def record_types() -> Mapping[str, RecordType]:
    declared = dict(_registered)
    for custom in CustomRecordType.objects.order_by("pk"):
        # Nothing says whether an inferred type has a name field, so a script may set one and need not.
        fields = (replace(NAME, mandatory=not custom.inferred),) if custom.include_name else ()
        declared[custom.scriptid] = replace(
            custom_record(custom.scriptid, custom.name, fields), optimistic_locking=custom.optimistic_locking
        )
    sources = _sources(declared)
    return {type_id: _customized(declared[type_id], sources) for type_id in declared}


@cached
def custom_fields() -> Mapping[str, CustomField]:
    return {field.scriptid: field for field in CustomField.objects.order_by("pk")}


def record_type(type_id: str) -> RecordType:
    if found := record_types().get(type_id := str(type_id).lower()):
        return found
    if type_id.startswith(CUSTOM_TYPES):
        # Reported: a record type that the account does not have gets INVALID_RCRD_TYPE.
        raise SuiteScriptError("INVALID_RCRD_TYPE", f"The record type [{type_id.upper()}] is invalid.")
    raise NotSimulated(f"the record type {type_id!r}")


def types_in(source: str) -> list[RecordType]:
    """The types that a select's source stands for: one, a family or a group. They share a table."""
    return _by_source().get(source) or [record_type(source)]


@cached
def _by_source() -> Mapping[str, list[RecordType]]:
    found = defaultdict(list)
    for each in record_types().values():
        for name in each.names:
            found[name].append(each)
    return found


def resolved(field: Field, sources: Container[str] | None = None) -> Field:
    # Assumed: a select of a list that the account does not have takes any id, which is also its text.
    if field.source and field.source not in (sources or _sources(record_types())):
        return replace(field, source="")
    return field


def _sources(types: Mapping[str, RecordType]) -> set[str]:
    return {*types, *(each.group for each in types.values())}


def _customized(declared: RecordType, sources: set[str]) -> RecordType:
    own = [
        field for field in custom_fields().values() if {declared.id, declared.family} & {*field.applies_to}
    ]

    def extended(fields: Fields, *, on_lines: bool | None) -> Fields:
        added = [field.as_field() for field in own if field.on_lines == on_lines]
        return replace(fields, fields=tuple(resolved(field, sources) for field in (*fields.fields, *added)))

    sublists = tuple(extended(sublist, on_lines=not sublist.inner or None) for sublist in declared.sublists)
    return replace(extended(declared, on_lines=False), sublists=sublists)
