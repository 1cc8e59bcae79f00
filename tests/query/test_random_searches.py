from datetime import date
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from mocknetsuite.n import search
from mocknetsuite.records.opening import open_account
from orchestrator.rehearsal import scratch
from tests.query.plain_search import DAYS, FIELDS, IDS, NUMBERS, TEXTS, Books

one_of = st.sampled_from
CHOICES = st.lists(one_of([*IDS, "@NONE@"]), min_size=1, max_size=3)


def some(values, count=1):
    return st.lists(one_of(values), min_size=count, max_size=count)


def with_not(names):
    return one_of([prefix + name for name in names.split() for prefix in ("", "not")])


EMPTY = st.tuples(one_of(["isempty", "isnotempty"]), st.just([""]))
TEXT_OPERATORS = "is isnot startswith doesnotstartwith contains doesnotcontain haskeywords"
NUMBER_OPERATORS = "equalto lessthan greaterthan lessthanorequalto greaterthanorequalto"
TESTS = {
    "text": st.tuples(one_of(TEXT_OPERATORS.split()), some(TEXTS)) | EMPTY,
    "number": st.tuples(with_not(NUMBER_OPERATORS), some(NUMBERS))
    | st.tuples(with_not("between"), some(NUMBERS, 2))
    | EMPTY,
    "date": st.tuples(with_not("on before after onorbefore onorafter"), some(DAYS))
    | st.tuples(with_not("within"), some(DAYS, 2))
    | EMPTY,
    "checkbox": st.tuples(st.just("is"), some("TF")),
    "select": st.tuples(one_of(["anyof", "noneof"]), CHOICES),
    "multiple": st.tuples(one_of(["anyof", "noneof", "allof", "notallof"]), CHOICES),
}
SUMMARIES = {"number": "GROUP COUNT MIN MAX SUM AVG", "select": "GROUP COUNT"}
FORMULAS = {
    "text": [("text", "UPPER({}) || '!'"), ("numeric", "LENGTH({})"), ("text", "NVL(SUBSTR({}, 2), 'z')")],
    "number": [("currency", "{} / 3"), ("percent", "NVL({}, 1) / 7"), ("text", "{} * 1.5")],
    "date": [("date", "ADD_MONTHS({}, 2)"), ("numeric", "{{today}} - {}"), ("datetime", "{} + 0.3")],
    "checkbox": [("numeric", "CASE WHEN {} = 'T' THEN 1 ELSE 0 END")],
    "select": [("text", "LOWER({})")],
}


@st.composite
def expressions(draw, kinds, depth=2):
    if not depth or draw(st.booleans()):
        name = draw(one_of(list(kinds)))
        operator, values = draw(TESTS[kinds[name]])
        return [name, operator, *values]
    words = []
    for _ in range(draw(st.integers(1, 3))):
        words += [
            draw(one_of(["AND", "OR"])),
            *draw(one_of([[], ["NOT"]])),
            draw(expressions(kinds, depth - 1)),
        ]
    return words[1:]


@st.composite
def searches(draw, *, formulas=False):
    kinds = FIELDS[search_type := draw(one_of(list(FIELDS)))]
    shown = one_of([name for name in kinds if kinds[name] != "multiple"])
    columns, summarised = [], draw(st.booleans())
    for name in draw(st.lists(shown, min_size=1, max_size=3, unique=True)):
        column, kind = {"name": name, "sort": draw(one_of(["NONE", "ASC", "DESC"]))}, kinds[name]
        if formulas and draw(st.booleans()):
            kind, formula = draw(one_of(FORMULAS[kind]))
            column |= {"name": f"formula{kind}", "formula": formula.format(f"{{{name}}}")}
            kind = "number" if kind in ("numeric", "currency", "percent") else "text"
        if summarised:
            column["summary"] = draw(one_of(SUMMARIES.get(kind, "GROUP COUNT MIN MAX").split()))
        columns.append(column)
    return search_type, draw(expressions(kinds) | st.just([])), columns


def found(search_type, filters, columns):
    return search.create(search_type, filters, columns).run().get_range(0, 1000)


def plainly(value):
    """A script's value, or plain Python's, in a form in which the two compare."""
    if isinstance(value, date):
        return f"{value.month}/{value.day}/{value.year}"
    if isinstance(value, bool) or value in TEXTS:
        return value
    try:
        return round(Decimal(value), 9)
    except (ArithmeticError, TypeError):
        return None if value in ("", "- None -") else value


def test_random_searches_agree_with_plain_python(account):
    books = Books()

    @settings(max_examples=200)
    @given(searches())
    def check(asked):
        answer = [[row.record_type and row.id, *map(row.get_value, asked[2])] for row in found(*asked)]

        assert [list(map(plainly, row)) for row in answer] == [
            list(map(plainly, row)) for row in books.search(*asked)
        ]

    check()


def test_random_searches_agree_with_a_scratch_sqlite_account(account):
    """It is when the suite runs on PostgreSQL that this compares the two databases."""
    Books()
    answers = []

    @settings(max_examples=80)
    @given(searches(formulas=True))
    def collect(asked):
        answers.append((asked, [row.to_json() for row in found(*asked)]))

    collect()
    with scratch.database():
        open_account()
        Books()
        for asked, answer in answers:
            assert [row.to_json() for row in found(*asked)] == answer, asked
