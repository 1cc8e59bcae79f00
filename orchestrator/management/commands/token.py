from typing import Any

from django.contrib.admin.models import ADDITION
from django.core.exceptions import ValidationError
from django.core.management.base import CommandParser

from mocknetsuite.admin import credentials
from mocknetsuite.admin.models import AccessToken
from mocknetsuite.errors import InputError
from orchestrator.console import people
from orchestrator.console.models import Action
from orchestrator.drivers.live import sandbox
from orchestrator.management.base import SuitelabCommand


class Command(SuitelabCommand):
    help = "Print a new access token, for calling RESTlets and Suitelets."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--user", metavar="NAME", help="whom it acts as; by default the administrator")
        parser.add_argument("--name", default="From the command line", help="what the admin lists it as")

    def handle(self, *args: Any, **options: Any) -> None:
        sandbox.prepare()
        people.prepare()
        token = AccessToken(name=options["name"], user=people.find(options["user"]))
        try:
            token.clean_fields(exclude=["token_hash"])
        except ValidationError as error:
            raise InputError(f"--name: {' '.join(error.messages)}") from None
        secret = credentials.issue(token)
        Action.objects.log_actions(token.user_id, [token], ADDITION, "Made a token, from the command line.")
        self.say(secret)
