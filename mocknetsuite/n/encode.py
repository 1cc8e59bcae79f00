"""N/encode."""

import base64
from collections.abc import Callable
from typing import NamedTuple

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting.steps import api


class _Codec(NamedTuple):
    read: Callable[[str], bytes]
    write: Callable[[bytes], bytes]


def _padded(text: str, block: int) -> str:
    # Assumed: encoded text may hold white space, and may lack its padding.
    bare = "".join(text.split())
    return bare + "=" * (-len(bare) % block)


# Assumed: hexadecimal is written in capitals, and URL-safe base 64 keeps its padding.
_HEX = _Codec(bytes.fromhex, base64.b16encode)
_CODECS = {
    "UTF_8": _Codec(lambda text: text.encode(errors="replace"), bytes),
    "HEX": _HEX,
    "BASE_16": _HEX,
    "BASE_32": _Codec(lambda text: base64.b32decode(_padded(text, 8), casefold=True), base64.b32encode),
    "BASE_64": _Codec(lambda text: base64.b64decode(_padded(text, 4), validate=True), base64.b64encode),
    "BASE_64_URL_SAFE": _Codec(
        lambda text: base64.b64decode(_padded(text, 4), "-_", validate=True), base64.urlsafe_b64encode
    ),
}


@api
def convert(string: str, input_encoding: str, output_encoding: str) -> str:
    return encoded(decoded(string, input_encoding), output_encoding)


def decoded(text: str, encoding: str) -> bytes:
    try:
        return _codec(encoding).read(text)
    except ValueError:
        # Documented: input that is not in its stated encoding gets this error.
        raise SuiteScriptError(
            "FAILED_TO_DECODE_STRING_ENCODED_BINARY_DATA_USING_1_ENCODING",
            f"Failed to decode string encoded binary data using {encoding} encoding.",
        ) from None


def encoded(data: bytes, encoding: str) -> str:
    # Documented: bytes that are not UTF-8 come out as U+FFFD, with no error.
    return _codec(encoding).write(data).decode(errors="replace")


def _codec(encoding: str) -> _Codec:
    if encoding not in _CODECS:
        raise SuiteScriptError("SSS_INVALID_TYPE_ARG", f"{encoding!r} is not one of encode.Encoding.")
    return _CODECS[encoding]
