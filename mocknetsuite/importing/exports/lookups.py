"""The record that a cell refers to, by its internal ID, its external ID or its name."""

import functools
from collections.abc import Sequence
from typing import Any

from mocknetsuite import db
from mocknetsuite.importing.exports import missing
from mocknetsuite.importing.exports.names import Named, Names, Path
from mocknetsuite.importing.exports.options import BY_EXTERNAL_ID, BY_ID, BY_NAME, BadCell, Options, quoted
from mocknetsuite.importing.exports.survey import whole_number
from mocknetsuite.importing.exports.vocabulary import BY_LAST_NAME
from mocknetsuite.records import references, rows, schema, store
from mocknetsuite.records.standard.common import select
from mocknetsuite.records.types import Kind, RecordType


class NotFound(BadCell):
    """A later row may still bring the record."""


class Lookups:
    def __init__(self, names: Names, maker: missing.Maker, options: Options) -> None:
        self._names, self._maker, self._options = names, maker, options
        #: For a source whose records the file does not change.
        self.find_once = functools.lru_cache(maxsize=20_000)(self.find)

    def find(self, source: str, text: str, by: str, *, create: bool) -> int | None:
        """None for a missing transaction, which cannot be made from its name."""
        types = schema.types_in(source)
        by = self._options.references or by if by in ("", BY_LAST_NAME) else by
        if (found := self._existing(types, text, by)) is not None:
            return found
        is_id = by in ("", BY_ID) and text.isdecimal() and whole_number(text)
        if (
            is_id
            and not self._options.create_missing
            and not references.missing(select("", "", source), whole_number(text))
        ):
            return whole_number(text)  # a list that takes any ID for as long as it is empty
        what = types[0].label.lower() if source == types[0].id else source
        if not (create and self._options.create_missing):
            raise NotFound(f"there is no {what} {quoted(text)}. Import it first, or add --create-missing.")
        if types[0].kind is Kind.TRANSACTION:
            return None
        if by == BY_ID or (not by and text.isdecimal()):
            # A number may be its name or its ID, so it becomes both.
            return self._maker.make(types, Path.of(text, types[0]), record_id=whole_number(text))
        if by == BY_EXTERNAL_ID:
            return self._maker.make(types, Path(text), external_id=text)
        path, parent = Path.of(text, types[0]), None
        if path.above and "parent" in types[0].by_id:
            parent = self.find(source, " : ".join(path.above), BY_NAME, create=True)
        return self._maker.make(types, path, parent=parent)

    def is_name(self, source: str, text: str) -> bool:
        return bool(self._names.called(schema.types_in(source), text))

    def is_control_account(self, text: str) -> bool:
        found = self._existing(schema.types_in("account"), text, self._options.references)
        return bool(found and store.load("account", found).values["accttype"] in ("AcctPay", "AcctRec"))

    def _existing(self, types: Sequence[RecordType], text: str, by: str) -> int | None:
        if by == BY_EXTERNAL_ID:
            return next(filter(None, (store.find(each.id, text) for each in types)), None)
        number = whole_number(text) if by != BY_NAME else None
        row = rows.select(types[0], number) if number else None
        with_id = number if row and any(row["type"] == each.id for each in types) else None
        if by == BY_ID:
            if number is None:
                raise BadCell(f"{quoted(text)} is not an internal ID.")
            return with_id
        found = self._names.called(types, missing.usual_name(types[0], text))
        if len(found) > 1 and (types[0].id == missing.PERIOD or Path.of(text, types[0]).number):
            # In NetSuite these names are unique. Here an imported one may repeat one of the sandbox's own.
            found = [max(found, key=_last_saved)]
        named = _only(found, text, by)
        if named and with_id and named != with_id:
            raise BadCell(
                f"{quoted(text)} is the internal ID of one record, and the name of another. "
                f"Add --references {BY_ID} or --references {BY_NAME}."
            )
        return named or with_id


def _last_saved(named: Named) -> tuple[Any, ...]:
    row = rows.select(schema.record_type(named.type), named.id)
    assert row
    return db.moment(row["lastmodified"]), row["version"], named.id


def _only(found: list[Named], text: str, by: str) -> int | None:
    # A record under another would have been written with its parent's name.
    if by != BY_LAST_NAME and len(tops := [each for each in found if each.parent is None]) == 1:
        found = tops
    if len(found) > 1:
        listed = ", ".join(f"{each.type} {each.id}" for each in found[:5])
        raise BadCell(
            f"{quoted(text)} names {len(found)} records ({listed}). Give its internal ID, or rename one."
        )
    return found[0].id if found else None
