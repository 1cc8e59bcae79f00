"""A saved search's form, whose filters and columns are written as `search.create` takes them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from unfold.widgets import UnfoldAdminSelectWidget

from mocknetsuite.admin.acting import explained
from mocknetsuite.errors import InputError, NotSimulated, SuiteScriptError
from mocknetsuite.n import search
from mocknetsuite.query.search import definition, expressions
from mocknetsuite.records import schema
from mocknetsuite.scripting.models import SavedSearch
from mocknetsuite.scripting.searches import trying
from mocknetsuite.scripting.searches.saved import Parts, full_id
from mocknetsuite.suitescript import literals

PREVIEW = "_preview"
PARTS = ("type", "filters", "columns", "sort")
_UNSORTED = ("sort", "NONE")


class Code(forms.CharField):
    """A list of mappings, shown one to a line."""

    def __init__(self, help_text: str, example: str, rows: int, label: str | None = None) -> None:
        attrs = {"class": "sl-input sl-sql", "rows": rows, "spellcheck": "false", "placeholder": example}
        super().__init__(required=False, label=label, help_text=help_text, widget=forms.Textarea(attrs))


class Filters(Code):
    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        listed = expressions.spelled_out([definition.filter_of(each) for each in value])
        return "".join(f"{_json(each)},{' ' if isinstance(each, str) else chr(10)}" for each in listed)

    def clean(self, value: Any) -> Any:
        with _explaining():
            return [each.as_mapping() for each in _filters(literals.items(super().clean(value)))]


class Columns(Code):
    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        stated = [
            {key: each[key] for key in each if each[key] and (key, each[key]) != _UNSORTED} for each in value
        ]
        return "".join(f"{_json(each if len(each) > 1 else each['name'])},\n" for each in stated)

    def clean(self, value: Any) -> Any:
        with _explaining():
            return [each.as_mapping() for each in _columns(literals.items(super().clean(value)))]


class SavedSearchForm(forms.ModelForm):
    paste = Code(
        "When you preview or save, it replaces the type, filters, columns and sort. It is never run.",
        'search.create({type: "salesorder", filters: [...], columns: [...]})',
        rows=2,
        label="Paste a search",
    )
    type = forms.ChoiceField(widget=UnfoldAdminSelectWidget)
    filters = Filters(
        "A filter expression, or filter objects, with commas between them.",
        '["mainline", "is", "T"],\n"AND", ["trandate", "within", "thismonth"]',
        rows=6,
    )
    columns = Columns(
        "Names or column objects, with commas between them.",
        '"tranid",\n{name: "trandate", sort: "DESC", label: "Ordered"}',
        rows=6,
    )
    sort = Columns(
        "Only for an order that the columns do not give.", '{name: "datecreated", sort: "ASC"}', 1, "Sort by"
    )

    # The browser would insist on a title and a type that a paste is about to supply.
    use_required_attribute = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if PREVIEW in self.data:
            self.fields["title"].required = False
        self._paste_problem: ValidationError | None = None
        if self.data.get("paste", "").strip():
            self._take_paste()
        # Someone who may only look has no such field.
        if isinstance(field := self.fields.get("type"), forms.ChoiceField):
            field.choices = self._types()
        #: Once they are valid.
        self.parts: Parts | None = None

    def is_valid(self) -> bool:
        """A preview shows the form again, and saves nothing."""
        return super().is_valid() and PREVIEW not in self.data

    def clean(self) -> None:
        super().clean()
        if self._paste_problem:
            self.add_error("paste", self._paste_problem)
        elif all(name in self.cleaned_data for name in PARTS):
            parts = Parts.of(SavedSearch(**{name: self.cleaned_data[name] for name in PARTS}))
            # What only suitelab cannot run may still be saved, and its page says why it fails.
            with _explaining(), suppress(NotSimulated):
                for each in trying.prepare(parts)[0].ignored:
                    wrong = f"{each.subject.spelled} cannot take {_json(each.values)}"
                    self.add_error("filters", f"{wrong}, so a search would leave that filter out.")
            self.parts = None if self.has_error("filters") else parts

    def clean_scriptid(self) -> str:
        return full_id(self.cleaned_data["scriptid"])

    def clean_sort(self) -> Any:
        return [{**each, "sort": each["sort"].replace("NONE", "ASC")} for each in self.cleaned_data["sort"]]

    def _take_paste(self) -> None:
        try:
            with _explaining():
                options = literals.search_options(self.data["paste"])
                values = _parts(options).as_values()
        except ValidationError as error:
            self._paste_problem = error
            self.fields["type"].required = False
            return
        named = {"title": options.get("title"), "scriptid": options.get("id")}
        self.data = {
            **{name: self.data[name] for name in self.data},
            **{name: str(value) for name, value in named.items() if value and not self.data.get(name)},
            **{name: self.fields[name].prepare_value(values[name]) for name in PARTS},
            "paste": "",
        }

    def _types(self) -> list[tuple[str, str]]:
        types = schema.record_types().values()
        ids = {*(each.id for each in types), *(each.group for each in types), "systemnote"}
        ids |= {self.instance.type, self.data.get("type", "")}
        return [("", ""), *((each, each) for each in sorted(filter(None, ids)))]


def _parts(options: dict[str, Any]) -> Parts:
    settings = options.get("settings") or []
    if not (isinstance(settings, list) and all(isinstance(each, dict) for each in settings)):
        raise InputError("Its settings are not a list of objects.")
    stated = [search.create_setting(str(each.get("name")), str(each.get("value"))) for each in settings]
    kind = search.create(str(options.get("type") or ""), settings=stated).search_type
    filters = _filters(options.get("filters") or options.get("filterExpression") or [])
    return Parts(kind, filters, _columns(options.get("columns") or []))


def _filters(given: Any) -> list[definition.Filter]:
    return expressions.flattened(expressions.read(given))


def _columns(given: Any) -> list[definition.Column]:
    listed = given if isinstance(given, list) else [given]
    if not all(isinstance(each, str | dict) for each in listed):
        raise InputError("A column is a name in quotes, or an object with a name.")
    return [definition.column(each) for each in listed]


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except (SuiteScriptError, InputError) as error:
        raise ValidationError(explained(error)) from None
