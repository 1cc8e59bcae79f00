"""A deployment's form, with a field for each of its script's parameters."""

from datetime import time
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.utils.html import escape

from mocknetsuite.admin.forms import Choices, form_field
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records import schema
from mocknetsuite.records.fields import LAST_DAY
from mocknetsuite.scripting import parameters
from mocknetsuite.scripting.models import Deployment, Script, ScriptType

Status = Deployment.Status


class DeploymentForm(forms.ModelForm):
    # Django's own pickers offer the host's today and now, which are not the sandbox's.
    start_date = forms.DateField(
        required=False,
        validators=[MaxValueValidator(LAST_DAY)],
        widget=forms.DateInput({"type": "date", "class": "sl-input"}, "%Y-%m-%d"),
    )
    start_time = forms.TimeField(
        required=False, widget=forms.TimeInput({"type": "time", "class": "sl-input"}, "%H:%M")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "record_type" in self.fields:
            types = [("", ""), *((each.id, each.label) for each in schema.record_types().values())]
            self.fields["record_type"] = forms.ChoiceField(label="Applies to", choices=types, required=False)
            self.fields["record_type"].widget.attrs["class"] = "sl-input"

    def clean_start_time(self) -> time:
        return self.cleaned_data["start_time"] or time.min

    def clean(self) -> None:
        super().clean()
        script = self.cleaned_data.get("script") or (self.instance.script if self.instance.pk else None)
        if script is None:
            return
        allowed = _statuses(script)
        if self.cleaned_data.get("status") not in allowed:
            self.add_error("status", f"Choose one of: {', '.join(status.label for status in allowed)}.")
        on_records = script.type in (ScriptType.USER_EVENT, ScriptType.WORKFLOW_ACTION)
        if "record_type" in self.fields and on_records != bool(self.cleaned_data.get("record_type")):
            self.add_error(
                "record_type", "User events and workflow actions need one, and no other script does."
            )
        changed = {name: self.cleaned_data[name] for name in self.changed_data if name in self.cleaned_data}
        try:
            self.instance.parameters = {
                **self.instance.parameters,
                **parameters.stored(script.parameters, changed),
            }
        except SuiteScriptError as error:
            raise ValidationError(error.message) from None


def with_parameters(deployment: Deployment) -> type[DeploymentForm]:
    fields = {}
    for parameter in deployment.script.parameters:
        field = parameters.as_field(parameter)
        value = parameters.value_of(parameter, deployment.parameters)
        fields[field.id] = form_field(field, value, Choices())
        fields[field.id].help_text = escape(field.id)
        fields[field.id].widget.attrs["class"] = "sl-input"
    return type("DeploymentForm", (DeploymentForm,), fields)


def _statuses(script: Script) -> list[Deployment.Status]:
    if script.runs_as_task:
        return [Status.NOT_SCHEDULED, Status.SCHEDULED, Status.TESTING]
    return [Status.RELEASED, Status.TESTING]
