"""A page that is one list."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from mocknetsuite.errors import wrong_type
from mocknetsuite.scripting import addresses
from mocknetsuite.scripting.steps import api
from mocknetsuite.scripting.ui.fields import FieldType, as_text
from mocknetsuite.scripting.ui.forms import Page


@dataclass(eq=False)
class ListColumn:
    id: str = field(repr=False)
    type: FieldType = field(repr=False)
    label: str
    align: str = field(repr=False)
    #: Each is a text and whether it is dynamic, which makes it the name of a value in the row.
    _url: tuple[str, bool] = ("", False)
    _params: dict[str, tuple[str, bool]] = field(default_factory=dict)

    @api
    def set_url(self, url: str, dynamic: bool = False) -> Self:
        self._url = url, dynamic
        return self

    @api
    def add_param_to_url(self, param: str, value: str, dynamic: bool = False) -> Self:
        self._params[param] = value, dynamic
        return self

    def link_in(self, row: Any) -> str:
        def read(text: str, dynamic: bool) -> str:
            return cell(row, text) if dynamic else text

        url = read(*self._url)
        return url and addresses.with_params(url, {name: read(*each) for name, each in self._params.items()})


@dataclass(eq=False)
class List(Page):
    columns: list[ListColumn] = field(default_factory=list, repr=False)
    #: Plain objects, or search results.
    rows: list[Any] = field(default_factory=list, repr=False)

    @api
    def add_column(self, id: str, type: str, label: str, align: str = "LEFT") -> ListColumn:
        self.columns.append(column := ListColumn(id, FieldType.of(type), label, align.lower()))
        return column

    @api
    def add_row(self, row: object) -> Self:
        if not (isinstance(row, Mapping) or hasattr(row, "get_value")):
            raise wrong_type("row", "object or search.Result")
        self.rows.append(row)
        return self

    @api
    def add_rows(self, rows: object) -> Self:
        if not isinstance(rows, list):
            raise wrong_type("rows", "array")
        for row in rows:
            self.add_row(row)
        return self


def cell(row: Any, name: str) -> str:
    if isinstance(row, Mapping):
        return as_text(row.get(name))
    # Assumed: a column whose ID ends in _display shows a search result's text, and any other its value.
    column = name.removesuffix("_display")
    return as_text(
        row.id if name == "id" else row.get_value(name) if column == name else row.get_text(column)
    )
