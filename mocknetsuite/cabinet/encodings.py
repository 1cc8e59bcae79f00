"""The character encodings that a text file can have."""

import re

from mocknetsuite.errors import SuiteScriptError

_CODECS = {
    "UTF8": "utf-8",
    "WINDOWS1252": "cp1252",
    "ISO88591": "latin-1",
    "GB18030": "gb18030",
    "SHIFTJIS": "shift_jis",
    "MACROMAN": "mac_roman",
    "GB2312": "gb2312",
    "BIG5": "big5",
}


def codec(encoding: str | None) -> str:
    # Assumed: a file with no encoding is UTF-8.
    if found := _CODECS.get(re.sub("[-_]", "", str(encoding or "UTF-8")).upper()):
        return found
    # Reported: an encoding that is not one of file.Encoding gets INVALID_FILE_ENCODING.
    raise SuiteScriptError("INVALID_FILE_ENCODING", f"The file encoding: {encoding} is not valid.")


def encode(text: str, encoding: str | None) -> bytes:
    return text.encode(codec(encoding), "replace")


def decode(content: bytes, encoding: str | None) -> str:
    return content.decode(codec(encoding), "replace")
