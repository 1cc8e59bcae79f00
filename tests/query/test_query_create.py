"""Queries that are built with query.create."""

import json
from datetime import date

import pytest

from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.n import query
from mocknetsuite.scripting import inputs
from tests.suitescript.support import called, js, module


def names(field_id, operator, values=None):
    condition = {"fieldId": field_id, "operator": operator, "values": values}
    found = query.create("customrecord_thing", [{"fieldId": "name"}], condition).run()
    return "".join(result.values[0] for result in found.results)


def test_each_operator_picks_its_rows(thing, subtests):
    thing("a", text="50% Off", count=1, flag=True, day=date(2027, 1, 2))
    thing("b", text="500 off", count=2, flag=False, day=date(2026, 12, 31))
    thing("c")
    cases = [
        ("text", "START_WITH", "50%", "a"),
        ("text", "ENDWITH", "OFF", "ab"),
        ("text", "CONTAIN_NOT", "%", "bc"),
        ("text", "IS", "500 OFF", "b"),
        ("text", "IS", "' OR 1 = 1 --", ""),
        ("text", "EMPTY", None, "c"),
        ("count", "ANY_OF", ["2", None], "bc"),
        ("count", "ANY_OF_NOT", [2], "ac"),
        ("count", "BETWEEN", [2, 9], "b"),
        ("count", "LESS", 2, "a"),
        ("count", "IS", "2.0", "b"),
        ("day", "LESS", date(2027, 1, 2), "b"),
        ("flag", "IS", True, "a"),
        ("flag", "IS", False, "bc"),
        ("day", "ON", "1/2/2027", "a"),
        ("day", "AFTER", date(2026, 12, 31), "a"),
        ("day", "WITHIN", ["12/1/2026", "1/2/2027"], "ab"),
        ("day", "WITHIN", query.create_relative_date("dago", 3), "a"),
        ("day", "WITHIN", "LAST_MONTH", "b"),
    ]
    for field, operator, values, expected in cases:
        with subtests.test(f"{field} {operator} {values}"):
            assert names(f"custrecord_{field}", operator, values) == expected
    assert names("created", "ON", "TODAY") == "abc"


def test_a_script_joins_groups_and_sorts(books):
    found = js(
        """
        const q = query.create({type: query.Type.TRANSACTION});
        const lines = q.autoJoin({fieldId: "transactionlines"});
        const who = q.joinTo({fieldId: "entity", target: "entity"});
        const is = (part, fieldId, values) =>
          part.createCondition({fieldId, operator: query.Operator.ANY_OF, values});
        q.condition = q.and(
          q.or(is(q, "type", ["ExpRept"]), is(q, "status", "VendBill:A")),
          q.not(lines.createCondition({fieldId: "mainline", operator: "IS", values: true})),
          lines.createCondition({fieldId: "netamount", aggregate: "SUM", operator: "GREATER", values: 1}),
        );
        q.columns = [who.createColumn({fieldId: "entityid", groupBy: true, alias: "Who"})];
        q.columns.push(lines.createColumn({fieldId: "netamount", aggregate: query.Aggregate.SUM}));
        q.sort = [q.createSort({column: q.columns[1], ascending: false})];
        const written = q.toSuiteQL();
        return [
          q.run().asMappedResults(),
          query.runSuiteQL({query: written.query, params: written.params}).results[1].values,
          q.runPaged({pageSize: 5}).fetch({index: 0}).data.columns[0].alias,
          JSON.parse(JSON.stringify(q)).type,
        ];
        """,
        "query",
    )

    assert found == [
        [{"Who": "Vendor B", "netamount": 12400}, {"Who": "Employee A", "netamount": 150.8}],
        ["Employee A", 150.8],
        "Who",
        "transaction",
    ]


def test_a_query_with_formulas_is_map_reduce_input(books):
    source = """({getInputData() {
      const q = query.create({type: "expensereport"});
      q.columns = [
        q.createColumn({fieldId: "custbody_done"}),
        q.createColumn({fieldId: "approvalstatus", context: query.FieldContext.DISPLAY}),
        q.createColumn({formula: "'{id} ' || {entity.entityid}", type: query.ReturnType.STRING}),
      ];
      q.condition = q.createCondition({formula: "{foreigntotal} > 1"});
      return q;
    }})"""

    [(key, row)] = inputs.pairs(called(module(source, "query")))

    assert (key, json.loads(row)) == (
        "1",
        {"types": ["BOOLEAN", "STRING", "STRING"], "values": [True, "Approved", "{id} Employee A"]},
    )


def test_join_from_finds_the_records_that_point_back(books):
    found = query.create("vendor")
    found.columns = [found.join_from("entity", "vendorbill").create_column("tranid")]

    assert found.run().as_mapped_results() == [{"tranid": "4471"}]


def test_what_a_query_cannot_do_is_named(thing):
    with pytest.raises(NotSimulated, match=r"query\.load"):
        js("query.load({id: 'custworkbook1'})", "query")
    with pytest.raises(NotSimulated, match="join 'phone'"):
        query.create("vendor").auto_join("phone")
    with pytest.raises(SuiteScriptError, match="INVALID_SEARCH_OPERATOR"):
        names("id", "BETWEEN", 1)
    with pytest.raises(NotSimulated, match="a column 'id\" from dual --'"):
        names('id" FROM dual --', "EMPTY")
