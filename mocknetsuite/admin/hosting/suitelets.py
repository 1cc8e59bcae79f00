"""Suitelets at NetSuite's own URL: in a sandboxed frame for a person, and bare for a program."""

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required, permission_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from mocknetsuite.admin import credentials
from mocknetsuite.admin.acting import OPERATE, did, person
from mocknetsuite.admin.hosting import frames, requests, responses
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting import addresses, suitelets
from mocknetsuite.scripting.models import Deployment


def url_of(deployment: Deployment) -> str:
    return reverse("suitelet", query={"script": deployment.script.scriptid, "deploy": deployment.scriptid})


# No cookie lets a request run a script, so there is nothing to forge.
@csrf_exempt
@login_not_required
def at_own_url(request: HttpRequest) -> HttpResponseBase:
    if request.method == "GET" and "Authorization" not in request.headers:
        return _page(request)
    return _run(request, key="")


@csrf_exempt
@login_not_required
def in_frame(request: HttpRequest, key: str) -> HttpResponse:
    # A window of its own could go to any site.
    if request.headers.get("Sec-Fetch-Dest") == "document":
        return redirect(f"{addresses.SUITELETS}?{request.GET.urlencode()}")
    is_preflight = request.method == "OPTIONS"
    response = HttpResponse() if is_preflight else _run(request, key)
    # To the browser, the page's own requests come from another origin.
    response["Access-Control-Allow-Origin"] = "null"
    response["Access-Control-Allow-Credentials"] = "true"
    response["Access-Control-Allow-Methods"] = "GET, POST, PUT, PATCH, DELETE"
    response["Access-Control-Allow-Headers"] = request.headers.get("Access-Control-Request-Headers", "")
    response["Access-Control-Expose-Headers"] = ", ".join(filter(responses.is_passed_on, response.headers))
    return response


@frames.outside_frames
@permission_required(OPERATE, raise_exception=True)
def _page(request: HttpRequest) -> HttpResponse:
    try:
        deployment = _named(request.GET.dict())
    except SuiteScriptError:
        raise Http404 from None
    context = {
        **admin.site.each_context(request),
        "title": deployment.title,
        "source": frames.url(credentials.frame_key(request), request.GET.urlencode()),
        "allowed": frames.ALLOWED,
    }
    return frames.around(request, TemplateResponse(request, "pages/suitelet.html", context))


def _run(request: HttpRequest, key: str) -> HttpResponse:
    try:
        request.user = credentials.holder_of(key) if key else credentials.bearer(request)
        with person(request):
            given = requests.for_script(request)
            # A script's own HTML may name the Suitelet in hidden inputs.
            deployment = _named({**given.parameters, **request.GET.dict()})
            answer = responses.of_suitelet(request, suitelets.call(deployment, given), key)
        if request.method == "POST":
            did(request, f"Submitted {deployment.title}.", deployment, say=False)
    except SuiteScriptError as error:
        answer = responses.of_error(request, error)
    return frames.sandboxed(request, answer)


def _named(parameters: dict[str, str]) -> Deployment:
    return suitelets.find(parameters.get("script", ""), parameters.get("deploy", ""))
