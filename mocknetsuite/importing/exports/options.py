"""What a person may ask of an import, its limits, and how it refuses a file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from mocknetsuite.errors import InputError

# Documented: the Import Assistant takes 50 MB. Its 25,000 records are too few for a whole account.
MOST_MEGABYTES = 50
MOST_ROWS = 500_000
MOST_COLUMNS = 1_000

MONTH_FIRST, DAY_FIRST = DATE_ORDERS = ("month-first", "day-first")
POINT, COMMA = DECIMAL_MARKS = ("point", "comma")
BY_ID, BY_NAME, BY_EXTERNAL_ID = REFERENCE_KINDS = ("id", "name", "externalid")


@dataclass(frozen=True)
class Options:
    #: Each of these four is left empty for the file to show.
    dates: str = ""
    decimal: str = ""
    references: str = ""
    encoding: str = ""
    #: A field id by a column's header or number. An empty one leaves the column out.
    columns: Mapping[str, str] = field(default_factory=dict)
    create_missing: bool = False
    allow_inactive: bool = False
    run_scripts: bool = False
    dry_run: bool = False
    #: A dry run of only so many records.
    preview: int | None = None


class Problem(InputError):
    """What is wrong with a file, and where. Rows are numbered as a spreadsheet shows them."""

    def __init__(self, cause: str, row: int, column: str = "") -> None:
        super().__init__(f"Row {row}{f', column {quoted(column)}' if column else ''}: {cause}")
        self.cause, self.row, self.column = cause, row, column


class BadCell(Exception):
    """The cause of a `Problem`, from code that does not know where the cell is."""


def chosen_columns(choices: Iterable[str]) -> dict[str, str]:
    columns = {}
    for choice in choices:
        header, equals, field_id = choice.rpartition("=")
        if not (equals and header.strip()):
            raise InputError(f"Write {quoted(choice)} as HEADER=fieldid, or as HEADER= to leave it out.")
        columns[header.strip()] = field_id.strip().lower()
    return columns


def quoted(text: str) -> str:
    return repr(text if len(text) <= 80 else f"{text[:80]}...")
