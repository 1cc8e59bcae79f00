"""A request as a script is given it."""

from dataclasses import replace

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError

from mocknetsuite.admin.hosting import submitting
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting import addresses
from mocknetsuite.scripting.files import File
from mocknetsuite.scripting.http import ServerRequest

# With these a script could act as the person.
_WITHHELD = ("cookie", "authorization", "referer")


def body_of(request: HttpRequest) -> str:
    try:
        return request.body.decode(errors="replace")
    except RequestDataTooBig:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
        raise SuiteScriptError("REQUEST_TOO_LARGE", f"A request's body holds {limit} MB at most.") from None


def for_script(request: HttpRequest) -> ServerRequest:
    # Assumed: a header can be read under its usual name, and in lower case.
    headers = {
        spelling: value
        for name, value in request.headers.items()
        if value and name.lower() not in _WITHHELD
        for spelling in (name, name.lower())
    }
    bare = ServerRequest(
        request.method or "",
        request.GET.dict(),
        headers=headers,
        body=body_of(request),
        url=request.build_absolute_uri(addresses.SUITELETS),
        client_ip_address=request.META.get("REMOTE_ADDR", ""),
    )
    try:
        parameters, sublists = submitting.read(request.POST)
    except (TooManyFieldsSent, TooManyFilesSent):
        inputs, uploads = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS, settings.DATA_UPLOAD_MAX_NUMBER_FILES
        message = f"A form submits {inputs:,} inputs and {uploads} files at most."
        raise SuiteScriptError("REQUEST_TOO_LARGE", message) from None
    except MultiPartParserError as error:
        raise SuiteScriptError("INVALID_REQUEST", str(error)) from None
    files = {
        name: File(upload.name or name, upload.read())
        for name in request.FILES
        for upload in request.FILES.getlist(name)
    }
    return replace(bare, parameters={**bare.parameters, **parameters}, sublists=sublists, files=files)
