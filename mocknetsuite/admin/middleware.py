from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from mocknetsuite.account import revision


def pin_revision(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A page sees one customization, and asks the database which only once."""
    return revision.pinned()(get_response)
