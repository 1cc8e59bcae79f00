"""The form that beforeLoad gets. It holds only what scripts added to it or asked it for."""

from dataclasses import dataclass

from mocknetsuite.records.types import FieldSet, RecordType
from mocknetsuite.scripting.steps import api
from mocknetsuite.scripting.ui.fields import Button, Field, FieldType, HasFields, added, find
from mocknetsuite.scripting.ui.forms import Form, Tab
from mocknetsuite.scripting.ui.sublists import Sublist, SublistType

_TYPES = {"CLOBTEXT": FieldType.LONGTEXT, "KEYWORD": FieldType.SELECT}


def is_standard(id: str) -> bool:
    # Assumed: a record's form has every field, sublist, tab and button that a script asks for, since
    # NetSuite's have far more than are simulated. Only those named custpage must be added first.
    return not id.lower().startswith("custpage")


def standard_field(id: str, declared: FieldSet | None) -> Field:
    """The field as it is before any script changes it."""
    known = declared.by_id.get(id.lower()) if declared else None
    if known is None:
        return Field(id, FieldType.TEXT, id)
    kind = _TYPES.get(known.type) or FieldType.__members__.get(known.type, FieldType.TEXT)
    options = {str(value): text for value, text in (known.options or {}).items()}
    return Field(id, kind, known.label, known.source, is_mandatory=known.mandatory, options=options)


@dataclass(eq=False, kw_only=True)
class OfRecord(HasFields):
    _declared: FieldSet | None

    @api
    def get_field(self, id: str) -> Field | None:
        if (found := find(self.fields, id)) or not is_standard(id):
            return found
        return added(self.fields, self.unchanged(id))

    def unchanged(self, id: str) -> Field:
        return standard_field(id, self._declared)


@dataclass(eq=False)
class RecordSublist(OfRecord, Sublist):
    pass


@dataclass(eq=False, kw_only=True)
class RecordForm(OfRecord, Form):
    _declared: RecordType

    @api
    def get_sublist(self, id: str) -> Sublist | None:
        if (found := find(self.sublists, id)) or not is_standard(id):
            return found
        known = next((each for each in self._declared.sublists if each.id == id.lower()), None)
        label = known.label if known else id
        return added(self.sublists, RecordSublist(id, SublistType.INLINEEDITOR, label, _declared=known))

    @api
    def get_button(self, id: str) -> Button | None:
        return find(self.buttons, id) or (added(self.buttons, Button(id, id)) if is_standard(id) else None)

    @api
    def get_tab(self, id: str) -> Tab | None:
        return find(self.tabs, id) or (added(self.tabs, Tab(id, id)) if is_standard(id) else None)


def form_for(record_type: RecordType) -> RecordForm:
    return RecordForm(record_type.label, _declared=record_type)
