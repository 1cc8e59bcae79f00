"""A form, and the parts that only a form has."""

import json
from dataclasses import dataclass, field
from enum import auto
from typing import Any

from mocknetsuite.errors import missing_argument, wrong_type
from mocknetsuite.scripting.contexts import Stringified, stringify
from mocknetsuite.scripting.steps import api
from mocknetsuite.scripting.ui.fields import Button, Choice, HasButtons, HasFields, added, find, move
from mocknetsuite.scripting.ui.sublists import Sublist, SublistType


class MessageType(Choice):
    CONFIRMATION = auto()
    INFORMATION = auto()
    WARNING = auto()
    ERROR = auto()


@dataclass
class Message:
    type: MessageType
    title: str
    message: str


@dataclass(eq=False)
class Tab:
    id: str
    label: str
    #: The tab that a subtab is on.
    tab: str = field(default="", repr=False)
    help_text: str = ""


@dataclass(eq=False)
class FieldGroup:
    id: str
    label: str
    tab: str = field(default="", repr=False)
    is_border_hidden: bool = False
    is_collapsible: bool = False
    is_collapsed: bool = False
    is_single_column: bool = False


@dataclass(eq=False)
class Page(HasButtons):
    """What `writePage` takes."""

    title: str
    client_script_module_path: str = ""
    client_script_file_id: int | None = None
    #: Each link's title and URL.
    links: list[tuple[str, str]] = field(default_factory=list, repr=False)

    @api
    def add_page_link(self, type: str, title: str, url: str) -> None:
        self.links.append((title, url))


@dataclass(eq=False)
class Form(Page, HasFields):
    groups: list[FieldGroup] = field(default_factory=list, repr=False)
    tabs: list[Tab] = field(default_factory=list, repr=False)
    sublists: list[Sublist] = field(default_factory=list, repr=False)
    messages: list[Message] = field(default_factory=list, repr=False)

    @api
    def add_submit_button(self, label: str = "Save") -> Button:
        return added(self.buttons, Button("submitter", label, action="submit"))

    @api
    def add_reset_button(self, label: str = "Reset") -> Button:
        return added(self.buttons, Button("resetter", label, action="reset"))

    @api
    def get_button(self, id: str) -> Button | None:
        return find(self.buttons, id)

    @api
    def remove_button(self, id: str) -> None:
        if button := self.get_button(id):
            button.is_hidden = True

    @api
    def add_field_group(self, id: str, label: str, tab: str = "") -> FieldGroup:
        return added(self.groups, FieldGroup(id, label, tab.lower()))

    @api
    def add_tab(self, id: str, label: str) -> Tab:
        return added(self.tabs, Tab(id, label))

    @api
    def add_subtab(self, id: str, label: str, tab: str = "") -> Tab:
        return added(self.tabs, Tab(id, label, tab.lower()))

    @api
    def get_tab(self, id: str) -> Tab | None:
        return find(self.tabs, id)

    @api
    def get_subtab(self, id: str) -> Tab | None:
        return self.get_tab(id)

    @api
    def get_tabs(self) -> list[str]:
        return [tab.id for tab in self.tabs if not tab.tab]

    @api
    def insert_tab(self, tab: Tab, nexttab: str) -> None:
        move(self.tabs, tab, nexttab)

    @api
    def insert_subtab(self, subtab: Tab, nextsub: str = "", nextsubtab: str = "") -> None:
        move(self.tabs, subtab, nextsub or nextsubtab)

    @api
    def add_sublist(self, id: str, type: str, label: str, tab: str = "") -> Sublist:
        return added(self.sublists, Sublist(id, SublistType.of(type), label, tab.lower()))

    @api
    def get_sublist(self, id: str) -> Sublist | None:
        return find(self.sublists, id)

    @api
    def insert_sublist(self, sublist: Sublist, nextsublist: str) -> None:
        move(self.sublists, sublist, nextsublist)

    @api
    def update_default_values(self, values: Stringified) -> None:
        # As text, so that scripts can pass the values themselves, and not only an options object.
        if not (text := stringify(values or {})).startswith("{"):
            raise wrong_type("values", "object")
        for id, value in json.loads(text).items():
            if found := self.get_field(id):
                found.default_value = value

    @api
    def add_page_init_message(self, type: Any = None, title: str = "", message: Any = "") -> None:
        if made := next((each for each in (type, message) if isinstance(each, Message)), None):
            self.messages.append(made)
        elif type is None:
            raise missing_argument("Form.addPageInitMessage", "options.type")
        else:
            self.messages.append(Message(MessageType.of(str(type)), title, str(message)))
