import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from mocknetsuite.errors import InputError
from orchestrator.management.base import (
    CHECK_FAILED,
    SuitelabCommand,
    add_account_options,
    check_account_options,
)
from orchestrator.rehearsal import live, printing, sharing, simulated, terminal
from orchestrator.rehearsal.flow import Flow, all_flows
from orchestrator.rehearsal.options import assignment
from orchestrator.rehearsal.rehearsal import Plan

FILES = {"html": sharing.html, "junit": sharing.junit}


class Command(SuitelabCommand):
    help = "Play a scenario against a flow, and check the books."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("flow", nargs="?", help="leave it out to list the flows and their options")
        parser.add_argument("--variant", metavar="V", help="which version of the flow's scripts to run")
        parser.add_argument("--scenario", metavar="S", help="what happens to it")
        parser.add_argument("--records", metavar="N", help="how many records")
        parser.add_argument(
            "--set",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="change an option",
        )
        add_account_options(parser)
        parser.add_argument("--html", type=Path, metavar="FILE", help="write the report as one HTML file")
        parser.add_argument("--junit", type=Path, metavar="FILE", help="write the checks as JUnit XML")
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["flow"] is None:
            if any(
                options[name] for name in ("variant", "scenario", "records", "set", "keep", "live", *FILES)
            ):
                raise InputError(f"Name the flow to rehearse: {', '.join(flow.id for flow in all_flows())}.")
            self._list_flows(as_json=options["json"])
            return
        given = dict(map(assignment, options["set"])) | (
            {} if options["records"] is None else {"records": options["records"]}
        )
        plan = Plan.of(options["flow"], options["variant"], options["scenario"], options["seed"], given)
        check_account_options(options)
        files = {name: options[name] for name in FILES if options[name]}
        for file in files.values():
            _check_writable(file)
        with printing.progress_bar(self.console(stderr=True)) as bar:
            if options["live"]:
                report = live.rehearse(plan, bar)
            else:
                report = simulated.rehearse(plan, bar, options["keep"])
        if options["json"]:
            self.print_json({key: value for key, value in asdict(report).items() if key != "timeline"})
        else:
            terminal.print_report(self.console(), report)
        for name, file in files.items():
            file.write_text(FILES[name](asdict(report)), encoding="utf-8")
        if not report.passed:
            raise SystemExit(CHECK_FAILED)

    def _list_flows(self, *, as_json: bool) -> None:
        if as_json:
            self.print_json([_listing(flow) for flow in all_flows()])
        else:
            terminal.print_flows(self.console(), all_flows())


def _check_writable(file: Path) -> None:
    """Before the run, so that a long one is not wasted. A file that is there stays as it is until the end."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a") if file.exists() else tempfile.TemporaryFile(dir=file.parent):
            pass
    except OSError as error:
        raise InputError(f"{file} cannot be written: {error.strerror}.") from None


def _listing(flow: Flow) -> dict[str, Any]:
    scenarios = {
        scenario.id: {name: option.default for name, option in flow.options_of(scenario).items()}
        for scenario in flow.scenarios
    }
    return {"flow": flow.id, "title": flow.title, "variants": list(flow.variants), "scenarios": scenarios}
