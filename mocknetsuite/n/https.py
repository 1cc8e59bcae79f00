"""N/https. Nothing is sent: each call is captured, and answered from a rule."""

from typing import Any, Self

from mocknetsuite.errors import wrong_type
from mocknetsuite.n import encode
from mocknetsuite.outside.http import ClientResponse as ClientResponse
from mocknetsuite.outside.http import Headers, Url, send
from mocknetsuite.outside.masking import Hidden
from mocknetsuite.scripting.http import ServerRequest as ServerRequest
from mocknetsuite.scripting.http import ServerResponse as ServerResponse
from mocknetsuite.scripting.steps import api, captured


class SecureString(Hidden):
    """The account holds no secrets, so a placeholder such as {custsecret_key} stands for itself."""

    def __init__(self, text: str, encoding: str) -> None:
        super().__init__(text)
        self._encoding = encoding

    @api
    def append_string(self, input: str, input_encoding: str = "UTF_8", keep_encoding: bool = False) -> Self:
        # Assumed: what is appended to a secure string is first converted to that string's encoding.
        as_given = keep_encoding or input_encoding == self._encoding
        self._text += input if as_given else encode.convert(input, input_encoding, self._encoding)
        return self

    @api
    def append_secure_string(self, secure_string: Any, keep_encoding: bool = False) -> Self:
        if not isinstance(secure_string, SecureString):
            raise wrong_type("secureString", "https.SecureString")
        return self.append_string(secure_string._text, secure_string._encoding, keep_encoding)

    @api
    def convert_encoding(self, to_encoding: str, from_encoding: str | None = None) -> Self:
        self._text = encode.convert(self._text, from_encoding or self._encoding, to_encoding)
        self._encoding = to_encoding
        return self

    @api
    def replace_string(self, pattern: str, replacement: str) -> Self:
        self._text = self._text.replace(pattern, replacement)
        return self


@api
def create_secure_string(input: str, input_encoding: str = "UTF_8") -> SecureString:
    return SecureString(input, input_encoding)


@captured
def get(url: Url, headers: Headers = None) -> ClientResponse:
    return send("https.get", "GET", url, headers)


@captured
def post(url: Url, body: Any = None, headers: Headers = None) -> ClientResponse:
    return send("https.post", "POST", url, headers, body)


@captured
def put(url: Url, body: Any = None, headers: Headers = None) -> ClientResponse:
    return send("https.put", "PUT", url, headers, body)


@captured
def delete(url: Url, headers: Headers = None) -> ClientResponse:
    return send("https.delete", "DELETE", url, headers)


@captured
def request(method: str, url: Url, body: Any = None, headers: Headers = None) -> ClientResponse:
    return send("https.request", method, url, headers, body)
