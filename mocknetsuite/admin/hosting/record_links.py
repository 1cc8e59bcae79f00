"""From NetSuite's URL for a record to its page here."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from mocknetsuite.admin.any_record import new_record_url
from mocknetsuite.admin.hosting import frames
from mocknetsuite.admin.parts import record_url
from mocknetsuite.records import schema
from mocknetsuite.records.types import RecordType
from mocknetsuite.scripting import addresses


@frames.outside_frames
def follow(request: HttpRequest, page: str) -> HttpResponse:
    found = [each for each in schema.record_types().values() if _is_for(request, each)]
    record_id = request.GET.get("id", "")
    if not found or (record_id and not re.fullmatch("-?[0-9]+", record_id)):
        raise Http404
    url = record_url(found[0].group, record_id) if record_id else new_record_url(found[0])
    # beforeLoad reads the parameters.
    return redirect(addresses.with_params(url, request.GET.dict()))


def _is_for(request: HttpRequest, record_type: RecordType) -> bool:
    if request.path == addresses.CUSTOM_RECORDS:
        return record_type.id == request.GET.get("rectype")
    return request.path in (addresses.page_of(record_type), addresses.GROUP_PAGES.get(record_type.group))
