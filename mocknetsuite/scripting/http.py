"""A Suitelet's request and response."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mocknetsuite.scripting.steps import api


@dataclass(frozen=True)
class Request:
    """Every value is a string, and a checkbox is T or F."""

    method: str = "GET"
    parameters: Mapping[str, str] = field(default_factory=dict)
    #: A submitted form's sublists: every line that was shown, whether ticked or not.
    sublists: Mapping[str, Sequence[Mapping[str, str]]] = field(default_factory=dict)

    @api
    def get_line_count(self, group: str) -> int:
        # Assumed: a sublist that was not submitted has -1 lines, and a value that was not is null.
        return len(self.sublists[group]) if group in self.sublists else -1

    @api
    def get_sublist_value(self, group: str, name: str, line: int) -> str | None:
        lines = self.sublists.get(group, ())
        return lines[line].get(name) if 0 <= line < len(lines) else None


@dataclass
class Response:
    #: A form from N/ui/serverWidget.
    page: Any = None
    text: str = ""

    @api
    def write(self, output: str) -> None:
        self.text += str(output)

    @api
    def write_page(self, page_object: Any) -> None:
        self.page = page_object


@dataclass(frozen=True)
class SuiteletContext:
    request: Request
    response: Response
