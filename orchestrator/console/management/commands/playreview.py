from typing import Any

from django.core.management.base import CommandParser

from orchestrator.console.models import ReviewRun
from orchestrator.console.rehearsals import playing
from orchestrator.management.base import SuitelabCommand


class Command(SuitelabCommand):
    help = "Carry out a review that the console has queued. The console runs this itself."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int)

    def handle(self, *args: Any, **options: Any) -> None:
        playing.review(ReviewRun.objects.get(pk=options["id"]))
