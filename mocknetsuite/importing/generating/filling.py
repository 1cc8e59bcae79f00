"""Which fields of a record get a value, and where each value comes from."""

from dataclasses import dataclass
from typing import Any

from mocknetsuite.importing.generating import inventing
from mocknetsuite.importing.generating.choices import ANY
from mocknetsuite.importing.generating.inventing import Subject
from mocknetsuite.importing.generating.plans import Plan
from mocknetsuite.importing.generating.supplies import Supplies
from mocknetsuite.records import schema
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.types import FieldSet, Kind, Values

#: Optional fields that people fill in. Any other is left as the save leaves it.
_USUAL = frozenset({
    *("companyname", "url", "creditlimit", "phone", "title", "hiredate", "company", "incomingmessage"),
    *("addressee", "addr1", "city", "state", "zip", "subject", "content", "daysuntilnetdue"),
    *("displayname", "salesdescription", "purchasedescription", "baseprice", "cost"),
    *("incomeaccount", "assetaccount", "cogsaccount", "name", "memo", "duedate"),
})  # fmt: skip
#: And these, but not on lines.
_ON_THE_BODY = ("department", "class", "location", "terms", "rate")
_DATED_TODAY = ("trandate", "effectivedate")
_NOT_TYPED_IN = (FieldType.UNTYPED, FieldType.HELP, FieldType.INLINEHTML, FieldType.PASSWORD)
_FILES = (FieldType.DOCUMENT, FieldType.IMAGE)
#: The type of account that a field takes. Any other takes an expense account.
_ACCOUNT_TYPES = {"incomeaccount": "Income", "assetaccount": "OthCurrAsset", "cogsaccount": "COGS"}


@dataclass
class Filler:
    plan: Plan
    subject: Subject
    supplies: Supplies

    def chosen(self, fields: FieldSet) -> Values:
        """One draw of each value that a person chose."""
        choices = self.plan.chosen.get(fields, {})
        return {field.id: choice.draw(self.subject.fake.random) for field, choice in choices.items()}

    def fill(self, fields: FieldSet, values: Values, given: Values) -> None:
        """Add what is given to the values, and make up what else they should have."""
        settled = {name: value for name, value in given.items() if value is not ANY}
        values.update({name: fields.field(name).clean(value) for name, value in settled.items()})
        # Mandatory ones first, so that an optional select can choose among the records made for those.
        for field in sorted(fields.fields, key=lambda field: not field.mandatory):
            asked = given.get(field.id) is ANY
            if asked or (field.id not in settled and self._wants(fields, field, values)):
                values[field.id] = field.clean(self._made_up(fields, field, values, asked or field.mandatory))

    def _wants(self, fields: FieldSet, field: Field, values: Values) -> bool:
        record_type = self.plan.type
        if field.computed or values.get(field.id) is not None:
            return field.id in _DATED_TODAY
        if field.mandatory:
            return True
        if field.custom:
            # On a standard record such a field is mostly a script's own, and says what the script has done.
            own = record_type.kind is Kind.CUSTOM and field.id in schema.custom_fields()
            return own and field.type not in _NOT_TYPED_IN and field.source != record_type.id
        if field.id in ("firstname", "lastname"):
            return "companyname" not in fields.by_id or bool(values.get("isperson"))
        if field.id in _ON_THE_BODY:
            return fields is record_type
        if field.id == "duedate" and values.get("terms"):
            return False  # the save works it out
        return field.id in _USUAL or field.type == FieldType.EMAIL

    def _made_up(self, fields: FieldSet, field: Field, values: Values, needed: bool) -> Any:
        if field.id == "filetype":
            return "PLAINTEXT"
        if not (source := "file" if field.type in _FILES else field.source):
            return inventing.value(field, self.subject)
        like = {"accttype": _ACCOUNT_TYPES.get(field.id, "Expense")} if source == "account" else {}
        # Two standard selects of one list, such as a transfer's locations, differ.
        twins = [each.id for each in fields.fields if each.source == source and not each.custom]
        unlike = (
            [] if field.custom else [values[each] for each in twins if each != field.id and each in values]
        )
        return self.supplies.pick(source, like, unlike, needed=needed)
