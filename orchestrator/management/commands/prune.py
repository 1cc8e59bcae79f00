from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from mocknetsuite.errors import InputError
from orchestrator.drivers.live import sandbox
from orchestrator.management.base import SuitelabCommand
from orchestrator.rehearsal import borrowing
from orchestrator.upkeep import pruning


class Command(SuitelabCommand):
    help = "Delete old traces, logs and finished work now, as beat does every hour. Records stay."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--keep-days",
            type=int,
            default=settings.KEEP_DAYS,
            metavar="N",
            help="how many days of being served to keep, or 0 for none; by default SUITELAB_KEEP_DAYS",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if (days := options["keep_days"]) not in range(10_000):
            raise InputError("Give --keep-days, from 0 to 9999.")
        sandbox.prepare()
        with borrowing.one_at_a_time("A live rehearsal, a run or a snapshot is using the sandbox."):
            borrowing.put_back()
            gone = pruning.prune(days)
        counts = "; ".join(f"{name}: {count:,}" for name, count in gone.items())
        self.say(f"Pruned {counts}." if gone else "Nothing is old enough to prune.")
