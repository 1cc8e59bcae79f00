"""The XML that a saved search's <definition> holds, gzipped and in base64."""

import base64
import gzip
import io
import zlib
from xml.sax.saxutils import unescape

from mocknetsuite.errors import InputError
from mocknetsuite.suitescript.loading import limits
from mocknetsuite.suitescript.loading.sdf import nodes
from mocknetsuite.suitescript.loading.sdf.nodes import Node


class Unread(Exception):
    """Names a part whose meaning is not known."""


def unpacked(node: Node) -> Node:
    # Reported: a definition is a hash, @GZC@, NetSuite's release, @, and then the XML.
    _, marker, rest = node.text("definition").partition("@GZC@")
    if not marker:
        raise InputError("Its <definition> is not one that NetSuite wrote.")
    try:
        with gzip.open(io.BytesIO(base64.b64decode(rest.partition("@")[2]))) as packed:
            content = packed.read(limits.FILE_BYTES + 1)
    except (ValueError, OSError, EOFError, zlib.error) as error:
        raise InputError(f"Its <definition> cannot be unpacked: {error}.") from None
    limits.check_size("Its unpacked <definition>", len(content), limits.FILE_BYTES)
    return nodes.parse(node.file, content)


class Entry:
    """A filter, a column or the search itself, which are each a set of named values."""

    def __init__(self, node: Node) -> None:
        self._values = {each.element.get("field"): each.element for each in node.all("values/value")}

    def __getitem__(self, name: str) -> str:
        found = self._values.get(name)
        # The text was escaped once before the XML was written.
        return "" if found is None else unescape(found.text or "", {"&apos;": "'", "&quot;": '"'})

    def flag(self, name: str) -> bool:
        return self[name] == "true"

    def number(self, name: str) -> int:
        if not (text := self[name] or "0").isdecimal() or len(text) > 9:
            raise InputError(f"Its {name} is {text[:20]!r}, and not a number.")
        return int(text)

    def dependency(self, name: str) -> str:
        """The key of what a value refers to, such as CustomRecordDescriptor:CUSTOMRECORD_X."""
        found = self._values.get(name)
        return "" if found is None else found.get("dependencyKey", "")
