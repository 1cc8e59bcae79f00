"""What a script answered, as an HTTP response."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string

from mocknetsuite.admin.acting import explained
from mocknetsuite.admin.hosting import drawing, frames
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting import addresses
from mocknetsuite.scripting.http import ServerResponse
from mocknetsuite.scripting.restlets import Reply

HTML = "text/html; charset=utf-8"

# Any other could set a cookie, or have the browser report to another site or go there.
is_passed_on = re.compile(
    r"content-(type|disposition|language)|(custom-header|x)-.*", re.IGNORECASE
).fullmatch


def of_reply(reply: Reply) -> HttpResponse:
    response = HttpResponse(_encoded(reply.body), f"{reply.content_type}; charset=utf-8", reply.status)
    if reply.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def of_error(request: HttpRequest, error: SuiteScriptError) -> HttpResponse:
    # Assumed: a Suitelet fails with the same status as a RESTlet does and, for a program, the same body.
    reply = Reply.of_error(error)
    if not frames.is_framed(request):
        return of_reply(reply)
    return HttpResponse(_encoded(_drawn(problem=explained(error))), HTML, reply.status)


def of_suitelet(request: HttpRequest, answer: ServerResponse, key: str) -> HttpResponse:
    if answer.location:
        return _redirect(request, answer.location, key)
    response = HttpResponse(content_type=HTML)
    for name, value in answer.headers.items():
        if is_passed_on(name):
            response[name] = value if isinstance(value, str) else ", ".join(value)
    if answer.page:
        context = drawing.context(answer.page)
        response["Content-Type"] = HTML
        response.content = _encoded(_drawn(**context, written=answer.text, here=request.get_full_path()))
        return response
    if answer.file:
        response.content = answer.file.content()
    else:
        # Assumed: text is sent as UTF-8, and labelled so, whatever charset the script named.
        response["Content-Type"] = f"{response['Content-Type'].partition(';')[0]}; charset=utf-8"
        response.content = _encoded(answer.text)
    if frames.is_framed(request):
        frames.fit(response)
    return response


def _redirect(request: HttpRequest, location: str, key: str) -> HttpResponse:
    own = frames.own_path(request, location)
    path, _, query = own.partition("?")
    if key and path == addresses.SUITELETS:
        return HttpResponseRedirect(frames.url(key, query))
    if own:
        return HttpResponseRedirect(own)
    return HttpResponse(_encoded(_drawn(elsewhere=location)), HTML)


def _drawn(**context: Any) -> str:
    # With no request, so that nothing of the person's can reach the template.
    return render_to_string("pages/suitelet/page.html", context)


def _encoded(text: str) -> bytes:
    # JavaScript's strings can hold half of a surrogate pair.
    return text.encode(errors="replace")
