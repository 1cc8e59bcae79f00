"""A script's source, with a link to each line."""

import re

from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from mocknetsuite.account import revision
from mocknetsuite.admin.parts import Panel, link, page_url
from mocknetsuite.cabinet import files
from mocknetsuite.scripting.models import Script
from mocknetsuite.suitescript import header

#: More than a browser lays out in good time.
LINES_SHOWN = 20_000
# As an error's message or its stack has it, or alone.
_LOCATION = re.compile(r"(?:^|(?<=\()|(?<=\(at ))(/[^():\n]+:\d+)")


def url(script: Script, path: str) -> str:
    """Add `#L12` for its twelfth line."""
    return f"{page_url(Script, script.pk)}?{urlencode({'file': path})}"


def linked(text: str) -> SafeString:
    """The text, in which each `file:line` of a script leads to that line."""
    parts = enumerate(_LOCATION.split(text))
    return format_html_join("", "{}", ([_line_link(part) if index % 2 else part] for index, part in parts))


def panels(script: Script, chosen: str) -> list[Panel]:
    """The script's files, and the text of the one that is chosen, which is at first its own."""
    paths = [script.source, *script.imports]
    listed = Panel("Files", ["Path"], [[link(f"{url(script, path)}#L1", path)] for path in paths])
    path = chosen if chosen in paths else script.source
    content = files.read(path)
    rows = [[_numbered(header.text(content))]] if content else []
    return [
        *([listed] if script.imports else []),
        Panel(path, [], rows, "It is empty, or no longer in the File Cabinet."),
    ]


def _line_link(location: str) -> str:
    path, _, line = location.rpartition(":")
    script = _scripts_by_file().get(path)
    return link(f"{url(script, path)}#L{line}", location) if script else location


@revision.cached
def _scripts_by_file() -> dict[str, Script]:
    return {path: script for script in Script.objects.all() for path in (script.source, *script.imports)}


def _numbered(source: str) -> SafeString:
    lines = re.split(r"\r\n|\r|\n", source.removesuffix("\n").removesuffix("\r"))
    shown = format_html_join(
        "", '<div id="L{0}"><a href="#L{0}">{0}</a><code>{1}</code></div>', enumerate(lines[:LINES_SHOWN], 1)
    )
    rest = f"{len(lines) - LINES_SHOWN:,} more lines are not shown." if len(lines) > LINES_SHOWN else ""
    return format_html('<div class="sl-source">{}{}</div>', shown, rest)
