"""Oracle's number formats, such as FM$999,990.00."""

import re
from dataclasses import dataclass
from decimal import Decimal

from mocknetsuite.errors import NotSimulated

_FORMAT = re.compile(r"(FM)?(\$)?((?:[90]+(?:,[90]+)*)?)(?:\.([90]+))?")
# Assumed: the account writes a dollar sign, commas between thousands, and a decimal point.
_LOCAL = str.maketrans("LGD", "$,.")
_MAX_LENGTH = 63


@dataclass(frozen=True)
class NumberFormat:
    trimmed: bool
    currency: str
    whole: str
    fraction: str

    @classmethod
    def read(cls, text: str) -> "NumberFormat":
        found = _FORMAT.fullmatch(text.upper().translate(_LOCAL))
        if not (found and (found[3] or found[4])) or len(text) > _MAX_LENGTH:
            raise NotSimulated(f"the number format {text!r}")
        trimmed, currency, whole, fraction = found.groups("")
        return cls(bool(trimmed), currency, whole, fraction if trimmed else "0" * len(fraction))

    @property
    def digits(self) -> str:
        """The part that `render` and PostgreSQL take: no sign, no currency and no padding."""
        return f"FM{self.whole}{'.' * bool(self.fraction)}{self.fraction}"

    @property
    def width(self) -> int:
        """With a place for the sign."""
        return 1 + len(self.currency + self.digits.removeprefix("FM"))

    @property
    def too_large(self) -> int:
        return int(10 ** len(self.whole.replace(",", "")))


def render(value: Decimal, digits: str) -> str:
    """A number that is not negative, has been rounded, and fits."""
    spec = NumberFormat.read(digits)
    whole, _, fraction = f"{value:.{len(spec.fraction)}f}".partition(".")
    left = list(whole.lstrip("0").zfill(len(spec.whole.replace(",", "").lstrip("9"))))
    shown = "".join(mark if mark == "," else left.pop() for mark in reversed(spec.whole) if left)[::-1]
    fraction = fraction.rstrip("0").ljust(len(spec.fraction.rstrip("9")), "0")
    return f"{shown or ('' if fraction else '0')}{'.' * bool(spec.fraction)}{fraction}"
