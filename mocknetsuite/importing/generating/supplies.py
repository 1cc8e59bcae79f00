"""What generated records draw on: other records to point at, and days on which they may post."""

from collections.abc import Callable, Collection
from datetime import date, timedelta
from random import Random

from mocknetsuite import world
from mocknetsuite.errors import InputError
from mocknetsuite.records import rows, schema
from mocknetsuite.records.types import RecordType, Values

# Selects point at the oldest of each type, which bounds the memory.
MOST_CANDIDATES = 5_000
DAYS = 90
#: The type that is taken where a select would take any of a group.
_USUAL_TYPE = {"entity": "customer", "item": "inventoryitem", "transaction": "salesorder"}
_SHUT = ("closed", "alllocked", "aplocked", "arlocked")


class Supplies:
    def __init__(self, random: Random, make: Callable[[RecordType, Values], int], at_a_time: int) -> None:
        self._random, self._make, self._at_a_time = random, make, at_a_time
        self._candidates: dict[tuple[str, ...], list[int]] = {}
        self._making: set[str] = set()

    def pick(self, source: str, like: Values, unlike: Collection[int] = (), *, needed: bool) -> int | None:
        """A record that has the values in `like`. If one is needed and there is none, some are made."""
        record_type = schema.record_type(_USUAL_TYPE.get(source, source))
        candidates = self._active(record_type, like)
        if not candidates and not needed:
            return None
        if len(candidates) <= len(unlike) and set(candidates) <= set(unlike):
            candidates += self._made(record_type, like)
        while (picked := self._random.choice(candidates)) in unlike:
            pass
        return picked

    def _active(self, record_type: RecordType, like: Values) -> list[int]:
        if (key := (record_type.id, *like.values())) not in self._candidates:
            having = {f"data__{name}": value for name, value in like.items()}
            found = record_type.model.objects.filter(type=record_type.id, **having).exclude(isinactive=True)
            ids = found.order_by("internalid").values_list("internalid", flat=True)
            self._candidates[key] = list(ids[:MOST_CANDIDATES])
        return self._candidates[key]

    def _made(self, record_type: RecordType, like: Values) -> list[int]:
        if record_type.id in self._making:
            raise InputError(
                f"Every {record_type.id} needs another to point at, through a mandatory field, so the first "
                "cannot be generated. Make that field optional until there is one."
            )
        self._making.add(record_type.id)
        made = [self._make(record_type, like) for _ in range(self._at_a_time)]
        self._making.remove(record_type.id)
        return made


def periods() -> list[Values]:
    period = schema.record_type("accountingperiod")
    return [rows.to_values(period, vars(row)) for row in period.model.objects.filter(type=period.id)]


def open_days() -> list[date]:
    """The latest days up to today that are in open periods or, if there are none, the first that come."""
    days: dict[bool, set[date]] = {True: set(), False: set()}
    for period in periods():
        length = (period["enddate"] - period["startdate"]).days + 1
        days[any(map(period.get, _SHUT))].update(period["startdate"] + timedelta(n) for n in range(length))
    found, today = sorted(days[False] - days[True]), world.today()
    return [day for day in found if day <= today][-DAYS:] or found[:DAYS] or [today]
