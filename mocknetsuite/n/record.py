"""N/record."""

from collections.abc import Mapping
from typing import Any

from mocknetsuite.errors import NotSimulated, missing_argument
from mocknetsuite.scripting import saving
from mocknetsuite.scripting.steps import api
from mocknetsuite.scripting.views import RecordView


class Record(RecordView):
    @api
    def save(self, *, ignore_mandatory_fields: bool = False) -> int:
        return saving.save(self._draft, ignore_mandatory_fields=ignore_mandatory_fields)


@api
def create(type: str, *, is_dynamic: bool = False) -> Record:
    _check("record.create", is_dynamic, type=type)
    return Record(saving.create(type))


@api
def load(type: str, id: int | str, *, is_dynamic: bool = False) -> Record:
    _check("record.load", is_dynamic, type=type, id=id)
    return Record(saving.load(type, id))


@api
def transform(from_type: str, from_id: int | str, to_type: str, *, is_dynamic: bool = False) -> Record:
    _check("record.transform", is_dynamic, fromType=from_type, fromId=from_id, toType=to_type)
    return Record(saving.transform(from_type, from_id, to_type))


@api
def submit_fields(
    type: str, id: int | str, values: Mapping[str, Any], *, ignore_mandatory_fields: bool = False
) -> int:
    _check("record.submitFields", type=type, id=id)
    return saving.submit_fields(type, id, values, ignore_mandatory_fields=ignore_mandatory_fields)


@api
def delete(type: str, id: int | str) -> int:
    _check("record.delete", type=type, id=id)
    return saving.delete(type, id)


def _check(call: str, is_dynamic: bool = False, **required: Any) -> None:
    if is_dynamic:
        raise NotSimulated("dynamic mode in N/record")
    for argument, value in required.items():
        if value in (None, ""):
            raise missing_argument(call, argument)
