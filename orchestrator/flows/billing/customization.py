"""The records, role, scripts and deployments that the flow installs."""

from mocknetsuite.account.models import Role
from mocknetsuite.account.roles import Level
from mocknetsuite.records.fields import FieldType
from mocknetsuite.records.models import CustomField, CustomRecordType
from mocknetsuite.scripting.bundles import Bundle, BundledScript, Settings
from mocknetsuite.scripting.models import ScriptType
from mocknetsuite.scripting.parameters import Parameter
from mocknetsuite.scripting.tasks import SUBMIT_PERMISSIONS
from orchestrator.flows.billing.scripts import common, staging, starter
from orchestrator.rehearsal.flow import source
from orchestrator.rehearsal.options import Options

ROLE = "customrole_billing"

# What the job needs and no more. Above all, it lacks Override Period Restrictions.
_PERMISSIONS = {
    **dict.fromkeys(SUBMIT_PERMISSIONS, Level.VIEW),
    "LIST_EMPLOYEE": Level.VIEW,
    "LIST_CUSTRECORDENTRY": Level.EDIT,
    "TRAN_VENDBILL": Level.CREATE,
}


def bundle(variant: str, options: Options) -> Bundle:
    scripts = [_staging(variant), _create_bills(variant, options)]
    if variant != "hardened":
        return Bundle(_records(), scripts)
    role = Role(scriptid=ROLE, name="Billing Job", permissions=_PERMISSIONS)
    return Bundle([*_records(), role], [*scripts, _starter(variant, options)])


def _records() -> list[CustomRecordType | CustomField]:
    def of_batch(scriptid: str, label: str, kind: FieldType, *, mandatory: bool = False) -> CustomField:
        return CustomField(
            scriptid=scriptid, label=label, type=kind, applies_to=[common.BATCH], mandatory=mandatory
        )

    def of_line(scriptid: str, label: str, kind: FieldType, target: str = "") -> CustomField:
        details = {"source": target, "mandatory": kind != FieldType.CHECKBOX}
        return CustomField(scriptid=scriptid, label=label, type=kind, applies_to=[common.LINE], **details)

    return [
        CustomRecordType(scriptid=common.BATCH, name="Invoice Batch"),
        of_batch(common.BATCH_ROWS, "Rows Sent", FieldType.INTEGER, mandatory=True),
        of_batch(common.BATCH_TASK, "Staging Task", FieldType.TEXT),
        of_batch(common.BATCH_FEED, "Rows for the Staging Job", FieldType.CLOBTEXT),
        CustomRecordType(scriptid=common.LINE, name="Staged Line"),
        of_line(common.LINE_BATCH, "Batch", FieldType.SELECT, common.BATCH),
        of_line(common.VENDOR, "Vendor", FieldType.SELECT, "vendor"),
        of_line(common.NUMBER, "Invoice Number", FieldType.TEXT),
        of_line(common.DATE, "Invoice Date", FieldType.DATE),
        of_line(common.TOTAL, "Invoice Total", FieldType.CURRENCY),
        of_line(common.ACCOUNT, "Account", FieldType.SELECT, "account"),
        of_line(common.AMOUNT, "Amount", FieldType.CURRENCY),
        of_line(common.PROCESSED, "Processed", FieldType.CHECKBOX),
    ]


def _staging(variant: str) -> BundledScript:
    return BundledScript(
        staging.SCRIPT,
        "Stage Supplier Invoices",
        ScriptType.MAP_REDUCE,
        source("billing", variant, staging.SCRIPT),
        {"customdeploy_stage_invoices": {"concurrency_limit": 1}},
        [Parameter(id=staging.BATCH, label="Batch ID", type=FieldType.INTEGER)],
    )


def _create_bills(variant: str, options: Options) -> BundledScript:
    hardened = variant == "hardened"
    titles = {common.FIRST: "Create Bills 1", common.SECOND: "Create Bills 2"}
    parameters = [_only_batch(common.ONLY_BATCH)]
    if hardened:
        titles[common.RETRY] = "Create Bills Retry"
        keys = Parameter(id=common.ONLY_KEYS, label="Keys to Retry (blank for all)", type=FieldType.CLOBTEXT)
        parameters = [_commit(common.COMMIT), *parameters, keys]
    deployments: dict[str, Settings] = {
        scriptid: {"title": title, "buffer_size": 1 if hardened else options["buffer_size"]}
        for scriptid, title in titles.items()
    }
    code = source("billing", variant, common.CREATE_BILLS)
    return BundledScript(
        common.CREATE_BILLS, "Create Bills", ScriptType.MAP_REDUCE, code, deployments, parameters
    )


def _starter(variant: str, options: Options) -> BundledScript:
    rounds = Parameter(
        id=starter.ROUNDS_LEFT, label="Rounds to Wait", type=FieldType.INTEGER, default=options["rounds"]
    )
    return BundledScript(
        starter.SCRIPT,
        "Start Billing",
        ScriptType.SCHEDULED,
        source("billing", variant, starter.SCRIPT),
        {starter.DEPLOYMENT: {}},
        [_commit(starter.COMMIT), _only_batch(starter.BATCH), rounds],
    )


def _commit(name: str) -> Parameter:
    return Parameter(id=name, label="Commit (off is a preview)", type=FieldType.CHECKBOX)


def _only_batch(name: str) -> Parameter:
    return Parameter(id=name, label="Batch ID (blank for all)", type=FieldType.INTEGER)
