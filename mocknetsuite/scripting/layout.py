"""What a record tells a script of its own fields and sublists."""

from typing import Any

from mocknetsuite.errors import NotSimulated
from mocknetsuite.records import conversion, references
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.types import FieldSet, Values
from mocknetsuite.scripting.cells import Cell
from mocknetsuite.scripting.editing import Editor, Lines
from mocknetsuite.scripting.steps import api

# Reported: getSelectOptions gives the first 1,000 options at most.
MOST_OPTIONS = 1_000

_TYPE_NAMES = {FieldType.KEYWORD: "select", FieldType.UNTYPED: "text"}
_MATCHES = {"contains": str.__contains__, "is": str.__eq__, "startswith": str.startswith}


class FieldView:
    """A field, or a sublist's column. On the server, changing how it shows has no effect."""

    def __init__(self, field: Field, sublist_id: str | None, *, dynamic: bool) -> None:
        self._field = field
        self._dynamic = dynamic
        self.id = field.id
        self.label = field.label
        self.type = _TYPE_NAMES.get(field.type, field.type.lower())
        self.sublist_id = sublist_id
        self.is_mandatory = field.mandatory
        self.is_disabled = self.is_read_only = field.computed
        self.is_display = self.is_visible = True

    @api
    def get_select_options(self, filter: str = "", operator: str = "contains") -> list[dict[str, str]] | None:
        # Assumed: only a record in dynamic mode gives a field's options.
        field = self._field
        if not self._dynamic or not (field.guessed or self.type.endswith("select")):
            return None
        if not (field.source or field.options) or operator not in _MATCHES:
            raise NotSimulated(f"the options of {field.id!r} by {operator!r}, or without its list")
        listed = field.options.items() if field.options else references.active(field)
        return [
            {"value": str(value), "text": text}
            for value, text in listed
            if not filter or _MATCHES[operator](text.lower(), filter.lower())
        ][:MOST_OPTIONS]

    @api
    def to_json(self) -> dict[str, str]:
        return {"id": self.id, "label": self.label, "type": self.type}


class SublistView:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self.id = lines.id
        self.name = lines.fields.label
        self.type = "inlineeditor"
        self.is_changed = lines.is_changed
        self.is_display = True

    @api
    def get_column(self, field_id: str) -> FieldView | None:
        return described(Cell(self._lines.editor, self._lines, {}, field_id))

    @api
    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "type": self.type, "isChanged": self.is_changed, "isDisplay": self.is_display}


def described(cell: Cell) -> FieldView | None:
    field, sublist_id = cell.field, cell.lines.id if cell.lines else None
    return FieldView(field, sublist_id, dynamic=cell.editor.dynamic) if field else None


def serialised(editor: Editor) -> dict[str, Any]:
    # Assumed: a record serialises each field that is not empty as a string, and its lines from "line 1".
    draft = editor.draft
    return {
        "id": None if draft.id is None else str(draft.id),
        "type": draft.type.id,
        "isDynamic": editor.dynamic,
        "fields": _strings(draft.type, draft.values),
        "sublists": {
            sublist.id: {
                f"line {number}": _strings(sublist, line)
                for number, line in enumerate(draft.sublist(sublist.id), 1)
            }
            for sublist in draft.type.sublists
        },
    }


def _strings(fields: FieldSet, values: Values) -> dict[str, str]:
    held = [(field, value) for field in fields.fields if (value := values.get(field.id)) is not None]
    shown = (FieldType.PASSWORD, FieldType.DATETIMETZ)
    return {
        field.id: references.text(field, value) if field.type in shown else str(conversion.written(value))
        for field, value in held
    }
