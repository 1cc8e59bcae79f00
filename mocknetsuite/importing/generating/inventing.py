"""Believable values, chosen by a field's type and by the words in its ID and label."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from django.utils import timezone
from django.utils.text import slugify

from mocknetsuite.records.fields import CUSTOM_PREFIXES, MAX_LENGTHS, Field, FieldType
from mocknetsuite.records.types import RecordType

if TYPE_CHECKING:
    from faker import Faker

_DEPARTMENTS = ("Sales", "Marketing", "Finance", "Operations", "Engineering", "Support", "Legal", "Logistics")
_EXPENSES = (
    "Travel",
    "Meals",
    "Lodging",
    "Software",
    "Freight",
    "Supplies",
    "Training",
    "Repairs",
    "Postage",
)
_MATERIALS = ("Steel", "Oak", "Cotton", "Copper", "Glass", "Nylon", "Ceramic", "Leather", "Rubber", "Bamboo")
_GOODS = ("Bracket", "Valve", "Shelf", "Cable", "Lamp", "Panel", "Hinge", "Crate", "Filter", "Desk", "Pump")
_REMARKS = (
    "as quoted",
    "repeat of last month",
    "per contract",
    "confirmed by phone",
    "urgent",
    "new project",
)
_CHARGES = {"serviceitem": "Consulting", "otherchargeitem": "Fee", "discountitem": "Discount"}


@dataclass
class Subject:
    """What one record is about, so that its fields agree with each other."""

    fake: "Faker"
    type: RecordType
    #: Its place among the records of its type, for codes that must differ.
    serial: int
    day: date

    @cached_property
    def person(self) -> tuple[str, str]:
        return self.fake.first_name(), self.fake.last_name()

    @cached_property
    def company(self) -> str:
        return self.fake.company()

    @cached_property
    def currency(self) -> tuple[str, str]:
        return self.fake.currency()

    @cached_property
    def product(self) -> str:
        if self.type.id in _CHARGES:
            return f"{self.one_of(_DEPARTMENTS)} {_CHARGES[self.type.id]}"
        return f"{self.one_of(_MATERIALS)} {self.one_of(_GOODS)}"

    @cached_property
    def price(self) -> Decimal:
        return self.money(40)

    @cached_property
    def net_days(self) -> int:
        return 15 * self.fake.random_int(1, 6)

    @property
    def host(self) -> str:
        # Reserved for examples, as 555-01 is, so that a script which gets out can reach nobody.
        return f"{slugify(self.company)}.example.com"

    def one_of(self, options: Any) -> Any:
        return self.fake.random.choice(list(options))

    def money(self, typical: int) -> Decimal:
        """Mostly near the typical amount, and now and then far above it."""
        return Decimal(max(round(100 * typical * self.fake.random.lognormvariate(0, 0.9)), 100)) / 100


Maker = Callable[[Subject], Any]

#: What a record of each type is called.
_NAMES: dict[str, Maker] = {
    "currency": lambda it: it.currency[1],
    "department": lambda it: f"{it.one_of(_DEPARTMENTS)}, {it.fake.city()}",
    "account": lambda it: f"{it.one_of(_DEPARTMENTS)} {it.one_of(_EXPENSES)}",
    "expensecategory": lambda it: f"{it.one_of(_EXPENSES)} ({it.one_of(_DEPARTMENTS)})",
    "file": lambda it: f"{slugify(it.fake.bs())}-{it.serial}.txt",
    "folder": lambda it: f"{it.one_of(_DEPARTMENTS)} {it.serial}",
    "location": lambda it: it.fake.city(),
    "subsidiary": lambda it: it.company,
    "term": lambda it: f"Net {it.net_days}",
}
# In each of these, the first pattern that a field's words match decides.
_TEXTS: dict[str, Maker] = {
    r"e-?mail": lambda it: f"{slugify('-'.join(it.person)).replace('-', '.')}@{it.host}",
    r"phone|\bfax": lambda it: it.fake.numerify("($##) 555-01##"),
    r"\burl\b|\bweb|\blink\b": lambda it: f"https://{it.host}/",
    r"first ?name": lambda it: it.person[0],
    r"last ?name|surname": lambda it: it.person[1],
    r"company|legal|addressee|vendor name|customer name|manufacturer": lambda it: it.company,
    r"contact|attention|owner|manager|\bby\b": lambda it: " ".join(it.person),
    r"job title": lambda it: it.fake.job(),
    r"addr|street": lambda it: it.fake.street_address(),
    r"\bcity\b": lambda it: it.fake.city(),
    r"\bstate\b": lambda it: it.fake.state_abbr(include_territories=False),
    r"\bzip|postal": lambda it: it.fake.zipcode(),
    r"country\b": lambda it: "US",
    r"\bitemid\b|\bsku\b": lambda it: f"{it.product.split()[-1].upper()}-{it.serial:05}",
    r"display ?name|(sales|purchase) description": lambda it: it.product,
    r"\bacctnumber\b": lambda it: str(10_000 + it.serial),
    r"iso code|currency": lambda it: it.currency[0],
    r"(\b|ref)(id|no|num|number|code|key|ref|reference)\b|#": lambda it: it.fake.bothify("??-######").upper(),
    r"\bmemo\b": lambda it: f"{it.one_of(_DEPARTMENTS)}, {it.day:%B}: {it.one_of(_REMARKS)}",
    r"\bname\b": lambda it: _NAMES.get(it.type.id, lambda it: it.fake.catch_phrase())(it),
    r"": lambda it: it.fake.bs().capitalize(),
}
_NUMBERS: dict[str, Maker] = {
    r"\bdaysuntilnetdue\b": lambda it: it.net_days,
    r"\byear\b": lambda it: it.day.year,
    r"exchange": lambda it: Decimal(it.fake.random_int(5_000, 15_000)) / 10_000,
    r"": lambda it: it.fake.random_int(1, 20),
}
_AMOUNTS: dict[str, Maker] = {
    r"\bcost\b": lambda it: round(it.price * 3 / 5, 2),
    r"price|\brate\b": lambda it: -it.price if it.type.id == "discountitem" else it.price,
    r"limit": lambda it: 5_000 * it.fake.random_int(1, 20),
    r"": lambda it: it.money(400),
}
_DAYS: dict[str, Maker] = {
    r"birth": lambda it: it.day - timedelta(days=it.fake.random_int(20 * 365, 65 * 365)),
    r"hire": lambda it: it.day - timedelta(days=it.fake.random_int(0, 10 * 365)),
    r"\b(due|end|expir\w*|expected|eta|next|until)\b": lambda it: it.day + timedelta(days=it.net_days),
    r"": lambda it: it.day,
}
_BY_TYPE: dict[FieldType, dict[str, Maker]] = {
    **dict.fromkeys([*MAX_LENGTHS, FieldType.KEYWORD], _TEXTS),
    FieldType.PASSWORD: {"": lambda it: it.fake.lexify("????????????")},
    FieldType.CHECKBOX: {"": lambda it: it.fake.boolean(25)},
    FieldType.CURRENCY: _AMOUNTS,
    FieldType.DATE: _DAYS,
    FieldType.TIMEOFDAY: {"": lambda it: time(it.fake.random_int(8, 17), it.fake.random_int(0, 59))},
    FieldType.DATETIMETZ: {
        "": lambda it: timezone.make_aware(datetime.combine(it.day, time(it.fake.random_int(8, 17))))
    },
}
_WORD_FOR = {FieldType.EMAIL: "email", FieldType.PHONE: "phone", FieldType.URL: "url"}


def value(field: Field, subject: Subject) -> Any:
    """For a field that points at no record. A select with no list gets a small number."""
    if field.options:
        return subject.one_of(field.options)
    return _maker(field.type, field.id, field.label)(subject)


@cache
def _maker(kind: FieldType, field_id: str, label: str) -> Maker:
    own_id = re.sub(f"^({'|'.join(CUSTOM_PREFIXES)})", "", field_id)
    words = _WORD_FOR.get(kind, f"{own_id} {label}".lower().replace("_", " "))
    return next(maker for pattern, maker in _BY_TYPE.get(kind, _NUMBERS).items() if re.search(pattern, words))
