from typing import Any

from django import forms

from mocknetsuite.errors import InputError
from orchestrator.rehearsal.flow import Flow
from orchestrator.rehearsal.options import assignment
from orchestrator.rehearsal.rehearsal import Plan


class RehearsalForm(forms.Form):
    variant = forms.ChoiceField(required=False, widget=forms.RadioSelect)
    scenario = forms.ChoiceField(required=False, widget=forms.RadioSelect)
    records = forms.IntegerField(
        required=False, widget=forms.NumberInput({"placeholder": "The scenario's own"})
    )
    seed = forms.IntegerField(required=False, initial=1, min_value=-(2**62), max_value=2**62)
    driver = forms.ChoiceField(
        required=False,
        choices=[("simulated", "Simulated"), ("live", "Live, on this sandbox")],
    )
    settings = forms.CharField(
        label="Other options", required=False, widget=forms.TextInput({"placeholder": "processors=5"})
    )

    def __init__(self, flow: Flow, data: Any = None) -> None:
        super().__init__(
            data, initial={"variant": next(iter(flow.variants)), "scenario": flow.scenarios[0].id}
        )
        self.flow = flow
        self.comparing = bool(data and data.get("compare"))
        self.plans: list[Plan] = []
        choices = {
            "variant": [(name, variant.description) for name, variant in flow.variants.items()],
            "scenario": [(scenario.id, scenario.description) for scenario in flow.scenarios],
        }
        for name, listed in choices.items():
            self.fields[name].choices = listed  # type: ignore[attr-defined]

    @property
    def live(self) -> bool:
        return bool(self.cleaned_data["driver"] == "live")

    def clean(self) -> None:
        if self.errors:
            return
        if self.comparing and self.live:
            raise forms.ValidationError(
                "Variants are compared in simulation, where one seed gives one history."
            )
        given = self.cleaned_data
        seed = 1 if given["seed"] is None else given["seed"]
        try:
            options = dict(map(assignment, given["settings"].replace(",", " ").split()))
            options |= {} if given["records"] is None else {"records": given["records"]}
            variants = self.flow.variants if self.comparing else [given["variant"]]
            self.plans = [Plan.of(self.flow.id, name, given["scenario"], seed, options) for name in variants]
        except InputError as error:
            raise forms.ValidationError(str(error)) from None
