from decimal import Decimal
from typing import Any

from django.core.management.base import CommandParser
from django.db import connection
from rich import box
from rich.table import Column, Table
from rich.text import Text

from mocknetsuite.query import suiteql
from orchestrator.drivers.live import sandbox
from orchestrator.management.base import SuitelabCommand
from orchestrator.rehearsal.printing import counted, printable


class Command(SuitelabCommand):
    help = "Run a SuiteQL query on the sandbox."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sql", metavar="SQL")
        parser.add_argument("--json", action="store_true", help="print the rows as a JSON list")

    def handle(self, *args: Any, **options: Any) -> None:
        if sandbox.prepare():
            self.stderr.write(
                f"{connection.settings_dict['NAME']} held no sandbox, so this is a new, empty one."
            )
        result = suiteql.run(options["sql"].rstrip().removesuffix(";"))
        if options["json"]:
            self.print_json(result.mapped())
            return
        count = counted(len(result.rows), "row")
        columns = [Column(Text(name), overflow="fold") for name in result.columns]
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for row in result.rows:
            table.add_row(*map(_cell, row))
        self.console(piped_width=1_000_000).print(table, Text(count, "dim"))


def _cell(value: object) -> Text:
    if isinstance(value, int | Decimal):
        return Text(str(value), justify="right")
    return Text(printable(str(value or "")))
