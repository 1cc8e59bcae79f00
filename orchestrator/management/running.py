"""The options that `run` and `review` share."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from orchestrator.rehearsal.options import assignment
from orchestrator.rehearsal.run.request import Request, named


def add_options(parser: CommandParser) -> None:
    parser.add_argument("script", metavar="SCRIPT", help="a .js file, or the ID of a script in the sandbox")
    parser.add_argument(
        "--param", action="append", default=[], metavar="NAME=VALUE", help="set a script parameter"
    )
    parser.add_argument("--deployment", default="", metavar="ID", help="which deployment's settings to use")
    parser.add_argument("--replies", type=Path, metavar="FILE", help="rules that answer outside calls")


def request_of(options: dict[str, Any]) -> Request:
    params = dict(map(assignment, options["param"]))
    return Request(named(options["script"]), params, options["deployment"].lower(), options["replies"])
