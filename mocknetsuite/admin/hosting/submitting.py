"""A form's round trip: what its page carries, and what a script reads when it is submitted."""

import json
from typing import Any

from django.http import QueryDict

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting.ui.fields import BETWEEN_VALUES, Field, FieldDisplayType, FieldType, value_in
from mocknetsuite.scripting.ui.forms import Form
from mocknetsuite.scripting.ui.sublists import Sublist, SublistType

# The form as it was shown, in one input: thousands of lines would not fit as an input a cell.
SHOWN = "suitelab_shown"

Line = dict[str, str]

_NO_VALUE = (FieldType.INLINEHTML, FieldType.LABEL, FieldType.HELP, FieldType.FILE)
# A browser sends nothing for one of these in which nothing is chosen.
_NOTHING_CHOSEN = {FieldType.CHECKBOX: "F", FieldType.MULTISELECT: "", FieldType.RADIO: ""}


def is_editor(sublist: Sublist) -> bool:
    return sublist.type in (SublistType.EDITOR, SublistType.INLINEEDITOR) and is_visible(sublist)


def is_visible(part: Field | Sublist) -> bool:
    return str(part.display_type).upper() not in (FieldDisplayType.HIDDEN, FieldDisplayType.NODISPLAY)


def is_editable(field: Field, sublist: Sublist | None = None) -> bool:
    display_type = str(field.display_type).upper()
    if sublist and not is_editor(sublist):
        # Assumed: in a list only checkboxes, radio buttons and ENTRY fields can be changed.
        if sublist.type == SublistType.STATICLIST or not is_visible(sublist):
            return False
        if field.type not in (FieldType.CHECKBOX, FieldType.RADIO):
            return display_type == FieldDisplayType.ENTRY
    return display_type in (FieldDisplayType.NORMAL, FieldDisplayType.ENTRY)


def body_values(form: Form) -> Line:
    """Radio buttons share an ID, and any one of them may hold the default."""
    values: Line = {}
    for field in form.fields:
        values[field.id] = value_in(field, field.default_value) or values.get(field.id, "")
    return values


def new_line(sublist: Sublist) -> Line:
    return {field.id: value_in(field, field.default_value) for field in sublist.fields}


def shown(form: Form) -> str:
    """What the form submits if the browser sends nothing more."""

    def untouched(fields: list[Field], values: Line, sublist: Sublist | None = None) -> Line:
        return {
            field.id: _untouched(field, values.get(field.id, ""), sublist)
            for field in fields
            if field.type not in _NO_VALUE
        }

    sublists = {
        each.id: {
            "is_editor": is_editor(each),
            "new": untouched(each.fields, new_line(each), each),
            "lines": [untouched(each.fields, new_line(each) | line, each) for line in each.lines],
        }
        for each in form.sublists
    }
    return json.dumps({"fields": untouched(form.fields, body_values(form)), "sublists": sublists})


def _untouched(field: Field, value: str, sublist: Sublist | None) -> str:
    if field.type in _NOTHING_CHOSEN and (not value or is_editable(field, sublist)):
        return _NOTHING_CHOSEN[field.type]
    return value


def read(posted: QueryDict) -> tuple[Line, dict[str, list[Line]]]:
    """The parameters and sublists of a post, whether or not it is from a serverWidget form."""
    if SHOWN not in posted:
        return {name: str(posted[name]) for name in posted}, {}
    try:
        form = json.loads(str(posted[SHOWN]))
        sublists = {name: _lines(name, each, posted) for name, each in form["sublists"].items()}
        # Inline HTML can add inputs of its own.
        inputs = {name: "" for name in posted if name != SHOWN and name.partition(":")[0] not in sublists}
        parameters = _typed_over(inputs | form["fields"], "", posted)
        for name, lines in sublists.items():
            # Reported: a sublist is also submitted as `<id>fields` and `<id>data`, with U+0001 between
            # cells and U+0002 between lines.
            parameters[f"{name}fields"] = "\x01".join(form["sublists"][name]["new"])
            parameters[f"{name}data"] = "\x02".join("\x01".join(line.values()) for line in lines)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise SuiteScriptError("INVALID_REQUEST", "That is not the Suitelet's own form.") from None
    return parameters, sublists


def _lines(name: str, sublist: dict[str, Any], posted: QueryDict) -> list[Line]:
    old = sublist["lines"]
    kept = map(int, posted.getlist(f"{name}:lines")) if sublist["is_editor"] else range(len(old))
    lines = []
    for index in kept:
        line = _typed_over(old[index] if index < len(old) else sublist["new"], f"{name}:{index}:", posted)
        # A list's radio buttons share a name, under which the chosen line's number is sent.
        for column in line:
            if chosen := posted.get(f"{name}:{column}"):
                line[column] = "T" if chosen == str(index) else "F"
        # Assumed: a line that was added and left empty is not submitted.
        if index < len(old) or line != sublist["new"]:
            lines.append(line)
    return lines


def _typed_over(values: dict[str, Any], prefix: str, posted: QueryDict) -> Line:
    return {
        name: BETWEEN_VALUES.join(posted.getlist(prefix + name, [str(value)]))
        for name, value in values.items()
    }
