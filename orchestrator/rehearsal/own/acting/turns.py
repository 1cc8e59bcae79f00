"""From an action as it is written to the doing of it, once for each row and count."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product
from random import Random
from typing import Any

from mocknetsuite.errors import InputError
from mocknetsuite.scripting import steps
from orchestrator.rehearsal.options import MOST_RECORDS
from orchestrator.rehearsal.own import lookups, names
from orchestrator.rehearsal.own.acting import calls, generating, saves
from orchestrator.rehearsal.own.format import actions
from orchestrator.rehearsal.own.format.places import Place
from orchestrator.rehearsal.own.format.shapes import Shape
from orchestrator.rehearsal.own.names import Doing, Item

_PREPARERS: dict[type[Shape], Any] = {
    actions.Create: saves.create,
    actions.Generate: generating.Generating,
    actions.Edit: saves.edit,
    actions.Transform: saves.transform,
    actions.Delete: saves.delete,
    actions.Press: calls.press,
    actions.Submit: calls.submit,
    actions.Suitelet: calls.suitelet,
    actions.Restlet: calls.restlet,
    actions.Configure: calls.configure,
    actions.Wait: lambda action, place: lambda item: steps.stall(action.wait),
}


def prepared(action: Shape, known: Collection[str], place: Place) -> Doing:
    """Check all that it names. `known` are the names that it may use."""
    prepare = next(each for kind, each in _PREPARERS.items() if isinstance(action, kind))
    options = {"scripts": action.run_scripts} if isinstance(action, actions.Staged) else {}
    doing: Doing = prepare(action, place, **options)
    names.require({key: value for key, value in action if key != "for_each"}, known, place)
    return doing


def names_in(repeated: actions.Repeated, known: Collection[str], place: Place) -> list[str]:
    """Those that each of its items has."""
    columns = lookups.columns(repeated.for_each, known, place / "for_each") if repeated.for_each else ()
    return [*columns, "n", *known]


def items(
    repeated: actions.Repeated, values: Mapping[str, Any], random: Random
) -> tuple[int, Iterator[Item]]:
    rows = lookups.rows(names.in_query(repeated.for_each, values)) if repeated.for_each else [{}]
    if (total := len(rows) * repeated.count) > MOST_RECORDS:
        raise InputError(f"This would be done {total:,} times, and the limit is {MOST_RECORDS:,}.")
    numbered = enumerate(product(rows, range(repeated.count)), 1)
    return total, (Item({**values, "n": n, **row}, total, random) for n, (row, _) in numbered)
