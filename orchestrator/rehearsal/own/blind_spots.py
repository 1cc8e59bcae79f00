"""Valid SuiteQL that can match nothing, and so would make a check that cannot fail."""

from contextlib import suppress
from difflib import get_close_matches

from sqlglot import exp

from mocknetsuite.errors import InputError, SuiteScriptError
from mocknetsuite.query import suiteql
from mocknetsuite.query.suiteql import parsing
from mocknetsuite.records import schema


def refuse_in_text(sql: str) -> None:
    for test in parsing.parse(sql, 0).find_all(exp.EQ, exp.NEQ, exp.In):
        operands = list(test.iter_expressions())
        # Oracle's empty text is NULL.
        if any(isinstance(each, exp.Null) or (each.is_string and not each.name) for each in operands):
            raise InputError("A comparison with NULL or '' is never true. Write IS NULL or IS NOT NULL.")
        if any(map(_is_transaction_type, operands)):
            for each in operands:
                if each.is_string:
                    _require_code(each.name)


def refuse_null_in_not_in(sql: str) -> None:
    for test in parsing.parse(sql, 0).find_all(exp.In):
        if isinstance(test.parent, exp.Not) and (listed := test.args.get("query")):
            # One that refers to the query around it cannot be run alone.
            with suppress(SuiteScriptError):
                if (None,) in suiteql.run(listed.this.sql("oracle")).rows:
                    raise InputError(
                        "The query after NOT IN returned a NULL, so this check could not fail. "
                        "Leave NULL out with IS NOT NULL, or use NOT EXISTS."
                    )


def _is_transaction_type(node: exp.Expr) -> bool:
    if not (isinstance(node, exp.Column) and node.name.lower() == "type" and node.parent_select):
        return False
    return any(
        table.name.lower() == "transaction" and node.table.lower() in ("", table.alias_or_name.lower())
        for table in node.parent_select.find_all(exp.Table)
        if table.parent_select is node.parent_select
    )


def _require_code(given: str) -> None:
    """Only a near miss is refused, since NetSuite has more types than the account declares."""
    types = [each for each in schema.record_types().values() if each.code]
    codes = {name.lower(): each.code for each in types for name in (each.id, each.code)}
    if given not in codes.values() and (meant := get_close_matches(given.lower()[:200], codes, 1, 0.9)):
        raise InputError(f"No transaction has the type {given!r}. Did you mean {codes[meant[0]]!r}?")
