"""From the names in a definition, such as CF_Transaction_NUMBER, to those that scripts use."""

import re

from mocknetsuite.n import catalogue
from mocknetsuite.suitescript.loading.sdf.nodes import Node
from mocknetsuite.suitescript.loading.sdf.searches.packing import Entry, Unread

_ALIAS = re.compile(r"(?:([A-Z]{2,3})_)?(?:([A-Z][a-z][A-Za-z]*)_([A-Z0-9_]+)|(CUST\w+|CSEG\w+))")
_TYPES = {
    "Calendar": "calendarevent",
    "Call": "phonecall",
    "Case": "supportcase",
    "Class": "classification",
    "Document": "file",
    "Time": "timebill",
}
# Assumed: in an SDF search, these two-letter codes are the joins that their tables and uses suggest.
_JOINS = {
    "transaction": {
        "AC": "account",
        "BN": "binNumber",
        "CF": "createdFrom",
        "CN": "customerMain",
        "CU": "customer",
        "CY": "currency",
        "IT": "item",
        "LO": "location",
        "SU": "subsidiary",
        "TL": "toLocation",
        "TT": "taxItem",
        "VE": "vendor",
    },
    "item": {"IL": "inventoryLocation"},
}
# Assumed: in an SDF search, a field has the name that scripts use, apart from a few such as NAME and NUMBER.
_FIELDS = {
    "Entity_NOTES": "comments",
    "Item_NAME": "itemid",
    "Transaction_NAME": "entity",
    "Transaction_TOTALAMOUNT": "total",
}
_COLUMNS = {**_FIELDS, "Transaction_NUMBER": "tranid", "Transaction_STATUS": "statusref"}


class Names:
    def __init__(self, root: Node, search: Entry) -> None:
        listed = root.all("dependencies/dependency")
        self._described = {each.element.get("uid"): part for each in listed for part in each.all()}
        self.type = self._type(search)

    @property
    def knows_type(self) -> bool:
        standard = catalogue.modules()["N/search"].enums["Type"].values()
        return self.type in standard or self.type.startswith(("customrecord", "customlist"))

    def described(self, key: str, detail: str) -> str:
        """What the definition says of something that it depends on."""
        return found.text(detail) if (found := self._described.get(key)) else ""

    def field(self, entry: Entry, name: str, *, as_column: bool) -> dict[str, str]:
        """The `name` and `join` of the field that an entry's value names."""
        if not (found := _ALIAS.fullmatch(alias := entry[name])):
            raise Unread(f"the field {alias}")
        code, table, standard, custom = found.groups()
        field = custom or (_COLUMNS if as_column else _FIELDS).get(f"{table}_{standard}", standard)
        join = self._join(code, entry.dependency(name), custom=bool(custom)) if code else ""
        if code and not join:
            raise Unread(f"the join of {alias}")
        return {"name": field, "join": join}

    def _type(self, search: Entry) -> str:
        if (name := search["FIELD_SEARCH_TYPE"]) == "Custom":
            name = self.described(search.dependency("KEY_RECORD_TYPE"), "scriptid") or name
        return _TYPES.get(name, name.lower())

    def _join(self, code: str, key: str, *, custom: bool) -> str:
        if len(code) == 2:
            return _JOINS.get(self.type, {}).get(code, "")
        # A join by a custom field has a code that only its own account knows, but depends on that field.
        through = self.described(self.described(key, "recorddependency") if custom else key, "scriptid")
        return "" if through.startswith(("CUSTOMRECORD", "CUSTOMLIST")) else through
