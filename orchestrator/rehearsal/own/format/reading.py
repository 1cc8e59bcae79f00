"""YAML as plain data, with the line of each part.

Only the library's parser is used. Its guesses are not: they make false of `no`, 8 of `010` and 90 of `1:30`.
"""

import re
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml

from mocknetsuite import db
from mocknetsuite.errors import InputError
from orchestrator.rehearsal.own.format.places import Keys, Place

MOST_KILOBYTES, MOST_DEPTH, MOST_VALUES = 256, 30, 100_000

_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,20})?")
_UNTAGGED = ("tag:yaml.org,2002:str", "tag:yaml.org,2002:seq", "tag:yaml.org,2002:map")
_TOO_DEEP = f"It is nested more than {MOST_DEPTH} deep."


def content_of(path: Path, most: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file.")
        with path.open("rb") as opened:
            content = opened.read(most + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > most:
        raise InputError(f"{path} is larger than the limit of {most // 1024:,} KB.")
    return content


def text_of(path: Path) -> str:
    try:
        return content_of(path, MOST_KILOBYTES * 1024).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8. Save it as that.") from None


def parse(file: str, text: str) -> tuple[Any, Place]:
    def at(line: int) -> Place:
        return Place(file, {(): line + 1})

    if len(text) > MOST_KILOBYTES * 1024:
        raise at(0).error(f"It is larger than the limit of {MOST_KILOBYTES} KB.")
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        context = f"{error.context} on line {error.context_mark.line + 1}, " if error.context_mark else ""
        line = error.problem_mark.line if error.problem_mark else 0
        raise at(line).error(f"This is not YAML: {context}{error.problem}.") from None
    except yaml.reader.ReaderError as error:
        raise at(text.count("\n", 0, error.position)).error("This line holds a control character.") from None
    except RecursionError:
        raise at(0).error(_TOO_DEEP) from None
    if root is None:
        raise at(0).error("It is empty.")
    lines: dict[Keys, int] = {(): root.start_mark.line + 1}
    place = Place(file, lines)
    return _plain(root, place, lines), place


def _plain(node: yaml.Node, place: Place, lines: dict[Keys, int]) -> Any:
    if len(place.keys) > MOST_DEPTH:
        raise place.error(_TOO_DEEP)
    if len(lines) > MOST_VALUES:
        raise place.error(f"With its aliases written out, it has more than {MOST_VALUES:,} values.")
    if node.tag not in _UNTAGGED:
        raise place.error(f"A rehearsal takes no tags, such as {node.tag}. Quote text that begins with !.")
    if isinstance(node, yaml.ScalarNode):
        return _scalar(node, place)
    is_list = isinstance(node, yaml.SequenceNode)
    found: dict[Any, Any] = {}
    for index, entry in enumerate(node.value):
        head, value = (entry, entry) if is_list else entry
        if not (is_list or isinstance(head, yaml.ScalarNode)):
            raise place.error("A key must be text. Quote a value that begins with {.")
        key = index if is_list else _text(head, place)
        lines[(*place.keys, key)] = head.start_mark.line + 1
        if key in found:
            raise (place / key).error(f"{key!r} is given twice.")
        found[key] = _plain(value, place / key, lines)
    return list(found.values()) if is_list else found


def _scalar(node: yaml.ScalarNode, place: Place) -> Any:
    text = _text(node, place)
    if node.style:
        return text
    if number := _NUMBER.fullmatch(text):
        # Either prints as it was written, should it turn out to be a text field's value.
        return Decimal(text) if number[2] else int(text)
    return _WORDS.get(text.lower(), text)


def _text(node: yaml.ScalarNode, place: Place) -> str:
    if db.UNSTORABLE.search(node.value):
        raise place.error("This holds a NUL, or half of a character.")
    return str(node.value)
