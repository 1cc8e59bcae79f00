from typing import Any

from django.core.management.base import CommandParser

from orchestrator.console import people, signin
from orchestrator.drivers.live import sandbox
from orchestrator.management.base import SuitelabCommand


class Command(SuitelabCommand):
    help = "Add a login, and print a sign-in link for it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument(
            "--group", default="viewer", help="viewer (the default), operator or administrator"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        sandbox.prepare()
        people.prepare()
        user = people.add(options["name"], options["group"])
        self.say(signin.new_link(username=user.username))
