"""CSV files for people, who will open them in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# A spreadsheet takes a cell that begins with one of these for a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def download(name: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    # The byte order mark is how Excel knows that the file is UTF-8.
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.csv")}
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8", headers=headers)
    csv.writer(response, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return response


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
