from decimal import Decimal

import pytest

from mocknetsuite.query import suiteql

LEAP_EVE = "TO_DATE('2028-02-28 15:04:05', 'YYYY-MM-DD HH24:MI:SS')"

NUMBERS = {
    "0.1 + 0.2": Decimal("0.3"),
    "1.10 * 3 - 3.3": 0,
    "7 / 2": Decimal("3.5"),
    "2 / 3": Decimal("0.666666666666667"),
    "FLOOR(1 / 3 * 3)": 1,
    "2000000000 * 2000000000 * 10": 4 * 10**19,
    "'2' + 1": 3,
    "-(-1)": 1,
    "1 + NULL": None,
    "ROUND(2.675, 2)": Decimal("2.68"),
    "ROUND(-2.5)": -3,
    "ROUND(1250, -2)": 1300,
    "TRUNC(-2.79, 1)": Decimal("-2.7"),
    "CEIL(-1.5) + FLOOR(-1.5)": -3,
    "MOD(-7.5, 2)": Decimal("-1.5"),
    "MOD(7, 0)": 7,
    "ABS(-3) * SIGN(-0.2)": -3,
    "GREATEST(2, '10')": 10,
    "LEAST(1, NULL)": None,
    "TO_NUMBER(' 1' || '.50')": Decimal("1.5"),
}
TEXT = {
    "'a' || NULL || 1 || 0.50 || -2.0": "a1.5-2",
    "NULL || ''": None,
    "TO_CHAR(1200.50 * 2)": "2401",
    "UPPER('crème') || LOWER('É')": "CRÈMEé",
    "LENGTH('crème')": 5,
    "LENGTH('')": None,
    "SUBSTR('abcdef', 0, 2) || SUBSTR('abcdef', -2) || SUBSTR('abcdef', 3.9, 1)": "abefc",
    "SUBSTR('abc', -4)": None,
    "SUBSTR('abc', 2, -1)": None,
    "INSTR('abcb', 'b')": 2,
    "REPLACE('a-b', '-') || REPLACE('c', NULL, 'x')": "abc",
    "TRIM('  a ') || LTRIM('xyb', 'yx') || RTRIM('c  ')": "abc",
    "TRIM(' ')": None,
    "LPAD(7, 4, '01') || RPAD('abc', 2) || RPAD('d', 2)": "0107abd ",
    "LENGTH(LPAD('a', 999999999))": 4000,
    "GREATEST('a', 'B')": "a",
    "CONCAT('a', 1)": "a1",
}
CHOICES = {
    "NVL('', 1)": 1,
    "NVL('a', 1)": "a",
    "NVL2(NULL, 1, 2)": 2,
    "COALESCE(NULL, NULL, 2.5)": Decimal("2.5"),
    "NULLIF(1, 1.0)": None,
    "DECODE(NULL, 1, 'one', NULL, 'none')": "none",
    "DECODE('2', 1, 'one', 2, 'two', 'many')": "two",
    "DECODE(3, 1, 'one')": None,
    "CASE 2 WHEN 1 THEN NULL WHEN 2 THEN 5 END": 5,
    "CASE WHEN 1 = NULL THEN 'yes' ELSE 'no' END": "no",
}
DATES = {
    "TO_CHAR(SYSDATE, 'YYYY-MM-DD\"T\"HH24:MI:SS')": "2027-01-04T09:05:00",
    "TO_CHAR(CURRENT_DATE - 10 / 24, 'fmMM/DD/YYYY HH12:fmMI am')": "1/3/2027 11:05 pm",
    "TO_CHAR(CURRENT_TIMESTAMP, 'Day|MONTH|dy|Mon')": "Monday   |JANUARY  |mon|Jan",
    "TO_CHAR(SYSDATE, 'D DDD Q IW YY')": "2 004 1 01 27",
    "'on ' || SYSDATE": "on 1/4/2027",
    "SYSDATE - 7": "12/28/2026",
    "1 + TRUNC(SYSDATE, 'MM')": "1/2/2027",
    "SYSDATE - TRUNC(SYSDATE)": Decimal("0.378472222222222"),
    "(SYSDATE - TRUNC(SYSDATE)) * 1440": 545,
    f"TO_CHAR({LEAP_EVE} + 1.5, 'YYYYMMDD HH24MISS')": "20280301 030405",
    f"TRUNC({LEAP_EVE}, 'Q')": "1/1/2028",
    f"LAST_DAY({LEAP_EVE})": "2/29/2028",
    f"ADD_MONTHS({LEAP_EVE}, 1)": "3/28/2028",
    f"ADD_MONTHS({LEAP_EVE} + 1, -2)": "12/31/2027",
    "TO_DATE('1/30/2027') - TO_DATE('29-jan-2027', 'DD-MON-YYYY')": 1,
    "TO_DATE('2027/1/5', 'YYYY-MM-DD HH24:MI')": "1/5/2027",
    "NVL(NULL, SYSDATE)": "1/4/2027",
}
CONDITIONS = {
    "'abc' LIKE 'a_c'": True,
    "'abc' LIKE 'A%'": False,
    "'abc' LIKE 'a*'": False,
    "'a[b]?\\' LIKE 'a[b]?\\'": True,
    "'50%' LIKE '50!%' ESCAPE '!'": True,
    "'500' NOT LIKE '50!%' ESCAPE '!'": True,
    "123 LIKE '1%'": True,
    "'' IS NULL": True,
    "'B' < 'a'": True,
    "'10' > 9": True,
    "0.1 + 0.2 = 0.3": True,
    "1 NOT IN (2, NULL)": False,
    "2 NOT BETWEEN 3 AND 4": True,
    "NOT 1 = 2 AND 1 = 2 OR 1 = 1": True,
    "SYSDATE > '1/4/2027'": True,
}


@pytest.mark.parametrize(
    "cases", [NUMBERS, TEXT, CHOICES, DATES], ids=["numbers", "text", "choices", "dates"]
)
def test_expressions_have_the_values_that_oracle_gives(account, subtests, cases):
    for expression, expected in cases.items():
        with subtests.test(expression):
            [(found,)] = suiteql.run(f"SELECT {expression} FROM dual").rows
            assert (found, type(found)) == (expected, type(expected))


def test_conditions_hold_when_they_would_in_oracle(account, subtests):
    for condition, holds in CONDITIONS.items():
        with subtests.test(condition):
            assert suiteql.run(f"SELECT dummy FROM dual WHERE {condition}").rows == [("X",)] * holds
