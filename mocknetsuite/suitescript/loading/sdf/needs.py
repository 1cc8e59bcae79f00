"""Which of a project's record types, lists, fields, roles and saved searches a few of its scripts need."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import tostring

from mocknetsuite.suitescript.loading.project import Project
from mocknetsuite.suitescript.loading.sdf.nodes import Node

_CUSTOM_ID = re.compile(rb"cust\w+")


def needed(definitions: list[Node], project: Project) -> list[Node]:
    """Those that its files and objects name, and those that these name in turn."""
    objects = [*project.objects, *(node for _, node in project.scripts if node)]
    named = _named_in([*project.files.values(), *(tostring(node.element) for node in objects)])
    waiting = {node: {node.id, *(part.id for part in node.all(".//*[@scriptid]"))} for node in definitions}
    while found := [node for node, ids in waiting.items() if not ids.isdisjoint(named)]:
        named = _named_in(tostring(node.element) for node in found)
        waiting = {node: ids for node, ids in waiting.items() if node not in found}
    return [node for node in definitions if node not in waiting]


def _named_in(texts: Iterable[bytes]) -> set[str]:
    return {each.decode() for text in texts for each in _CUSTOM_ID.findall(text.lower())}
