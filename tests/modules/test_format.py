from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from mocknetsuite import world
from mocknetsuite.n import format
from tests.support import refused

MOMENT = datetime(2025, 3, 6, 1, 4, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("type", "raw", "text"),
    [
        ("date", date(2025, 3, 5), "3/5/2025"),
        ("datetime", MOMENT, "3/5/2025 5:04:05 pm"),
        ("datetimetz", MOMENT.replace(hour=8), "3/6/2025 12:04:05 am"),
        ("mmyydate", date(2027, 4, 1), "04/2027"),
        ("checkbox", False, "F"),
        ("integer", -1234567, "-1,234,567"),
        ("integer", 100, "100"),
        ("float", Decimal("1000.125"), "1,000.125"),
        ("float", 0, "0"),
        ("currency", Decimal("1234.5"), "1,234.50"),
        ("rate", Decimal("0.12345"), "0.12345"),
        ("percent", 10, "10.0%"),
        ("timetrack", Decimal("1.5"), "1:30"),
        ("text", "1,5", "1,5"),
    ],
)
def test_a_value_is_formatted_and_parsed_back(type, raw, text):
    assert format.format(raw, type) == text
    assert format.parse(text, type) == raw


@pytest.mark.parametrize(
    ("type", "raw", "text"),
    [
        ("currency", 1.005, "1.01"),
        ("currency", -0.001, "0.00"),
        ("currency", "12", "12.00"),
        ("float", 0.1 + 0.2, "0.3"),
        ("integer", 7.9, "7"),
        ("date", MOMENT, "3/5/2025"),
        ("timeofday", MOMENT, "5:04 pm"),
    ],
)
def test_formatting_keeps_only_what_the_type_holds(type, raw, text):
    assert format.format(raw, type) == text


@pytest.mark.parametrize(
    ("type", "value"),
    [
        ("date", "2025-03-05"),
        ("date", "2/30/2025"),
        ("date", ""),
        ("datetime", "3/5/2025 13:00 pm"),
        ("currency", "$5"),
        ("currency", "NaN"),
        ("posinteger", "0"),
        ("nonnegfloat", "-1"),
        ("checkbox", "yes"),
        ("integer", [1]),
    ],
)
def test_an_invalid_value_comes_back_as_it_was(type, value):
    assert format.format(value, type) is value
    assert format.parse(value, type) is value


@pytest.mark.parametrize(
    ("zone", "text"),
    [
        ("Asia/Tokyo", "3/6/2025 10:04:05 am"),
        ("America/New_York", "3/5/2025 8:04:05 pm"),
        ("Etc/GMT-3", "3/6/2025 4:04:05 am"),
        ("Nowhere/../Special", "3/6/2025 1:04:05 am"),
    ],
)
def test_a_time_is_in_the_zone_given_and_an_unknown_zone_is_gmt(zone, text):
    assert format.format(MOMENT, "datetimetz", zone) == text
    assert format.parse(text, "datetimetz", zone) == MOMENT


def test_only_text_in_a_given_zone_needs_its_seconds():
    assert format.parse("3/5/2025 5:04 pm", "datetime") == MOMENT.replace(second=0)
    assert format.parse("3/5/2025 5:04 pm", "datetime", "GMT") == "3/5/2025 5:04 pm"


def test_a_time_of_day_is_today_on_the_sandbox_clock(account):
    parsed = format.parse("17:04", "timeofday")

    assert (parsed.date(), parsed.hour, parsed.minute) == (world.today(), 17, 4)


def test_a_type_whose_format_is_not_known_is_refused(account):
    with refused("NOT_SIMULATED", "'phone'"):
        format.format("4155550100", "phone")
