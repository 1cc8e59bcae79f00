"""An SDF object's XML. Real files are full of empty and unknown elements, so both are passed over."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from mocknetsuite.errors import InputError
from mocknetsuite.suitescript.loading import limits

T = TypeVar("T")

RECORD_TYPES = frozenset({"customrecordtype", "customlist"})
FIELDS = frozenset(
    f"{kind}customfield"
    for kind in ("transactionbody", "transactioncolumn", "entity", "item", "crm", "other")
)
#: The objects that any script may depend on.
DEFINITIONS = RECORD_TYPES | FIELDS | {"role", "savedsearch"}

_REFERENCE = re.compile(r"\[(?:[^\]]*,\s*)?scriptid=([\w.]+)\s*\]")
_FLAGS = {"T": True, "TRUE": True, "F": False, "FALSE": False}


@dataclass(frozen=True, eq=False)
class Node:
    file: str
    element: Element
    #: The ID of the object that it is part of.
    owner: str = ""

    @property
    def tag(self) -> str:
        return self.element.tag

    @property
    def id(self) -> str:
        return self.element.get("scriptid", "").strip().lower()

    def all(self, path: str = "*") -> list["Node"]:
        return [Node(self.file, each, self.owner or self.id) for each in self.element.iterfind(path)]

    def has(self, name: str) -> bool:
        return self.element.find(name) is not None

    def text(self, name: str = ".") -> str:
        return (self.element.findtext(name) or "").strip()

    def words(self, name: str) -> list[str]:
        return [word.strip() for word in self.text(name).split("|") if word.strip()]

    def flag(self, name: str, *, default: bool = False) -> bool:
        return self.choice(name, _FLAGS, default)

    def choice(self, name: str, options: Mapping[str, T], default: T) -> T:
        if not (text := self.text(name)):
            return default
        if text.upper() not in options:
            raise InputError(f"<{name}> is {text!r}, and not one of {', '.join(options)}.")
        return options[text.upper()]

    def number(self, name: str, default: int) -> int:
        if (text := self.text(name)) and not re.fullmatch(r"0*[1-9][0-9]{0,3}", text):
            raise InputError(f"<{name}> is {text!r}, and not a whole number from 1 to 9999.")
        return int(text or default)

    def file_path(self, name: str) -> str:
        return self.text(name).removeprefix("[").removesuffix("]").strip().replace("\\", "/")


def reference(text: str) -> str:
    """`a.b` for `[scriptid=a.b]`, and nothing for any other text."""
    found = _REFERENCE.fullmatch(text)
    return found[1].lower() if found else ""


def last_id(text: str) -> str:
    """The ID of what a reference leads to, or a standard name such as SALESORDER, in lower case."""
    return reference(text).rpartition(".")[2] or text.lower()


def parse(file: str, content: bytes) -> Node:
    depth = 0
    try:
        for event, element in iterparse(io.BytesIO(content), ("start", "end"), forbid_dtd=True):
            if (depth := depth + (1 if event == "start" else -1)) > limits.XML_DEPTH:
                raise InputError(f"Its XML is nested deeper than the limit of {limits.XML_DEPTH}.")
            element.tag = element.tag.rpartition("}")[2].lower()
    except DefusedXmlException:
        raise InputError("Its XML has a DOCTYPE, which an SDF object never does.") from None
    # An encoding that expat does not know comes out as one of the last two.
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"Its XML cannot be read: {error}.") from None
    return Node(file, element)
