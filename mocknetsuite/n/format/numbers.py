"""N/format's numbers."""

import re
from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from typing import Any

_NUMBER = re.compile(r"[-+]?(\d[\d,]*\.?\d*|\.\d+)([eE][-+]?\d\d?)?")


@dataclass(frozen=True)
class Number:
    fewest_places: int = 0
    most_places: int = 8
    rounding: str = ROUND_HALF_UP
    suffix: str = ""
    #: The signs that it may have.
    signs: tuple[int, ...] = (-1, 0, 1)

    def write(self, value: Any) -> str:
        # Assumed: numbers read 1,000,000.00 and -100, with no currency symbol.
        # Adding zero turns -0.00 into 0.00.
        number = self.read(str(value)).quantize(Decimal(1).scaleb(-self.most_places), self.rounding) + 0
        whole, _, fraction = f"{number:,f}".partition(".")
        return f"{whole}.{fraction.rstrip('0').ljust(self.fewest_places, '0')}".rstrip(".") + self.suffix

    def read(self, text: str) -> Decimal:
        if not _NUMBER.fullmatch(digits := text.strip().removesuffix(self.suffix)):
            raise ValueError
        number = Decimal(digits.replace(",", ""))
        if number.compare(0) not in self.signs:
            raise ValueError
        return number if self.most_places else number.to_integral_value(self.rounding)


class Hours:
    # Assumed: tracked time reads h:mm, and parses as a number of hours.
    def write(self, value: Any) -> str:
        hours, minutes = divmod(round(self.read(str(value)) * 60), 60)
        return f"{hours}:{minutes:02}"

    def read(self, text: str) -> Decimal:
        if match := re.fullmatch(r"(\d+):([0-5]\d)", text.strip()):
            return int(match[1]) + Decimal(match[2]) / 60
        return Number(signs=_NOT_NEGATIVE).read(text)


_POSITIVE, _NOT_NEGATIVE = (1,), (0, 1)
# Assumed: an integer drops its fraction. Currency has 2 places, a rate 2 to 8, a percentage 1 to 8, and any
# other number up to 8.
_INTEGER, _FLOAT, _CURRENCY = Number(0, 0, ROUND_DOWN), Number(), Number(2, 2)

FORMATS: dict[str, Number | Hours] = {
    "integer": _INTEGER,
    "posinteger": replace(_INTEGER, signs=_POSITIVE),
    "float": _FLOAT,
    "posfloat": replace(_FLOAT, signs=_POSITIVE),
    "nonnegfloat": replace(_FLOAT, signs=_NOT_NEGATIVE),
    "currency": _CURRENCY,
    "poscurrency": replace(_CURRENCY, signs=_POSITIVE),
    "nonnegcurrency": replace(_CURRENCY, signs=_NOT_NEGATIVE),
    **dict.fromkeys(("currency2", "rate", "ratehighprecision"), Number(2)),
    "percent": Number(1, suffix="%"),
    "timetrack": Hours(),
}
