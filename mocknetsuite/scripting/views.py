"""A record as a script sees it."""

from typing import Any

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records import references
from mocknetsuite.records.conversion import for_scripts
from mocknetsuite.records.fields import Field
from mocknetsuite.records.types import Draft, Values
from mocknetsuite.scripting.steps import api


class RecordView:
    """Getters and setters in standard mode, without `save`: what user events and workflow actions get."""

    def __init__(self, draft: Draft, *, read_only: bool = False) -> None:
        self._draft = draft
        self._read_only = read_only
        self._set: set[str] = set()

    @property
    def id(self) -> int | None:
        return self._draft.id

    @property
    def type(self) -> str:
        return self._draft.type.id

    @api
    def get_value(self, field_id: str) -> Any:
        return _shown(self._draft.type.field(field_id), self._draft.values)

    @api
    def get_text(self, field_id: str) -> str:
        # Documented: in standard mode getText fails on a new record, and on a field after setValue.
        if self._draft.id is None or field_id in self._set:
            raise SuiteScriptError(
                "SSS_INVALID_API_USAGE",
                "Invalid API usage. You must use getValue to return the value set with setValue.",
            )
        return references.text(self._draft.type.field(field_id), self._draft.values.get(field_id))

    @api
    def set_value(self, field_id: str, value: Any) -> None:
        self._writable().set(field_id, value)
        self._set.add(field_id)

    @api
    def get_line_count(self, sublist_id: str) -> int:
        return len(self._draft.sublist(sublist_id))

    @api
    def get_sublist_value(self, sublist_id: str, field_id: str, line: int) -> Any:
        return _shown(
            self._draft.type.sublist(sublist_id).field(field_id), self._draft.line(sublist_id, line)
        )

    @api
    def set_sublist_value(self, sublist_id: str, field_id: str, line: int, value: Any) -> None:
        self._writable().set_on_line(sublist_id, line, field_id, value)

    @api
    def remove_line(self, sublist_id: str, line: int) -> None:
        self._draft.line(sublist_id, line)
        del self._writable().sublist(sublist_id)[line]

    def _writable(self) -> Draft:
        if self._read_only:
            raise SuiteScriptError("SSS_READ_ONLY_RECORD", "This copy of the record cannot be changed.")
        return self._draft


def _shown(field: Field, values: Values) -> Any:
    # Assumed: an empty field reads as '', and `status` as its label.
    if field.id == "status":
        return references.text(field, values.get(field.id))
    return "" if (value := for_scripts(field, values.get(field.id))) is None else value
