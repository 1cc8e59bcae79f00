"""The options that `rehearse` and `explore` share."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from mocknetsuite.errors import InputError
from orchestrator.management.base import add_account_options
from orchestrator.rehearsal import sharing
from orchestrator.rehearsal.options import assignment
from orchestrator.rehearsal.rehearsal import Plan
from orchestrator.rehearsal.report import Report

FILES = {"html": sharing.html, "junit": sharing.junit}


def add_options(parser: CommandParser) -> None:
    parser.add_argument("--variant", metavar="V", help="which version of the flow's scripts to run")
    parser.add_argument("--scenario", metavar="S", help="what happens to it")
    parser.add_argument("--records", metavar="N", help="how many records")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="change an option")
    add_account_options(parser)
    # So that a seed that was asked for can be told from none.
    parser.set_defaults(seed=None)
    parser.add_argument("--html", type=Path, metavar="FILE", help="write the report as one HTML file")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write the checks as JUnit XML")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def given(options: dict[str, Any]) -> dict[str, str]:
    """The scenario's options that the command line sets."""
    records = {} if options["records"] is None else {"records": options["records"]}
    return dict(map(assignment, options["set"])) | records


def plan_of(options: dict[str, Any]) -> Plan:
    seed = 1 if options["seed"] is None else options["seed"]
    return Plan.of(options["flow"], options["variant"], options["scenario"], seed, given(options))


def check_files(options: dict[str, Any]) -> None:
    """Before the run, so that a long one is not wasted. A file that is there stays as it is until the end."""
    for file in filter(None, map(options.get, FILES)):
        with writing(file):
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("a") if file.exists() else tempfile.TemporaryFile(dir=file.parent):
                pass


def write_files(options: dict[str, Any], report: Report) -> None:
    for name, render in FILES.items():
        if options[name]:
            options[name].write_text(render(asdict(report)), encoding="utf-8")


def as_json(report: Report) -> dict[str, Any]:
    return {key: value for key, value in asdict(report).items() if key != "timeline"}


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
