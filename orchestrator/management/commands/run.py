from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from orchestrator.drivers.live import sandbox
from orchestrator.management.base import (
    CHECK_FAILED,
    SuitelabCommand,
    add_account_options,
    check_account_options,
)
from orchestrator.rehearsal import installing, printing
from orchestrator.rehearsal.options import assignment
from orchestrator.rehearsal.run import playing, terminal
from orchestrator.rehearsal.run.request import Request, named


class Command(SuitelabCommand):
    help = "Run a Map/Reduce or scheduled script to the end, on a copy of the sandbox."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "script", metavar="SCRIPT", help="a .js file, or the ID of a script in the sandbox"
        )
        parser.add_argument(
            "--param", action="append", default=[], metavar="NAME=VALUE", help="set a script parameter"
        )
        parser.add_argument(
            "--deployment", default="", metavar="ID", help="which deployment's settings to use"
        )
        parser.add_argument("--replies", type=Path, metavar="FILE", help="rules that answer outside calls")
        add_account_options(parser)
        parser.add_argument("--json", action="store_true", help="print the outcome as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        check_account_options(options)
        params = dict(map(assignment, options["param"]))
        request = Request(named(options["script"]), params, options["deployment"].lower(), options["replies"])
        sandbox.prepare()
        if installing.is_empty():
            # A script that finds nothing to do passes.
            self.stderr.write("The sandbox is empty. `suitelab serve` fills an empty one with a demo.")
        with printing.progress_bar(self.console(stderr=True)) as bar:
            if options["live"]:
                outcome = playing.live(request, bar)
            else:
                outcome = playing.simulated(request, bar, options["seed"], options["keep"])
        if options["json"]:
            self.print_json(asdict(outcome))
        else:
            terminal.print_outcome(self.console(), outcome)
        if not outcome.passed:
            raise SystemExit(CHECK_FAILED)
