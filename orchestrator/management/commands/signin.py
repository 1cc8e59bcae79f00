from typing import Any

from django.core.management.base import CommandParser

from orchestrator.console import people, signin
from orchestrator.drivers.live import sandbox
from orchestrator.management.base import SuitelabCommand, add_port


class Command(SuitelabCommand):
    help = "Print a sign-in link that works once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--user", metavar="NAME", help="whom it signs in; by default the administrator")
        add_port(parser, None, "the port in the link; by default the one that `serve` last used")

    def handle(self, *args: Any, **options: Any) -> None:
        sandbox.prepare()
        people.prepare()
        self.say(signin.new_link(options["port"], options["user"]))
