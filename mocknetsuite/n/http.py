"""N/http. Nothing is sent: each call is captured, and answered from a rule."""

from typing import Any

from mocknetsuite.outside.http import ClientResponse as ClientResponse
from mocknetsuite.outside.http import Headers, send
from mocknetsuite.scripting.http import ServerRequest as ServerRequest
from mocknetsuite.scripting.http import ServerResponse as ServerResponse
from mocknetsuite.scripting.steps import captured


@captured
def get(url: str, headers: Headers = None) -> ClientResponse:
    return send("http.get", "GET", url, headers)


@captured
def post(url: str, body: Any = None, headers: Headers = None) -> ClientResponse:
    return send("http.post", "POST", url, headers, body)


@captured
def put(url: str, body: Any = None, headers: Headers = None) -> ClientResponse:
    return send("http.put", "PUT", url, headers, body)


@captured
def delete(url: str, headers: Headers = None) -> ClientResponse:
    return send("http.delete", "DELETE", url, headers)


@captured
def request(method: str, url: str, body: Any = None, headers: Headers = None) -> ClientResponse:
    return send("http.request", method, url, headers, body)
