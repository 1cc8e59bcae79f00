"""N/config. The pages can be read, and not saved."""

from collections.abc import Callable
from typing import Any

from mocknetsuite.errors import NotSimulated
from mocknetsuite.records import references
from mocknetsuite.records.standard.common import CURRENCY
from mocknetsuite.scripting import latency, setup_pages
from mocknetsuite.scripting.steps import api, step

# Documented: config.load costs 10 units.
LOAD_UNITS = 10

_PAGES: dict[str, Callable[[str], Any]] = {
    "companyinformation": setup_pages.company_information,
    "companypreferences": setup_pages.preference,
    "userpreferences": setup_pages.preference,
    "accountingpreferences": setup_pages.preference,
    "features": setup_pages.feature,
}
_ADDRESS_FIELDS = {"addressee": "companyname", "addrphone": "phone"}
#: Selects whose labels suitelab does not have.
_UNLABELLED = ("country", "state", "timezone", "language")


class Record:
    def __init__(self, type: str, read: Callable[[str], Any]) -> None:
        self.type = type
        self._read = read

    @api
    def get_value(self, field_id: str) -> Any:
        return self._read(field_id)

    @api
    def get_text(self, field_id: str) -> str:
        value = self._read(field_id)
        if field_id.lower() in _UNLABELLED:
            raise NotSimulated(f"getText of {field_id!r} on {self.type}")
        if field_id.lower() == "basecurrency":
            return references.text(CURRENCY, int(value))
        return ("T" if value else "F") if isinstance(value, bool) else str(value)

    @api
    def get_subrecord(self, field_id: str) -> "Record":
        if (self.type, field_id) != ("companyinformation", "mainaddress"):
            raise NotSimulated(f"the subrecord {field_id!r} of {self.type}")
        return Record("address", lambda part: self._read(_ADDRESS_FIELDS.get(part, part)))


@api
def load(type: str) -> Record:
    # Assumed: any role may load any of these pages.
    page = type.lower()
    if page not in _PAGES:
        raise NotSimulated(f"config.load of {type}")
    with step("config.load", units=LOAD_UNITS, seconds=latency.SETTINGS) as event:
        event.detail = page
        return Record(page, _PAGES[page])
