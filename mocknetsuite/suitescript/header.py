"""A script's text, and the JSDoc tags with which it declares itself."""

import re

# Possessive, and anchored at each comment's opening, so that a comment which never closes costs one pass.
_COMMENT = re.compile(r"/\*(?:[^*]++|\*(?!/))*+")
# Only the path of an AMD configuration may hold spaces.
_TAG = re.compile(r"@(N[A-Za-z]+)[ \t]++([./][^\r\n*@]{1,300}?\.json\b|[^\s*]+)", re.IGNORECASE)


def text(content: bytes) -> str:
    return content.decode("utf-8-sig", errors="replace")


def tags(source: str) -> dict[str, str]:
    """Such as {"nscripttype": "MapReduceScript"}. The first of each counts."""
    found: dict[str, str] = {}
    for comment in _COMMENT.finditer(source):
        for name, value in _TAG.findall(comment[0]):
            found.setdefault(name.lower(), value)
    return found
