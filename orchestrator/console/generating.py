"""The page that generates records."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from mocknetsuite.admin.acting import OPERATE, did
from mocknetsuite.admin.parts import Button, record_link
from mocknetsuite.importing import generating
from mocknetsuite.importing.generating.plans import USUAL_LINES, read_values
from mocknetsuite.records import schema
from orchestrator.console.background import Run, Runs

_EXAMPLE = "approvalstatus=1:80,2:20\nexpense.amount=10..2500\ntrandate=today-30..today"


class GenerateForm(forms.Form):
    count = forms.IntegerField(
        label=f"How many, up to {generating.MOST_RECORDS:,}",
        min_value=1,
        max_value=generating.MOST_RECORDS,
        initial=100,
    )
    lines = forms.CharField(label="Lines in each", required=False, initial=USUAL_LINES)
    seed = forms.IntegerField(label="Seed, to get the same again", required=False)
    values = forms.CharField(
        label="Chosen values, a field to a line",
        required=False,
        widget=forms.Textarea({"rows": 4, "placeholder": _EXAMPLE, "spellcheck": "false"}),
    )

    def __init__(self, request: HttpRequest, initial: Mapping[str, Any]) -> None:
        super().__init__(request.POST if request.method == "POST" else None, initial=dict(initial))
        # Whoever can write a file can change a script's code.
        files = request.user.has_perm("cabinet.add_file")
        offered = [
            each
            for each in schema.record_types().values()
            if files or each.model._meta.app_label != "cabinet"
        ]
        choices = [(each.id, each.label) for each in sorted(offered, key=lambda each: each.label.lower())]
        self.fields = {
            "type": forms.ChoiceField(label="Record type", choices=[("", ""), *choices]),
            **self.fields,
        }


class Generation(Run):
    def __init__(self, request: HttpRequest, asked: Mapping[str, Any]) -> None:
        super().__init__(request)
        self.asked = asked
        self.generated: generating.Generated | None = None

    def work(self) -> None:
        self.generated = generating.generate(
            self.asked["type"],
            self.asked["count"],
            read_values(filter(str.strip, self.asked["values"].splitlines())),
            lines=self.asked["lines"],
            seed=self.asked["seed"],
            progress=lambda made: self.progress("Made", made, self.asked["count"]),
        )
        did(self.request, str(self.generated), say=False)


_runs: Runs[Generation] = Runs()


@permission_required(OPERATE, raise_exception=True)
def page(request: HttpRequest) -> HttpResponse:
    run = _runs.latest(request)
    form = GenerateForm(request, run.asked if run else {})
    if form.is_valid():
        if _runs.start(lambda: Generation(request, form.cleaned_data)):
            return redirect("console:generate")
        form.add_error(None, "Records are being generated already. Try again when that has ended.")
    context = {
        "title": "Generate records",
        "form": form,
        "run": run,
        "running": run and run.is_running,
        "button": Button("Stop", reverse("console:stop_generating")),
    }
    if run and (made := run.generated):
        context["first"] = record_link(made.type.id, made.first_id, "Open the first")
    return TemplateResponse(request, "console/generate.html", admin.site.each_context(request) | context)


def stop(request: HttpRequest) -> None:
    _runs.stop(request)
