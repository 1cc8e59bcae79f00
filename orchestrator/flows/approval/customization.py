"""The fields, workflows, scripts and deployments that the flow installs."""

from mocknetsuite.records.fields import FieldType
from mocknetsuite.records.models import CustomField, CustomRecordType
from mocknetsuite.records.standard.transactions import APPROVED, PENDING_APPROVAL, REJECTED
from mocknetsuite.scripting.bundles import Bundle, BundledScript, Settings
from mocknetsuite.scripting.models import Deployment, ScriptType, Workflow
from mocknetsuite.scripting.parameters import Parameter
from mocknetsuite.scripting.suiteflow import (
    Condition,
    CustomAction,
    Definition,
    SetFieldValue,
    State,
    Transition,
    Trigger,
)
from orchestrator.flows.approval.scripts import common
from orchestrator.rehearsal.flow import source
from orchestrator.rehearsal.options import Options

REPORT_WORKFLOW = "customworkflow_expense_approval"
APPROVE = "workflowaction_approve"
RETRY = "workflowaction_retry"
SWEEP = "customdeploy_ic_journal_sweep"

_SOURCES = ["expensereport", "vendorbill"]
_PENDING = Condition("approvalstatus", "is", PENDING_APPROVAL)
_HAS_ERROR = Condition(common.JOURNAL_ERROR, "isnot", None)

_STATES = [
    State(
        "Pending Approval",
        transitions=[
            Transition("Approved", APPROVE, "Approve"),
            Transition("Rejected", "workflowaction_reject", "Reject"),
            # A pending report has an error only if its approval was lost.
            Transition("Approved", RETRY, "Retry", when=[_HAS_ERROR]),
            *(
                Transition(
                    state, trigger=Trigger.AFTER_SUBMIT, when=[Condition("approvalstatus", "is", status)]
                )
                for state, status in [("Approved", APPROVED), ("Rejected", REJECTED)]
            ),
        ],
    ),
    State(
        "Approved",
        [SetFieldValue("approvalstatus", APPROVED), SetFieldValue(common.APPROVED_DATE, now=True)],
        [Transition("Posting")],
    ),
    State(
        "Posting",
        [SetFieldValue(common.JOURNAL_ERROR, None), CustomAction(common.ACTION)],
        [
            Transition("Posting", RETRY, "Retry", when=[_HAS_ERROR]),
            Transition("Pending Approval", when=[_PENDING]),
        ],
    ),
    State(
        "Rejected",
        [SetFieldValue("approvalstatus", REJECTED)],
        [Transition("Pending Approval", when=[Condition("approvalstatus", "isnot", REJECTED)])],
    ),
]


def bundle(variant: str, options: Options) -> Bundle:
    return Bundle([*_fields(), *_workflows()], [_action(variant), _map_reduce(variant, options)])


def _fields() -> list[CustomRecordType | CustomField]:
    def field(scriptid: str, label: str, kind: FieldType, on: list[str], **details: object) -> CustomField:
        return CustomField(scriptid=scriptid, label=label, type=kind, applies_to=on, **details)

    def of_path(scriptid: str, label: str, target: str) -> CustomField:
        return field(scriptid, label, FieldType.SELECT, [common.PATH], source=target, mandatory=True)

    return [
        CustomRecordType(scriptid=common.PATH, name="Intercompany Path"),
        of_path(common.PATH_SUBSIDIARY, "Charged To", "subsidiary"),
        of_path(common.PATH_RECEIVABLE, "Due From Account", "account"),
        of_path(common.PATH_PAYABLE, "Due To Account", "account"),
        field(common.LINE_PATH, "Intercompany Path", FieldType.SELECT, _SOURCES, source=common.PATH),
        field(common.APPROVED_DATE, "Approved Date", FieldType.DATETIMETZ, _SOURCES),
        field(common.JOURNAL_CREATED, "Journal Created", FieldType.CHECKBOX, _SOURCES),
        field(common.JOURNAL_ERROR, "Journal Error", FieldType.TEXTAREA, _SOURCES),
        field(
            common.JOURNAL_SOURCE,
            "Source Transaction",
            FieldType.SELECT,
            ["advintercompanyjournalentry"],
            source="transaction",
        ),
    ]


def _workflows() -> list[Workflow]:
    return [
        Workflow(
            scriptid=REPORT_WORKFLOW,
            name="Expense Report Approval",
            record_type="expensereport",
            definition=Definition(_STATES).to_json(),
        ),
        Workflow(
            scriptid="customworkflow_bill_approval",
            name="Vendor Bill Approval",
            record_type="vendorbill",
            definition=Definition(_STATES, when=[_PENDING]).to_json(),
        ),
    ]


def _action(variant: str) -> BundledScript:
    return BundledScript(
        common.ACTION,
        "Request Intercompany Journal",
        ScriptType.WORKFLOW_ACTION,
        source("approval", variant, common.ACTION),
        {
            f"customdeploy_ic_action_{record_type}": {
                "record_type": record_type,
                "status": Deployment.Status.RELEASED,
            }
            for record_type in _SOURCES
        },
    )


def _map_reduce(variant: str, options: Options) -> BundledScript:
    deployments: dict[str, Settings] = {
        f"customdeploy_ic_journal_{number}": {
            "title": f"Intercompany Journal {number}",
            "concurrency_limit": 1,
        }
        for number in range(1, options["deployments"] + 1)
    }
    parameters = [
        _number(common.ID_PARAMETERS["expensereport"], "Expense Report ID"),
        _number(common.ID_PARAMETERS["vendorbill"], "Vendor Bill ID"),
    ]
    if variant != "naive":
        deployments[SWEEP] = {
            "title": "Intercompany Journal Sweep",
            "status": Deployment.Status.SCHEDULED,
            "repeat_minutes": options["sweep_minutes"],
        }
        parameters.append(
            _number(common.SWEEP_GRACE, "Sweep: Minutes Since Approval", options["grace_minutes"])
        )
    if variant == "patched":
        parameters.append(_number(common.SWEEP_DAYS, "Sweep: Days to Look Back", options["look_back_days"]))
        parameters.append(_number(common.SWEEP_LIMIT, "Sweep: Most Reports", options["sweep_limit"]))
    return BundledScript(
        common.CREATE_JOURNAL,
        "Create Intercompany Journal",
        ScriptType.MAP_REDUCE,
        source("approval", variant, common.CREATE_JOURNAL),
        deployments,
        parameters,
    )


def _number(name: str, label: str, default: int | None = None) -> Parameter:
    return Parameter(id=name, label=label, type=FieldType.INTEGER, default=default)
