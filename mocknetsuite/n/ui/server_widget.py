"""N/ui/serverWidget: forms as data. The admin draws them, and an actor reads them as they are."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self, TypeVar

from mocknetsuite.errors import NotSimulated, SuiteScriptError, missing_argument
from mocknetsuite.scripting.steps import api

Choice = TypeVar("Choice", bound=StrEnum)


class FieldType(StrEnum):
    TEXT = "TEXT"
    TEXTAREA = "TEXTAREA"
    CHECKBOX = "CHECKBOX"
    INTEGER = "INTEGER"
    FLOAT = "FLOAT"
    CURRENCY = "CURRENCY"
    DATE = "DATE"


class FieldDisplayType(StrEnum):
    NORMAL = "NORMAL"
    ENTRY = "ENTRY"
    INLINE = "INLINE"
    HIDDEN = "HIDDEN"


class SublistType(StrEnum):
    LIST = "LIST"


class MessageType(StrEnum):
    """N/ui/message's `Type`, which `addPageInitMessage` takes."""

    CONFIRMATION = "CONFIRMATION"
    INFORMATION = "INFORMATION"
    WARNING = "WARNING"
    ERROR = "ERROR"


@dataclass
class Field:
    id: str
    type: FieldType
    label: str
    default_value: Any = ""
    display_type: FieldDisplayType = FieldDisplayType.NORMAL

    @api
    def update_display_type(self, display_type: str) -> Self:
        self.display_type = _choice(FieldDisplayType, display_type)
        return self


@dataclass
class Sublist:
    id: str
    label: str
    fields: list[Field] = field(default_factory=list)
    lines: list[dict[str, str]] = field(default_factory=list)
    has_mark_all_buttons: bool = False

    @api
    def add_field(self, id: str, type: str, label: str) -> Field:
        self.fields.append(added := Field(id, _choice(FieldType, type), label))
        return added

    @api
    def add_mark_all_buttons(self) -> None:
        self.has_mark_all_buttons = True

    @api
    def set_sublist_value(self, id: str, line: int, value: Any) -> None:
        # Assumed: an empty value gets SSS_MISSING_REQD_ARGUMENT, and lines are filled without gaps.
        if value is None or value == "":
            raise missing_argument("Sublist.setSublistValue", "options.value")
        if not 0 <= line <= len(self.lines) or all(each.id != id for each in self.fields):
            raise SuiteScriptError("SSS_INVALID_SUBLIST_OPERATION", f"There is no {id} on line {line}.")
        if line == len(self.lines):
            self.lines.append({each.id: "F" for each in self.fields if each.type == FieldType.CHECKBOX})
        self.lines[line][id] = str(value)


@dataclass(frozen=True)
class Message:
    type: MessageType
    title: str
    message: str


@dataclass
class Form:
    title: str
    fields: list[Field] = field(default_factory=list)
    sublists: list[Sublist] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    submit_label: str = ""

    @api
    def add_field(self, id: str, type: str, label: str) -> Field:
        self.fields.append(added := Field(id, _choice(FieldType, type), label))
        return added

    @api
    def add_sublist(self, id: str, type: str, label: str) -> Sublist:
        _choice(SublistType, type)
        self.sublists.append(added := Sublist(id, label))
        return added

    @api
    def add_submit_button(self, label: str = "Save") -> None:
        self.submit_label = label

    @api
    def add_page_init_message(self, type: str, title: str = "", message: str = "") -> None:
        self.messages.append(Message(_choice(MessageType, type), title, message))


@api
def create_form(title: str) -> Form:
    return Form(title)


def _choice(choices: type[Choice], given: str) -> Choice:
    try:
        return choices(str(given).upper())
    except ValueError:
        raise NotSimulated(f"serverWidget.{choices.__name__}.{given}") from None
