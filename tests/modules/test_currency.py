from datetime import date
from decimal import Decimal

import pytest

from mocknetsuite.n import currency
from mocknetsuite.records import store
from tests.support import refused


@pytest.fixture
def euro(account):
    euro = store.create("currency", {"name": "Euro", "symbol": "EUR"})
    for day, value in [(date(2020, 3, 1), "1.25"), (date(2020, 1, 1), "1.1"), (date(2999, 1, 1), "9")]:
        rate(euro, value, effectivedate=day)
    return euro


def rate(source, value, **values):
    store.create(
        "currencyrate", {"basecurrency": 1, "transactioncurrency": source, "exchangerate": value, **values}
    )


def test_the_rate_is_the_latest_in_effect_on_the_day(euro):
    assert currency.exchange_rate("EUR", "USD", date(2020, 2, 29)) == Decimal("1.1")
    assert currency.exchange_rate(euro, 1, date(2020, 3, 1)) == Decimal("1.25")
    assert currency.exchange_rate("eur", "1") == Decimal("1.25")


def test_the_opposite_pair_is_the_inverse_and_one_currency_is_one(euro):
    assert currency.exchange_rate("USD", "EUR") == Decimal("0.8")
    assert currency.exchange_rate("EUR", euro) == 1


def test_no_rate_is_made_up(euro):
    with refused("NOT_SIMULATED", "EUR to USD on 12/31/2019"):
        currency.exchange_rate("EUR", "USD", date(2019, 12, 31))
    with refused("SSS_INVALID_CURRENCY_ID", "JPY"):
        currency.exchange_rate("JPY", "USD")
    with refused("USER_ERROR", "greater than zero"):
        rate(euro, 0)
