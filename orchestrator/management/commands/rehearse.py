import argparse
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from mocknetsuite.errors import InputError
from orchestrator.management.base import CHECK_FAILED, SuitelabCommand
from orchestrator.rehearsal import live, simulated, terminal
from orchestrator.rehearsal.flow import Flow, all_flows
from orchestrator.rehearsal.rehearsal import Plan


class Command(SuitelabCommand):
    help = "Play a scenario against a flow, and check the books."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("flow", nargs="?", help="leave it out to list the flows and their options")
        parser.add_argument("--variant", metavar="V", help="which version of the flow's scripts to run")
        parser.add_argument("--scenario", metavar="S", help="what happens to it")
        parser.add_argument("--records", metavar="N", help="how many records")
        parser.add_argument("--seed", type=int, default=1, metavar="K", help="one seed gives one history")
        parser.add_argument(
            "--set",
            type=_assignment,
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="change an option",
        )
        parser.add_argument("--keep", type=Path, metavar="DIR", help="save the end state as a sandbox")
        parser.add_argument("--live", action="store_true", help="run on the sandbox itself, through Celery")
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["flow"] is None:
            if any(options[name] for name in ("variant", "scenario", "records", "set", "keep", "live")):
                raise InputError(f"Name the flow to rehearse: {', '.join(flow.id for flow in all_flows())}.")
            self._list_flows(as_json=options["json"])
            return
        given = dict(options["set"]) | ({} if options["records"] is None else {"records": options["records"]})
        plan = Plan.of(options["flow"], options["variant"], options["scenario"], options["seed"], given)
        if options["live"] and options["keep"]:
            raise InputError(
                "--keep saves a scratch account. With --live the end state stays in the sandbox."
            )
        with terminal.progress_bar(self.console(stderr=True)) as bar:
            if options["live"]:
                report = live.rehearse(plan, bar)
            else:
                report = simulated.rehearse(plan, bar, options["keep"])
        if options["json"]:
            self.print_json(asdict(report))
        else:
            terminal.print_report(self.console(), report)
        if not report.passed:
            raise SystemExit(CHECK_FAILED)

    def _list_flows(self, *, as_json: bool) -> None:
        if as_json:
            self.print_json([_listing(flow) for flow in all_flows()])
        else:
            terminal.print_flows(self.console(), all_flows())


def _listing(flow: Flow) -> dict[str, Any]:
    scenarios = {
        scenario.id: {name: option.default for name, option in flow.options_of(scenario).items()}
        for scenario in flow.scenarios
    }
    return {"flow": flow.id, "title": flow.title, "variants": list(flow.variants), "scenarios": scenarios}


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name.strip().replace("-", "_"), value
