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
    "POWER(2, 10) + SQRT(2.25) + LOG(10, 1000) + LN(EXP(1))": Decimal("1029.5"),
    "TO_NUMBER('$1,200.50', '$9,999.99')": Decimal("1200.5"),
    "CAST('2.5' AS INTEGER) + CAST(1.256 AS NUMBER(5, 2)) + CAST('.5' AS FLOAT)": Decimal("4.76"),
}
NUMBER_FORMATS = {
    "TO_CHAR(1234.5, '999,999.99')": "   1,234.50",
    "TO_CHAR(-1234.567, 'FM$999G990D00')": "-$1,234.57",
    "TO_CHAR(0.5, '9.99') || TO_CHAR(0, '99') || TO_CHAR(0, 'FM9.99')": "  .50  00.",
    "TO_CHAR(7, 'fm0000') || TO_CHAR(-7, '00')": "0007-07",
    "TO_CHAR(99.96, '99.9')": "#####",
    "TO_CHAR(1 + NULL, '9')": None,
}
PATTERNS = {
    r"REGEXP_SUBSTR('a12 b345', '\d+', 1, 2)": "345",
    "REGEXP_SUBSTR('Top : Mid : End', '[^:]+$')": " End",
    "REGEXP_SUBSTR('key=É1', '(KEY)=([[:alnum:]]+)', 1, 1, 'i', 2)": "É1",
    r"REGEXP_SUBSTR('1\d', '[\d]+')": r"\d",
    "REGEXP_SUBSTR('a' || CHR(10) || 'b', '^.$', 1, 2, 'm')": "b",
    "REGEXP_SUBSTR('a' || CHR(10) || 'b', 'a.b')": None,
    "REGEXP_REPLACE('<b>x</b>', '<.*?>')": "x",
    r"REGEXP_REPLACE('Doe, Jo', '(\w+),\s(\w+)', '\2 \1')": "Jo Doe",
    "REGEXP_REPLACE('a-b-c', '-', '+', 1, 2)": "a-b+c",
    "REGEXP_INSTR('abcabc', 'bc', 3) || REGEXP_INSTR('abc', 'b', 1, 1, 1)": "53",
    "REGEXP_COUNT('abab', 'a')": 2,
}
TEXT = {
    "INSTR('a:b:c', ':', -1) || INSTR('aaa', 'aa', 1, 2)": "42",
    "INSTR('a.b', '.', 3) || INSTR('a.b.', '.', -2)": "02",
    "INITCAP('o''neil éCOLE_x 1st')": "O'Neil École_X 1st",
    "TRANSLATE('a-b.c', 'a-.', 'A') || CHR(38) || ASCII('A')": "Abc&65",
    "TRIM(LEADING '0' FROM '0100') || TRIM('x' FROM 'xax')": "100a",
    "CAST(12345 AS VARCHAR2(3))": "123",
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
    "TO_DATE('20270105', 'YYYY-MM-DD')": "1/5/2027",
    "TO_DATE('5 January 2027', 'DD-MM-YYYY')": "1/5/2027",
    "TO_TIMESTAMP('2027-01-05 10:00:00.123456789', 'YYYY-MM-DD HH24:MI:SS.FF')": "1/5/2027",
    f"TO_CHAR({LEAP_EVE}, 'DS TS RR_MM')": "2/28/2028 3:04:05 PM 28_02",
    # Half a year back, the clocks were an hour ahead.
    "TO_CHAR(SYSDATE - 180, 'HH24') - TO_NUMBER(TO_CHAR(SYSDATE, 'HH24'))": 0,
    "SYSDATE - (SYSDATE - 180)": 180,
    "MONTHS_BETWEEN('2/2/1995', '1/1/1995')": Decimal("1.03225806451613"),
    "MONTHS_BETWEEN('2/28/2027', '3/31/2027')": -1,
    f"EXTRACT(YEAR FROM SYSDATE) + EXTRACT(MONTH FROM {LEAP_EVE})": 2029,
    "NEXT_DAY(SYSDATE, 'Monday') || ' ' || NEXT_DAY(SYSDATE, 'TUE')": "1/11/2027 1/5/2027",
    "TRUNC(SYSDATE, 'DAY') || ' ' || TRUNC(SYSDATE - 1, 'IW')": "1/3/2027 12/28/2026",
    f"TO_CHAR(TRUNC({LEAP_EVE}, 'HH'), 'HH24:MI:SS WW W') || ROUND({LEAP_EVE})": "15:00:00 09 42/29/2028",
    "TO_CHAR(TO_DATE('5-jan-2027' || ' 1:02 pm', 'DD/MON/YYYY HH:MI AM'), 'MMDD HH24MI')": "0105 1302",
    "TO_DATE('2027' || '0105', 'YYYYMMDD HH24:MI')": "1/5/2027",
    """TO_DATE('2027-01-05' || 'T10:00:00', 'YYYY-MM-DD"T"HH24:MI:SS')""": "1/5/2027",
    "CAST('1/5/' || 2027 AS DATE) + 1": "1/6/2027",
    "TO_CHAR(NULL, 'YYYY') || TRUNC(NULL, 'MM')": None,
    "BUILTIN.RELATIVE_RANGES('DAGO30', 'START')": "12/5/2026",
    "TO_CHAR(BUILTIN.RELATIVE_RANGES('LM', 'END'), 'MM/DD HH24:MI:SS')": "12/31 23:59:59",
    "TO_CHAR(BUILTIN.RELATIVE_RANGES('TFYTD', 'END', 'DATE'), 'MM/DD HH24')": "01/04 00",
    "TO_CHAR(BUILTIN.RELATIVE_RANGES('hago2', 'START'), 'HH24:MI')": "07:05",
    "TO_CHAR(TO_TIMESTAMP('1/5/2027 1:02:03.45', 'MM/DD/RRRR HH24:MI:SSxFF'), 'SS.FF3')": "03.450",
    "TO_CHAR(TO_TIMESTAMP('1/5/2027 1:02:03.' || 45, 'MM/DD/RRRR HH24:MI:SS.FF3'), 'SS.FF')": "03.450000",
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
    "REGEXP_LIKE('SO12', '^so[0-9]{2}$', 'i')": True,
    "NOT REGEXP_LIKE(NULL, 'a')": False,
    "BUILTIN.MNFILTER('1, 12', 'MN_INCLUDE', '', 'TRUE', 2, 12) = 'T'": True,
    "BUILTIN.MNFILTER('1, 12', 'MN_INCLUDE_ALL', '', 'TRUE', 2, 12) = 'T'": False,
    "BUILTIN.MNFILTER(NULL, 'MN_EXCLUDE', '', 'TRUE', 2) = 'T'": True,
    "2 => 2": True,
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
    "cases",
    [NUMBERS, NUMBER_FORMATS, PATTERNS, TEXT, CHOICES, DATES],
    ids=["numbers", "number formats", "patterns", "text", "choices", "dates"],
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
