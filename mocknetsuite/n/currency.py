"""N/currency. Its rates are the account's Currency Exchange Rate records."""

from datetime import date
from decimal import Decimal
from typing import Any

from mocknetsuite import world
from mocknetsuite.account.formats import format_date
from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import OtherRecord
from mocknetsuite.scripting import latency
from mocknetsuite.scripting.steps import api, step

# Documented: currency.exchangeRate costs 10 units.
RATE_UNITS = 10
INVERSE_PLACES = 8


@api
def exchange_rate(source: str, target: str, date: Any = None) -> Decimal:
    day = Field("date", "Date", FieldType.DATE).clean(date) or world.today()
    with step("currency.exchangeRate", units=RATE_UNITS, seconds=latency.SETTINGS) as event:
        sold, bought = _currency(source), _currency(target)
        event.detail = f"{sold.data['symbol']} to {bought.data['symbol']} on {format_date(day)}"
        if sold == bought:
            return Decimal(1)
        # Assumed: a pair with no rate of its own takes the inverse of the opposite pair's, to 8 places.
        if rate := _rate(sold, bought, day):
            return rate
        if rate := _rate(bought, sold, day):
            return round(1 / rate, INVERSE_PLACES)
        raise NotSimulated(
            f"the rate from {event.detail} until one is added under "
            "Lists → All records → Currency Exchange Rate"
        )


def _currency(given: str) -> OtherRecord:
    currencies: list[OtherRecord] = list(OtherRecord.objects.filter(type="currency").order_by("internalid"))
    for currency in currencies:
        if str(given).upper() in (str(currency.internalid), currency.data["symbol"].upper()):
            return currency
    # Documented: a currency that the account does not have gets SSS_INVALID_CURRENCY_ID.
    raise SuiteScriptError(
        "SSS_INVALID_CURRENCY_ID", f"You have entered an invalid currency symbol or internal ID: {given}"
    )


def _rate(source: OtherRecord, base: OtherRecord, day: date) -> Decimal | None:
    """The rate in effect on that day. Of two with one date, the one entered later holds."""
    rates = OtherRecord.objects.filter(
        type="currencyrate",
        data__transactioncurrency=source.internalid,
        data__basecurrency=base.internalid,
        data__effectivedate__lte=str(day),
    )
    latest = rates.exclude(isinactive=True).order_by("data__effectivedate", "internalid").last()
    return Decimal(latest.data["exchangerate"]) if latest else None
