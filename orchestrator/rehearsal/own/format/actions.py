"""What can be done, as it is written. The docstrings are the schema's descriptions."""

from typing import Any, Literal

from pydantic import Field

from orchestrator.rehearsal.own.format.shapes import Count, Name, Seconds, Shape, Text


class Named(Shape):
    name: Name | None = Field(None, alias="as")
    """What follows may refer to the record's internal ID as $name."""


class Written(Shape):
    fields: dict[str, Any] = {}
    """Values by field ID. A select takes an internal ID or a name, and a sublist takes a list of lines."""


class Existing(Shape):
    id: Text = "$id"
    """The record's internal ID. By default it is the `id` column of `for_each`."""


class Create(Named, Written):
    """Save a new record that has exactly these values."""

    create: str
    """The record type."""


class Generate(Named):
    """Save a made-up record, as `suitelab generate` does."""

    generate: str
    """The record type."""
    fields: dict[str, Any] = {}
    """By field ID or sublist.field: a value, a list to choose from, 10..500, A:80,B:20 or INV-{n}."""
    lines: Text = ""
    """How many lines each record has: 3, or 1..4."""


class Edit(Existing, Written):
    """Load a record, change it and save it. A line is added, unless `line: 2` says which to change."""

    edit: str
    """The record type."""
    think: Seconds = 0
    """Seconds between the load and the save."""
    inline: bool = False
    """Set the fields without a load, as inline editing and submitFields do."""


class Transform(Named, Existing, Written):
    """Make one record from another, and save it."""

    transform: str
    """The type of the record that exists."""
    to: str
    """The type of the new one."""


class Delete(Existing):
    """Delete a record."""

    delete: str
    """The record type."""


class Press(Existing):
    """Press a workflow's button."""

    press: str
    """The button's label or ID."""
    record: str
    """The record type."""


class OfScript(Shape):
    deployment: str = ""
    """The deployment's ID. By default it is the first that can be used."""
    params: dict[str, Any] = {}
    """A task's script parameters, or a request's parameters."""


class Submit(OfScript):
    """Submit a task of a Map/Reduce or scheduled script."""

    submit: str
    """The script's ID."""


class Request(OfScript):
    method: Literal["GET", "POST", "PUT", "DELETE"] | None = None
    """By default POST if there is a body, and otherwise GET."""
    body: Any = None
    """Text is sent as it is, and anything else as JSON."""


class Suitelet(Request):
    """Call a Suitelet."""

    suitelet: str
    """The script's ID."""


class Restlet(Request):
    """Call a RESTlet."""

    restlet: str
    """The script's ID."""


class Wait(Shape):
    """Do nothing for a while."""

    wait: Seconds
    """Seconds."""


class Repeated(Shape):
    for_each: str = ""
    """A SuiteQL query. It is done for each row, whose columns are $id and so on."""
    count: Count = 1
    """How many times, or how many for each row. $n counts from 1."""


class Staged(Repeated):
    run_scripts: bool = False
    """Whether user events and workflows run on these saves. A button needs its workflow to have started."""


class CreateFirst(Create, Staged):
    """Records that have exactly these values."""


class GenerateFirst(Generate, Staged):
    """Made-up records, as `suitelab generate` makes them."""


class EditFirst(Edit, Staged):
    """A change to records that exist."""


class Import(Shape):
    """Records from a CSV file, as `suitelab importcsv` reads it."""

    type: str = Field(alias="import")
    """The record type."""
    file: str
    """Its path, from this file's folder."""
    dates: Literal["", "month-first", "day-first"] = ""
    """Needed only if the file does not show."""
    decimal: Literal["", "point", "comma"] = ""
    """Needed only if the file does not show."""
    references: Literal["", "id", "name", "externalid"] = ""
    """How its selects name records."""
    encoding: str = ""
    """If it is not UTF-8, Windows-1252 or UTF-16."""
    columns: dict[str, str] = {}
    """A field ID by a column's header. An empty one leaves the column out."""
    create_missing: bool = False
    """Make the records that it refers to."""
    allow_inactive: bool = False
    """Allow references to inactive records."""
    run_scripts: bool = False
    """Whether user events and workflows run on these saves."""


class Configure(Shape):
    """Values for a deployment's script parameters."""

    configure: str
    """The deployment's ID."""
    params: dict[str, Any]
    """By parameter ID."""
