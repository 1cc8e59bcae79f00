"""A record as a script sees it."""

from collections.abc import Callable
from typing import Any, Self

from mocknetsuite.records import children
from mocknetsuite.records.types import Draft
from mocknetsuite.scripting import cells, layout
from mocknetsuite.scripting.cells import Cell
from mocknetsuite.scripting.editing import Editor, Lines
from mocknetsuite.scripting.layout import FieldView, SublistView
from mocknetsuite.scripting.steps import api


class RecordView:
    """A record without `save`: what user events and workflow actions get, and a subrecord.

    No client script runs, so `ignoreFieldChange` and its like have nothing to turn off.
    """

    def __init__(self, record: Draft | Editor, *, read_only: bool = False) -> None:
        self._editor = record if isinstance(record, Editor) else Editor(record, read_only=read_only)
        self._saved_as: int | None = None

    @property
    def id(self) -> int | None:
        return self._saved_as or self._editor.draft.id

    @property
    def type(self) -> str:
        return self._editor.draft.type.id

    @property
    def is_dynamic(self) -> bool:
        return self._editor.dynamic

    @property
    def is_new(self) -> bool:
        return self._editor.draft.id is None

    @property
    def is_read_only(self) -> bool:
        return self._editor.read_only

    @api
    def to_json(self) -> dict[str, Any]:
        return layout.serialised(self._editor)

    # The body.

    @api
    def get_value(self, field_id: str) -> Any:
        return self._body(field_id).value()

    @api
    def get_text(self, field_id: str) -> Any:
        return self._body(field_id).text()

    @api
    def set_value(self, field_id: str, value: Any) -> Self:
        self._body(field_id).set_value(value)
        return self

    @api
    def set_text(self, field_id: str, text: Any) -> Self:
        self._body(field_id).set_text(text)
        return self

    @api
    def get_field(self, field_id: str) -> FieldView | None:
        return layout.described(self._body(field_id))

    @api
    def get_fields(self) -> list[str]:
        return list(self._editor.draft.type.by_id)

    @api
    def get_subrecord(self, field_id: str) -> "RecordView":
        return RecordView(self._body(field_id).subrecord())

    @api
    def has_subrecord(self, field_id: str) -> bool:
        return self._body(field_id).has_subrecord()

    @api
    def remove_subrecord(self, field_id: str) -> Self:
        self._body(field_id).remove_subrecord()
        return self

    # Lines, in either mode.

    @api
    def get_sublists(self) -> list[str]:
        record_type = self._editor.draft.type
        return [*(sublist.id for sublist in record_type.sublists), *children.sublist_ids(record_type)]

    @api
    def get_sublist(self, sublist_id: str) -> SublistView:
        return SublistView(self._editor.sublist(sublist_id))

    @api
    def get_sublist_fields(self, sublist_id: str) -> list[str]:
        return list(self._editor.sublist(sublist_id).fields.by_id)

    @api
    def get_sublist_field(self, sublist_id: str, field_id: str, line: int) -> FieldView | None:
        return layout.described(self._on_line(sublist_id, field_id, line))

    @api
    def get_line_count(self, sublist_id: str) -> int:
        return len(self._editor.sublist(sublist_id).all)

    @api
    def get_sublist_value(self, sublist_id: str, field_id: str, line: int) -> Any:
        return self._on_line(sublist_id, field_id, line).value()

    @api
    def get_sublist_text(self, sublist_id: str, field_id: str, line: int) -> Any:
        return self._on_line(sublist_id, field_id, line).text()

    @api
    def find_sublist_line_with_value(self, sublist_id: str, field_id: str, value: Any) -> int:
        lines = range(self.get_line_count(sublist_id))
        return next((line for line in lines if self._on_line(sublist_id, field_id, line).holds(value)), -1)

    @api
    def has_sublist_subrecord(self, sublist_id: str, field_id: str, line: int) -> bool:
        return self._on_line(sublist_id, field_id, line).has_subrecord()

    @api
    def insert_line(self, sublist_id: str, line: int) -> Self:
        self._editor.sublist(sublist_id).insert(line)
        return self

    @api
    def remove_line(self, sublist_id: str, line: int) -> Self:
        self._editor.sublist(sublist_id).remove(line)
        return self

    # Lines in standard mode.

    @api
    def set_sublist_value(self, sublist_id: str, field_id: str, line: int, value: Any) -> Self:
        return self._set_on_line("setSublistValue", sublist_id, field_id, line, Cell.set_value, value)

    @api
    def set_sublist_text(self, sublist_id: str, field_id: str, line: int, text: Any) -> Self:
        return self._set_on_line("setSublistText", sublist_id, field_id, line, Cell.set_text, text)

    @api
    def get_sublist_subrecord(self, sublist_id: str, field_id: str, line: int) -> "RecordView":
        self._editor.require_mode("getSublistSubrecord", dynamic=False)
        if line == self.get_line_count(sublist_id):
            self.insert_line(sublist_id, line)
        return RecordView(self._on_line(sublist_id, field_id, line).subrecord())

    @api
    def remove_sublist_subrecord(self, sublist_id: str, field_id: str, line: int) -> Self:
        self._editor.require_mode("removeSublistSubrecord", dynamic=False)
        self._on_line(sublist_id, field_id, line).remove_subrecord()
        return self

    # Lines in dynamic mode.

    @api
    def select_line(self, sublist_id: str, line: int) -> Self:
        self._dynamic("selectLine", sublist_id).select(line)
        return self

    @api
    def select_new_line(self, sublist_id: str) -> Self:
        self._dynamic("selectNewLine", sublist_id).select(None)
        return self

    @api
    def commit_line(self, sublist_id: str) -> Self:
        self._dynamic("commitLine", sublist_id).commit()
        return self

    @api
    def cancel_line(self, sublist_id: str) -> Self:
        self._dynamic("cancelLine", sublist_id).select(None)
        return self

    @api
    def get_current_sublist_index(self, sublist_id: str) -> int:
        return self._dynamic("getCurrentSublistIndex", sublist_id).selected_index

    @api
    def get_current_sublist_value(self, sublist_id: str, field_id: str) -> Any:
        return self._current("getCurrentSublistValue", sublist_id, field_id).value()

    @api
    def get_current_sublist_text(self, sublist_id: str, field_id: str) -> Any:
        return self._current("getCurrentSublistText", sublist_id, field_id).text()

    @api
    def get_current_sublist_field(self, sublist_id: str, field_id: str) -> FieldView | None:
        return layout.described(self._current("getCurrentSublistField", sublist_id, field_id))

    @api
    def set_current_sublist_value(self, sublist_id: str, field_id: str, value: Any) -> Self:
        self._current("setCurrentSublistValue", sublist_id, field_id).set_value(value)
        return self

    @api
    def set_current_sublist_text(self, sublist_id: str, field_id: str, text: Any) -> Self:
        self._current("setCurrentSublistText", sublist_id, field_id).set_text(text)
        return self

    @api
    def get_current_sublist_subrecord(self, sublist_id: str, field_id: str) -> "RecordView":
        return RecordView(self._current("getCurrentSublistSubrecord", sublist_id, field_id).subrecord())

    @api
    def has_current_sublist_subrecord(self, sublist_id: str, field_id: str) -> bool:
        return self._current("hasCurrentSublistSubrecord", sublist_id, field_id).has_subrecord()

    @api
    def remove_current_sublist_subrecord(self, sublist_id: str, field_id: str) -> Self:
        self._current("removeCurrentSublistSubrecord", sublist_id, field_id).remove_subrecord()
        return self

    def _body(self, field_id: str) -> Cell:
        return cells.body(self._editor, field_id)

    def _on_line(self, sublist_id: str, field_id: str, line: int) -> Cell:
        lines = self._editor.sublist(sublist_id)
        return Cell(self._editor, lines, lines.at(line), field_id)

    def _set_on_line(
        self, method: str, sublist_id: str, field_id: str, line: int, put: Callable[..., None], given: Any
    ) -> Self:
        self._editor.require_mode(method, dynamic=False)
        if line == len((lines := self._editor.sublist(sublist_id)).all):
            # The index just past the last line starts a new one, unless the value is refused.
            put(cell := Cell(self._editor, lines, lines.fields.defaults(), field_id), given)
            lines.splice(line, 0, cell.values)
        else:
            put(self._on_line(sublist_id, field_id, line), given)
        return self

    def _dynamic(self, method: str, sublist_id: str) -> Lines:
        self._editor.require_mode(method, dynamic=True)
        return self._editor.sublist(sublist_id)

    def _current(self, method: str, sublist_id: str, field_id: str) -> Cell:
        lines = self._dynamic(method, sublist_id)
        return Cell(self._editor, lines, lines.selected, field_id)
