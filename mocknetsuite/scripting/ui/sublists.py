"""A form's sublists."""

from dataclasses import dataclass, field
from enum import auto
from typing import Any, Self

from mocknetsuite.errors import SuiteScriptError, missing_argument
from mocknetsuite.scripting.steps import api
from mocknetsuite.scripting.ui.fields import Button, Choice, HasFields, added, value_in

MOST_LINES = 100_000


class SublistType(Choice):
    LIST = auto()
    STATICLIST = auto()
    EDITOR = auto()
    INLINEEDITOR = auto()


@dataclass(eq=False)
class Sublist(HasFields):
    id: str
    type: SublistType
    label: str
    tab: str = field(default="", repr=False)
    display_type: str = "NORMAL"
    help_text: str = ""
    lines: list[dict[str, str]] = field(default_factory=list, repr=False)
    totalling_field_id: str = field(default="", repr=False)

    @property
    def line_count(self) -> int:
        # Assumed: a sublist with nothing in it has -1 lines.
        return len(self.lines) or -1

    @api
    def add_mark_all_buttons(self) -> list[Button]:
        return [
            added(self.buttons, Button(f"{self.id}markall", "Mark All", action="mark")),
            added(self.buttons, Button(f"{self.id}unmarkall", "Unmark All", action="unmark")),
        ]

    @api
    def add_refresh_button(self) -> Button:
        return added(self.buttons, Button(f"refresh{self.id}", "Refresh", action="refresh"))

    @api
    def get_sublist_value(self, id: str, line: int) -> str | None:
        return self.lines[line].get(id.lower()) if 0 <= line < len(self.lines) else None

    @api
    def set_sublist_value(self, id: str, line: int, value: Any) -> None:
        # Assumed: '' gets SSS_MISSING_REQD_ARGUMENT, null is taken, and a value for no column is dropped.
        if value == "":
            raise missing_argument("Sublist.setSublistValue", "options.value")
        if not 0 <= line < MOST_LINES:
            raise SuiteScriptError(
                "SSS_INVALID_SUBLIST_OPERATION", f"Lines run from 0 to {MOST_LINES - 1:,}, and not to {line}."
            )
        self.lines.extend({} for _ in range(len(self.lines), line + 1))
        if column := self.get_field(id):
            self.lines[line][column.id] = value_in(column, value)

    @api
    def update_totalling_field_id(self, id: str) -> Self:
        self.totalling_field_id = id.lower()
        return self
