"""The methods by which a script reads and changes a record's lines."""

from collections.abc import Callable
from typing import Any, Self

from mocknetsuite.records import children
from mocknetsuite.scripting import layout
from mocknetsuite.scripting.cells import Cell
from mocknetsuite.scripting.editing import Editor, Lines
from mocknetsuite.scripting.layout import FieldView, SublistView
from mocknetsuite.scripting.steps import api


class LineMethods:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    # In either mode.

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
    def insert_line(self, sublist_id: str, line: int) -> Self:
        self._editor.sublist(sublist_id).insert(line)
        return self

    @api
    def remove_line(self, sublist_id: str, line: int) -> Self:
        self._editor.sublist(sublist_id).remove(line)
        return self

    # In standard mode.

    @api
    def set_sublist_value(self, sublist_id: str, field_id: str, line: int, value: Any) -> Self:
        return self._set_on_line("setSublistValue", sublist_id, field_id, line, Cell.set_value, value)

    @api
    def set_sublist_text(self, sublist_id: str, field_id: str, line: int, text: Any) -> Self:
        return self._set_on_line("setSublistText", sublist_id, field_id, line, Cell.set_text, text)

    # In dynamic mode.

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
