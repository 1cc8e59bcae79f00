"""A plain PDF of some lines of text, which stands in for NetSuite's layout."""

import io
import textwrap
from collections.abc import Iterable

import pydyf

# US Letter, in points, set in 10-point Courier.
WIDTH, HEIGHT, MARGIN, SIZE, LEADING = 612, 792, 54, 10, 12
COLUMNS, ROWS = 84, 56

_FONT = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Courier", "Encoding": "/WinAnsiEncoding"}


def of_lines(lines: Iterable[str]) -> bytes:
    document = pydyf.PDF()
    rows = [row for line in lines for row in textwrap.wrap(line, COLUMNS) or [""]]
    for first in range(0, len(rows), ROWS):
        document.add_object(text := _page_text(rows[first : first + ROWS]))
        page = {
            "Type": "/Page",
            "Parent": document.pages.reference,
            "MediaBox": pydyf.Array([0, 0, WIDTH, HEIGHT]),
            "Contents": text.reference,
            "Resources": pydyf.Dictionary({"Font": pydyf.Dictionary({"F": pydyf.Dictionary(_FONT)})}),
        }
        document.add_page(pydyf.Dictionary(page))
    document.write(output := io.BytesIO())
    return output.getvalue()


def _page_text(rows: list[str]) -> pydyf.Stream:
    text = pydyf.Stream()
    text.begin_text()
    text.set_font_size("F", SIZE)
    text.move_text_to(MARGIN, HEIGHT - MARGIN)
    for row in rows:
        text.move_text_to(0, -LEADING)
        text.show_text_string(row.encode("cp1252", errors="replace"))
    text.end_text()
    return text
