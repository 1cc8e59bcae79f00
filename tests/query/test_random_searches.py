from datetime import date
from decimal import Decimal
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from mocknetsuite.n import search
from mocknetsuite.records.opening import open_account
from orchestrator.rehearsal import scratch
from tests.query.conftest import THING
from tests.query.plain_search import DAYS, FIELDS, IDS, NUMBERS, TEXTS, Books

one_of = st.sampled_from


def taking(operators, values, counts=(1,), prefixes=("",)):
    given = [each for count in counts for each in product(values, repeat=count)]
    return {prefix + name: given for name in operators.split() for prefix in prefixes}


EITHER, CHOICES = ("", "not"), [*IDS, "@NONE@"]
EMPTY = taking("isempty isnotempty", [""])
#: By kind of field and by operator, every list of values to try.
TESTS = {
    "text": taking("is isnot startswith doesnotstartwith contains doesnotcontain haskeywords", TEXTS) | EMPTY,
    "number": taking(
        "equalto lessthan greaterthan lessthanorequalto greaterthanorequalto", NUMBERS, [1], EITHER
    )
    | taking("between", NUMBERS, [2], EITHER)
    | EMPTY,
    "date": taking("on before after onorbefore onorafter", DAYS, [1], EITHER)
    | taking("within", DAYS, [2], EITHER)
    | EMPTY,
    "checkbox": taking("is isnot", "TF"),
    "select": taking("anyof noneof", CHOICES, [1, 2]),
    "multiple": taking("anyof noneof allof notallof", CHOICES, [1, 2]),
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
        operator, values = draw(one_of(list(TESTS[kinds[name]].items())))
        return [name, operator, *draw(one_of(values))]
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


def test_every_operator_agrees_with_plain_python_on_every_value(account):
    """Random searches seldom meet the one value at which an operator is off by one."""
    books, columns = Books(), [{"name": "custrecord_text", "sort": "NONE"}]
    terms = [
        [name, operator, *values]
        for name, kind in FIELDS[THING].items()
        for operator, choices in TESTS[kind].items()
        for values in choices
        if "." not in name
    ]

    for term in terms:
        expected = [row[0] for row in books.search(THING, term, columns)]
        assert [row.id for row in found(THING, term, columns)] == expected, term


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
