"""N/ui/serverWidget."""

from mocknetsuite.scripting.steps import api
from mocknetsuite.scripting.ui.fields import Button, Field, FieldDisplayType, FieldType
from mocknetsuite.scripting.ui.forms import FieldGroup, Form, MessageType, Tab
from mocknetsuite.scripting.ui.lists import List, ListColumn
from mocknetsuite.scripting.ui.sublists import Sublist, SublistType

__all__ = [
    "Button",
    "Field",
    "FieldDisplayType",
    "FieldGroup",
    "FieldType",
    "Form",
    "List",
    "ListColumn",
    "MessageType",
    "Sublist",
    "SublistType",
    "Tab",
    "create_form",
    "create_list",
]


@api
def create_form(title: str) -> Form:
    return Form(title)


@api
def create_list(title: str) -> List:
    return List(title)
