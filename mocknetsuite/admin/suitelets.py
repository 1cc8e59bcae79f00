"""A Suitelet as a real page, at NetSuite's own URL. All that the script supplies is shown as text."""

import json
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.template.response import TemplateResponse
from django.urls import reverse

from mocknetsuite.admin.acting import OPERATE, did, explained, person
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.n.ui.server_widget import Field, FieldDisplayType, FieldType, Form, Sublist
from mocknetsuite.scripting import suitelets
from mocknetsuite.scripting.http import Request, Response
from mocknetsuite.scripting.models import Deployment

# The form's sublists as they were shown, in one field: thousands of lines would not fit as a field a cell.
SHOWN = "suitelab_shown"


def url_of(deployment: Deployment) -> str:
    return reverse("suitelet", query={"script": deployment.script.scriptid, "deploy": deployment.scriptid})


@permission_required(OPERATE, raise_exception=True)
def page(request: HttpRequest) -> HttpResponse:
    try:
        deployment = suitelets.find(request.GET.get("script", ""), request.GET.get("deploy", ""))
    except SuiteScriptError:
        raise Http404 from None
    response, problem = Response(), ""
    try:
        with person(request):
            response = suitelets.call(deployment, _as_request(request))
        if request.method == "POST":
            did(request, f"Submitted {deployment.title}.", deployment, say=False)
    except SuiteScriptError as error:
        problem = explained(error)
    context = {
        **admin.site.each_context(request),
        "title": deployment.title,
        "problem": problem,
        "text": response.text,
    }
    if isinstance(form := response.page, Form):
        context.update(
            title=form.title,
            form=form,
            fields=[
                _cell(field, field.id, str(field.default_value or ""), in_list=False) for field in form.fields
            ],
            sublists=[_table(sublist) for sublist in form.sublists],
            shown=json.dumps(_shown(form)),
        )
    return TemplateResponse(request, "pages/suitelet.html", context)


def _as_request(request: HttpRequest) -> Request:
    if request.method != "POST":
        return Request("GET", request.GET.dict())
    try:
        shown = json.loads(request.POST.get(SHOWN, ""))
        sublists = {
            name: [_typed_over(line, f"{name}:{index}:", request.POST) for index, line in enumerate(lines)]
            for name, lines in shown["sublists"].items()
        }
        return Request("POST", request.GET.dict() | _typed_over(shown["fields"], "", request.POST), sublists)
    except (ValueError, TypeError, KeyError, AttributeError):
        raise BadRequest("That is not the Suitelet's own form.") from None


def _typed_over(shown: dict[str, Any], prefix: str, posted: QueryDict) -> dict[str, str]:
    return {name: posted.get(prefix + name, str(value)) for name, value in shown.items()}


def _shown(form: Form) -> dict[str, Any]:
    def untouched(field: Field, value: Any, *, in_list: bool) -> str:
        # A browser sends nothing for an unticked box.
        unticked = field.type == FieldType.CHECKBOX and _editable(field, in_list=in_list)
        return "F" if unticked else str(value or "")

    return {
        "fields": {field.id: untouched(field, field.default_value, in_list=False) for field in form.fields},
        "sublists": {
            sublist.id: [
                {field.id: untouched(field, line.get(field.id), in_list=True) for field in sublist.fields}
                for line in sublist.lines
            ]
            for sublist in form.sublists
        },
    }


def _editable(field: Field, *, in_list: bool) -> bool:
    # Assumed: in a list only checkboxes and ENTRY fields can be changed.
    if field.display_type == FieldDisplayType.NORMAL:
        return not in_list or field.type == FieldType.CHECKBOX
    return field.display_type == FieldDisplayType.ENTRY


def _cell(field: Field, name: str, value: str, *, in_list: bool) -> dict[str, Any]:
    return {"field": field, "name": name, "value": value, "editable": _editable(field, in_list=in_list)}


def _table(sublist: Sublist) -> dict[str, Any]:
    columns = [field for field in sublist.fields if field.display_type != FieldDisplayType.HIDDEN]
    rows = [
        [
            _cell(field, f"{sublist.id}:{index}:{field.id}", line.get(field.id, ""), in_list=True)
            for field in columns
        ]
        for index, line in enumerate(sublist.lines)
    ]
    return {"sublist": sublist, "columns": columns, "rows": rows}
