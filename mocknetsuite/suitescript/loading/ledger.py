"""Writing a project's rows, so that loading again changes only what the project has changed."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model

from mocknetsuite import db
from mocknetsuite.account import revision
from mocknetsuite.errors import InputError, SuiteScriptError
from mocknetsuite.scripting import bundles
from mocknetsuite.scripting.models import Loaded
from mocknetsuite.suitescript.loading.project import Remark
from mocknetsuite.suitescript.loading.report import Report
from mocknetsuite.suitescript.loading.sdf.nodes import Node

Row = TypeVar("Row", bound=Model)


class Ledger:
    def __init__(self, report: Report, *, replace: bool) -> None:
        self.report = report
        self._replace = replace
        self._declared_in: dict[str, Node] = {}

    @contextmanager
    def attempt(self, file: str, part: str = "") -> Iterator[None]:
        """Install one thing. If it cannot be, all of it is undone, and it is reported as skipped."""
        notes, inferred = len(self.report.notes), len(self.report.inferred)
        try:
            with db.transaction():
                yield
        except (InputError, SuiteScriptError) as error:
            # What was cached meanwhile holds the rows that are now gone.
            revision.bump()
            del self.report.notes[notes:], self.report.inferred[inferred:]
            reason = reason_of(error)
            self.report.skipped.append(Remark(file, f"{part}: {reason}" if part else reason))

    def note(self, node: Node, text: str) -> None:
        self.report.notes.append(Remark(node.file, text))

    def claim(self, node: Node) -> None:
        if (first := self._declared_in.setdefault(node.id, node)) is not node:
            raise InputError(f"{node.id} is already declared in {first.file}.")

    def find(self, model: type[Row], name: str) -> Row | None:
        entry = entry_for(model._meta.label_lower, name)
        return model._default_manager.filter(pk=entry.row_id).first() if entry.pk else None

    def put(self, row: Row, name: str, values: Mapping[str, Any]) -> Row:
        """Save a new row, or give an old one the values that the project has changed since the last load."""
        entry = Loaded.of(row).first() if row.pk else None
        if row.pk and not entry and not (self._replace or getattr(row, "inferred", False)):
            if bundles.would_change(row, values):
                raise InputError(
                    "The account already has another with this ID, from a built-in flow or the admin. "
                    "To overwrite it, load with --replace."
                )
            return row
        before = entry.values if entry else {}
        if changed := changes(before, values):
            vars(row).update({key: _merged(vars(row)[key], before.get(key), changed[key]) for key in changed})
            _save(row)
        Loaded.of(row).exclude(name=name).delete()
        remember(entry_for(row._meta.label_lower, name), row.pk, {**before, **values})
        return row

    def define(self, model: type[Row], node: Node, values: Mapping[str, Any]) -> Row:
        """`put`, for what has the same ID in the account as in the project."""
        row = model._default_manager.filter(scriptid=node.id).first() or model(scriptid=node.id)
        return self.put(row, node.id, values)


def reason_of(error: InputError | SuiteScriptError) -> str:
    return error.message if isinstance(error, SuiteScriptError) else str(error)


def entry_for(kind: str, name: str) -> Loaded:
    return Loaded.objects.filter(kind=kind, name=name).first() or Loaded(kind=kind, name=name)


def remember(entry: Loaded, row_id: int, values: Mapping[str, Any]) -> None:
    entry.row_id, entry.values = row_id, values
    entry.save()


def changes(before: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    as_kept = json.loads(json.dumps(values, cls=DjangoJSONEncoder))
    return {key: value for key, value in values.items() if before.get(key, ...) != as_kept[key]}


def _merged(current: Any, before: Any, wanted: Any) -> Any:
    """Parameters are merged one by one."""
    if not (isinstance(wanted, dict) and isinstance(before, dict)):
        return wanted
    kept = {key: value for key, value in current.items() if key in wanted or key not in before}
    return kept | changes(before, wanted)


def _save(row: Model) -> None:
    try:
        row.full_clean(exclude=[] if row.pk else [row._meta.pk.name, "next_due"])
    except ValidationError as error:
        problems = [f"{name}: {' '.join(said)}" for name, said in error.message_dict.items()]
        raise InputError(" ".join(problems)) from None
    bundles.save(row)
