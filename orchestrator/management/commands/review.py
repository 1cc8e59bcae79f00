from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from orchestrator.drivers.live import sandbox
from orchestrator.management import rehearsing, running
from orchestrator.management.base import CHECK_FAILED, SuitelabCommand
from orchestrator.rehearsal import printing
from orchestrator.rehearsal.review import reviewing, showing


class Command(SuitelabCommand):
    help = "Answer a controller's ten questions about a Map/Reduce, by experiment on a copy of the sandbox."

    def add_arguments(self, parser: CommandParser) -> None:
        running.add_options(parser)
        parser.add_argument("--seed", type=int, default=1, metavar="K", help="one seed gives one review")
        parser.add_argument("--html", type=Path, metavar="FILE", help="write the page to print and sign")
        parser.add_argument("--json", action="store_true", help="print the review as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        asked = running.request_of(options)
        rehearsing.check_files(options)
        sandbox.prepare()
        with printing.progress_bar(self.console(stderr=True)) as bar:
            review = asdict(reviewing.review(asked, bar, options["seed"]))
        if options["json"]:
            self.print_json(review)
        else:
            showing.print_review(self.console(), review)
        if options["html"]:
            options["html"].write_text(showing.html(review), encoding="utf-8")
        if not review["passed"]:
            raise SystemExit(CHECK_FAILED)
