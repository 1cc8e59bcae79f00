from typing import Any

from django.core.management.base import CommandParser
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from orchestrator.drivers.live import sandbox
from orchestrator.management.base import SuitelabCommand
from orchestrator.rehearsal import snapshots


class Command(SuitelabCommand):
    help = "Save the sandbox under a name, or list, restore or delete what was saved."

    def add_arguments(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        verbs.add_parser("list", help="list the snapshots, the newest first")
        save = verbs.add_parser("save", help="save the sandbox")
        save.add_argument("--replace", action="store_true", help="overwrite a snapshot of that name")
        restore = verbs.add_parser("restore", help="save the sandbox, and then replace it with a snapshot")
        for verb in (save, restore, verbs.add_parser("delete", help="delete a snapshot")):
            verb.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, verb: str, name: str = "", **options: Any) -> None:
        if verb == "list":
            self._list()
        elif verb == "delete":
            snapshots.delete(name)
            self.say(f"Deleted {name}.")
        elif verb == "save":
            sandbox.prepare()
            snapshots.save(name, replace=options["replace"])
            self.say(f"Saved {name} in {snapshots.folder()}.")
        else:
            sandbox.prepare()
            self.say(f"Restored {name}. What it replaced is saved as {snapshots.restore(name)}.")

    def _list(self) -> None:
        if not (found := snapshots.listed()):
            self.stderr.write(f"There are no snapshots in {snapshots.folder()}.")
        for each in found:
            saved_at = timezone.localtime(each.saved_at)
            self.say(f"{saved_at:%Y-%m-%d %H:%M %Z}  {filesizeformat(each.size):>9}  {each.name}")
