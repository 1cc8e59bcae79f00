"""Script parameters: custom fields on a script, with values on its deployments and tasks."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from mocknetsuite.records.fields import Field, FieldType, encode


class Parameter(TypedDict):
    id: str
    label: str
    type: str
    default: NotRequired[Any]


def as_field(parameter: Parameter) -> Field:
    return Field(parameter["id"], parameter["label"], FieldType(parameter["type"]))


def stored(declared: Sequence[Parameter], given: Mapping[str, Any]) -> dict[str, Any]:
    """Values as a deployment or a task keeps them."""
    # Reported: a task's `params` that the script does not declare are ignored without an error.
    # Assumed: the others are coerced to the declared type, and objects become JSON text.
    values = {}
    for field in map(as_field, declared):
        if field.id not in given:
            continue
        value = given[field.id]
        if isinstance(value, dict | list):
            value = json.dumps(value)
        elif field.type == FieldType.CHECKBOX and value in ("T", "F"):
            value = value == "T"
        values[field.id] = encode(field.clean(value))
    return values


def value_of(parameter: Parameter, values: Mapping[str, Any]) -> Any:
    given = values.get(parameter["id"])
    return as_field(parameter).decode(parameter.get("default") if given is None else given)


def read(declared: Sequence[Parameter], values: Mapping[str, Any], name: str) -> Any:
    # Assumed: an unset parameter has its default, or else is null, or false for a checkbox.
    # A select reads as a string.
    for parameter in declared:
        if parameter["id"] == name:
            field, value = as_field(parameter), value_of(parameter, values)
            if field.type == FieldType.CHECKBOX:
                return bool(value)
            return str(value) if field.type == FieldType.SELECT and value is not None else value
    return None
