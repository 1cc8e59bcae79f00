"""Workflows from their XML."""

from xml.sax.saxutils import escape

import pytest

from mocknetsuite.admin.parts import page_url
from mocknetsuite.n import record, workflow
from mocknetsuite.records import store
from mocknetsuite.scripting.models import Workflow
from tests.loading.support import load, reasons, script, sdf, xml
from tests.pages.support import visit
from tests.support import bill, refused

pytestmark = pytest.mark.usefixtures("account")


def flow(*states, **elements):
    usual = {
        "recordtypes": "EXPENSEREPORT|VENDORBILL",
        "releasestatus": "RELEASED",
        "initoncreate": "T",
        "initonvieworupdate": "T",
    }
    return xml("workflow", "customworkflow_a", workflowstates="".join(states), **usual | elements)


def state(name, *actions, at="ONENTRY", to=(), **elements):
    group = f'<workflowactions triggertype="{at}">{"".join(actions)}</workflowactions>'
    return xml("workflowstate", name, group, name=name, workflowtransitions="".join(to), **elements)


def transition(target, **elements):
    return xml(
        "workflowtransition", f"to_{target}", tostate=f"[scriptid=customworkflow_a.{target}]", **elements
    )


def set_memo(text="set", **elements):
    return xml("setfieldvalueaction", "set_memo", field="STDBODYMEMO", valuetext=text, **elements)


def condition(formula, **named):
    listed = "".join(xml("parameter", name=name, value=value) for name, value in named.items())
    return xml("formula", "", escape(formula)) + xml("parameters", "", listed)


def memo_after_saving(bill_id, memo=None):
    edited = record.load("vendorbill", bill_id)
    edited.set_value("memo", memo)
    return store.load("vendorbill", edited.save()).values.get("memo")


def test_a_button_runs_a_script_whose_result_picks_the_next_state(tmp_path):
    action = xml(
        "customaction",
        "ask",
        scripttype="[scriptid=customscript_double]",
        resultfield="[scriptid=customworkflow_a.custworkflow_answer]",
        parametersettings=xml(
            "parametersetting",
            targetparameter="[scriptid=customscript_double.custscript_n]",
            valuefield="STDBODYTOTAL",
        ),
    )
    states = [
        state(
            "waiting",
            xml("addbuttonaction", "go", label="Go"),
            at="BEFORELOAD",
            to=[transition("asking", buttonaction="[scriptid=customworkflow_a.waiting.go]")],
        ),
        state(
            "asking",
            action,
            to=[transition("done", triggertype="AFTERSUBMIT", conditionformula="{custworkflow_answer} = 20")],
        ),
        state("done", set_memo("twenty")),
    ]
    own = xml("workflowcustomfield", "custworkflow_answer", fieldtype="INTEGER")
    double = script(
        "return 2 * runtime.getCurrentScript().getParameter('custscript_n')",
        "WorkflowActionScript",
        runtime="N/runtime",
    )
    load(tmp_path, sdf(flow(*states, workflowcustomfields=own), double=double))
    memos = []
    for made in (bill("10.00"), bill("11.00")):
        memo_after_saving(made)
        workflow.trigger("vendorbill", made, "customworkflow_a", "go")
        memos.append(store.load("vendorbill", made).values.get("memo"))
    assert memos == ["twenty", None]


def test_conditions_hold_in_both_spellings(tmp_path):
    named = {
        "Status": "STDBODYAPPROVALSTATUS",
        "Pending": 1,
        "Rejected": 3,
        "Total": "STDBODYTOTAL",
        "Ref": "STDBODYEXTERNALID",
    }
    cases = {
        condition('"Status" IN ("Pending","Rejected") AND "Total" > 5', **named): True,
        condition('"Status" NOT IN ("Pending") OR "Ref" Is Not Null', **named): False,
        condition("\"Ref\" != 'x'", **named): True,
        condition("isEmpty(\"Ref \") = 'T' AND isEmpty(\"Total\") = 'F'", **named): True,
        condition("isEmpty(\"Ref\") = 'F' OR NOT isEmpty(\"Total\") = 'F'", **named): False,
        condition("{externalid} != 'x'"): False,
        condition("{approvalstatus.id}=1 and not ({total} >= 11 or {externalid} is not null)"): True,
        condition("{approvalstatus} = 'Pending Approval'"): True,
        condition("{entity} = '{Vendor}'"): False,
    }
    made, found = bill("10.00", approvalstatus=1), {}
    for when in cases:
        assert load(tmp_path, sdf(flow(state("only", set_memo(initcondition=when))))).skipped == []
        found[when] = memo_after_saving(made) == "set"
    assert found == cases


@pytest.mark.parametrize(
    ("settings", "stays", "memos"),
    [
        ({}, "F", ["set", "set"]),
        ({}, "T", ["set", "mine"]),
        ({"inittriggertype": "AFTERSUBMIT"}, "F", ["set", "set"]),
        ({"initonvieworupdate": "F"}, "F", ["mine", "mine"]),
        ({"initcontexts": "CSVIMPORT"}, "F", ["mine", "mine"]),
        ({"releasestatus": "NOTINITIATING"}, "F", ["mine", "mine"]),
    ],
)
def test_a_workflow_starts_when_it_says_and_again_once_it_has_ended(tmp_path, settings, stays, memos):
    load(tmp_path, sdf(flow(state("only", set_memo(), donotexitworkflow=stays), **settings)))
    made = bill()
    assert [memo_after_saving(made, "mine") for _ in memos] == memos


def test_a_user_error_refuses_the_save_and_what_only_a_page_shows_is_named(tmp_path):
    actions = [xml("setdisplaytypeaction", "hide"), xml("returnusererroraction", "no", errortext="Not today")]
    report = load(tmp_path, sdf(flow(state("only", *actions, at="BEFORESUBMIT"))))
    assert "without hide, a setdisplaytypeaction" in reasons(report.notes)
    with refused("USER_ERROR", "Not today"):
        memo_after_saving(bill())


def test_a_record_whose_state_is_gone_starts_again(tmp_path):
    load(tmp_path, sdf(flow(state("old", donotexitworkflow="T"))))
    memo_after_saving(made := bill())
    load(tmp_path, sdf(flow(state("new", set_memo()))))
    assert memo_after_saving(made) == "set"


def test_a_workflow_is_skipped_if_a_part_that_could_change_a_record_is_not_simulated(tmp_path):
    causes = {
        "createrecordaction": state("s", xml("createrecordaction", "make")),
        "runs at SCHEDULED": state("s", set_memo(), at="SCHEDULED"),
        "from {a} || {b}": state("s", set_memo(valueformula="{a} || {b}")),
        "LENGTH({memo}) > 1 is not": state("s", set_memo(initcondition=condition("LENGTH({memo}) > 1"))),
        "((( is not": state("s", set_memo(conditionformula="(" * 3_000)),
        "uses custbody_none": state("s", set_memo(conditionformula="{custbody_none} = 1")),
        "Invalid Field Value x": state("s", set_memo(conditionformula="{total} = 'x'")),
        "the current user": state("s", set_memo(initcondition=condition('"A" IN (3)', A="STDUSERROLE"))),
        '"A" != "B" is not': state(
            "s", set_memo(initcondition=condition('"A" != "B"', A="STDBODYMEMO", B="@OLDRECORD@:STDBODYMEMO"))
        ),
        "saved search": state("s", set_memo(conditionsavedsearch="[scriptid=customsearch_a]")),
        "customscript_none, which is not loaded": state(
            "s", xml("customaction", "run", scripttype="[scriptid=customscript_none]")
        ),
        "a state that it does not have": state("s", to=[transition("nowhere")]),
    }
    for cause, only in causes.items():
        assert cause in reasons(load(tmp_path, sdf(flow(only))).skipped)
    assert not Workflow.objects.exists()


def test_a_workflows_page_puts_its_conditions_into_words(tmp_path, pages):
    action = set_memo(eventtypes="EDIT|XEDIT", conditionformula="{total} > 5 OR {memo} IS NULL")
    load(tmp_path, sdf(flow(state("only", action))))
    page = visit(pages, page_url(Workflow, Workflow.objects.get().pk))
    assert "if event is any of edit, xedit and (total > 5 or memo is empty)" in page.text
