"""RESTlets at NetSuite's own URL."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from mocknetsuite.admin import credentials
from mocknetsuite.admin.acting import person
from mocknetsuite.admin.hosting import frames, requests, responses
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting import restlets


# It takes a token, and never a cookie.
@csrf_exempt
@login_not_required
def serve(request: HttpRequest) -> HttpResponse:
    try:
        request.user = credentials.bearer(request)
        body = requests.body_of(request)
        with person(request):
            reply = restlets.call(request.method or "", request.GET.dict(), request.content_type or "", body)
    except SuiteScriptError as error:
        reply = restlets.Reply.of_error(error)
    return frames.sandboxed(request, responses.of_reply(reply))
