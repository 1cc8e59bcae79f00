from django.contrib.auth.models import User
from django.test import Client

from mocknetsuite.admin import credentials
from mocknetsuite.admin.hosting.suitelets import url_of
from mocknetsuite.admin.models import AccessToken
from mocknetsuite.n.types import EntryPoints
from mocknetsuite.scripting.models import ScriptType
from tests.support import deploy

FRAMED = {"Sec-Fetch-Dest": "iframe"}


def suitelet(on_request, name="page"):
    """Install one, and return its URL."""
    return url_of(deploy(ScriptType.SUITELET, name, EntryPoints(on_request=on_request), status="RELEASED"))


def program(username="admin"):
    """A client with a token and no cookies."""
    return bearing(credentials.issue(AccessToken(name="test", user=User.objects.get(username=username))))


def bearing(token):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def failure(response):
    return response.status_code, response.json()["error"]["code"]
