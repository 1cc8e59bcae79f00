"""FreeMarker's ${...}, <#if>, <#list> and <#assign>. Any other directive is refused."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.n.render.expressions import MOST_CHARACTERS, Expression, sequence, shown, truth

MOST_DEPTH, MOST_STEPS = 50, 1_000_000

_OPENING = re.compile(r"<#--|\$\{|</?[#@][\w.]*")
_QUOTED = r""""[^"]*+"|'[^']*+'"""
_COMMENT = re.compile(r"(.*?)-->", re.DOTALL)
_INTERPOLATION = re.compile(rf"""((?:{_QUOTED}|[^}}"'])*+)\}}""")
# A > inside quotes or brackets does not end a tag.
_TAG = re.compile(rf"""((?:{_QUOTED}|\((?:[^()]|\([^()]*+\))*+\)|[^>"'])*+)>""")
_BRANCHES = {"<#if": ("<#elseif", "<#else"), "<#list": ("<#else",)}
_KNOWN = ("<#--", "${", "<#assign", "<#if", "<#elseif", "<#else", "</#if", "<#list", "</#list")


class _Token(NamedTuple):
    #: How it opens, or nothing for plain text.
    kind: str
    text: str


@dataclass
class _Node:
    kind: str
    #: Plain text, or the variable that a directive sets.
    text: str = ""
    expression: Expression | None = None
    body: list["_Node"] = field(default_factory=list)
    #: Its <#elseif> or <#else>.
    otherwise: "_Node | None" = None


def render(template: str, variables: Mapping[str, Any]) -> str:
    nodes, _ = _block(_stripped(_tokens(template)), ("",), 0)
    pieces, size = [], 0
    for piece in _run(nodes, ChainMap({}, dict(variables))):
        pieces.append(piece)
        if (size := size + len(piece)) > MOST_CHARACTERS or len(pieces) > MOST_STEPS:
            raise NotSimulated(f"templates of over {MOST_CHARACTERS:,} characters or {MOST_STEPS:,} steps")
    return "".join(pieces)


def _tokens(template: str) -> Iterator[_Token]:
    """Plain text comes a line at a time."""
    at = 0
    while True:
        opening = _OPENING.search(template, at)
        text = template[at : opening.start() if opening else None]
        yield from (_Token("", line) for line in text.splitlines(keepends=True))
        if not opening:
            return
        if (kind := opening[0]) not in _KNOWN:
            raise NotSimulated(f"the FreeMarker directive {kind}>")
        rest = {"<#--": _COMMENT, "${": _INTERPOLATION}.get(kind, _TAG).match(template, opening.end())
        if not rest:
            raise _malformed(f"{kind} is not closed.")
        yield _Token(kind, rest[1].removesuffix("/"))
        at = rest.end()


def _stripped(tokens: Iterator[_Token]) -> Iterator[_Token]:
    """As in FreeMarker, a line that holds only directives leaves no white space behind."""
    line: list[_Token] = []
    for token in (*tokens, _Token("", "")):
        line.append(token)
        if not token.kind and (not token.text or token.text.endswith("\n")):
            tags = [each for each in line if each.kind]
            prints = any(each.kind == "${" if each.kind else each.text.strip() for each in line)
            yield from line if prints or not tags else tags
            line = []


def _block(tokens: Iterator[_Token], ends: tuple[str, ...], depth: int) -> tuple[list[_Node], _Token]:
    """The nodes up to one of `ends`, and the token that ended them. The template's own end is ''."""
    if depth > MOST_DEPTH:
        raise NotSimulated(f"FreeMarker directives nested over {MOST_DEPTH} deep")
    nodes: list[_Node] = []
    for token in tokens:
        if token.kind and token.kind in ends:
            return nodes, token
        if token.kind in _BRANCHES:
            nodes.append(_branch(token, token.kind, tokens, depth + 1))
        elif token.kind in ("", "${", "<#assign"):
            nodes.append(_node(token))
        elif token.kind != "<#--":
            raise _malformed(f"{token.kind}> is out of place.")
    if "" not in ends:
        raise _malformed(f"{ends[0]}> is missing.")
    return nodes, _Token("", "")


def _branch(token: _Token, opened: str, tokens: Iterator[_Token], depth: int) -> _Node:
    node, closing = _node(token), opened.replace("<", "</")
    others = () if token.kind == "<#else" else _BRANCHES[opened]
    node.body, end = _block(tokens, (closing, *others), depth)
    if end.kind != closing:
        node.otherwise = _branch(end, opened, tokens, depth + 1)
    return node


def _node(token: _Token) -> _Node:
    if token.kind in ("", "<#else"):
        return _Node(*token)
    name, source = "", token.text
    if token.kind == "<#assign":
        name, _, source = source.partition("=")
    elif token.kind == "<#list":
        source, _, name = source.rpartition(" as ")
    if token.kind in ("<#assign", "<#list") and not (source and name.strip().isidentifier()):
        raise NotSimulated(f"the FreeMarker directive {token.kind}{token.text[:200]}>")
    return _Node(token.kind, name.strip(), Expression(source))


def _run(nodes: list[_Node], variables: ChainMap[str, Any]) -> Iterator[str]:
    """Yields at least once for each node and each turn of a loop, so that its work can be counted."""
    for node in nodes:
        yield node.text if not node.kind else ""
        if node.expression is None:
            yield from _run(node.body, variables)
        elif node.kind == "${":
            yield node.expression.value(variables, shown)
        elif node.kind == "<#assign":
            # Not among a loop's variables, which end with it.
            variables.maps[-1][node.text] = node.expression.value(variables)
        elif node.kind == "<#list" and (items := node.expression.value(variables, sequence)):
            yield from _loop(node, items, variables)
        elif node.kind != "<#list" and node.expression.value(variables, truth):
            yield from _run(node.body, variables)
        elif node.otherwise:
            yield from _run([node.otherwise], variables)


def _loop(node: _Node, items: list[Any], variables: ChainMap[str, Any]) -> Iterator[str]:
    for index, item in enumerate(items):
        own = {node.text: item, f"{node.text}_index": index, f"{node.text}_has_next": index < len(items) - 1}
        yield ""
        yield from _run(node.body, variables.new_child(own))


def _malformed(problem: str) -> SuiteScriptError:
    # Assumed: the error for a template that is not well formed.
    return SuiteScriptError("TEMPLATE_PARSING_ERROR", f"The template cannot be read: {problem}")
