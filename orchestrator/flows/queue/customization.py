"""The queue's record type, and what a variant adds to the account."""

from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import CustomField
from mocknetsuite.records.standard.common import NAME, custom_record, select
from mocknetsuite.scripting.bundles import Bundle, BundledScript, Settings
from mocknetsuite.scripting.models import Deployment, ScriptType
from mocknetsuite.scripting.parameters import Parameter
from orchestrator.flows.queue.models import QueueRecord
from orchestrator.flows.queue.scripts import common
from orchestrator.rehearsal.flow import source
from orchestrator.rehearsal.options import Options

QUEUE_RECORD = custom_record(
    common.QUEUE,
    "Queue Record",
    (
        NAME,
        select(common.ORDER, "Purchase Order", "purchaseorder", mandatory=True, column="purchase_order"),
        Field(common.ETA, "ETA", FieldType.DATE, mandatory=True, column="eta"),
        Field(common.ITEMS, "Items", FieldType.CLOBTEXT, mandatory=True, column="items"),
        Field(common.FAILURES, "Failed Runs", FieldType.INTEGER, column="failures"),
        Field(common.PARKED, "Parked", FieldType.CHECKBOX, column="parked"),
        Field(common.ERROR, "Error", FieldType.CLOBTEXT, column="error"),
    ),
    model=QueueRecord,
)

_ITEM_FIELDS = [
    (common.ITEM_ETA, "ETA", FieldType.DATE),
    (common.ITEM_REQUEST, "ETA Request", FieldType.TEXT),
    (common.ITEM_PLACE, "ETA Queue Place", FieldType.INTEGER),
]


def bundle(variant: str, options: Options) -> Bundle:
    fields = [
        CustomField(scriptid=scriptid, label=label, type=kind, applies_to=["inventoryitem"])
        for scriptid, label, kind in _ITEM_FIELDS
    ]
    helper = [] if variant == "naive" else [_helper(variant, options)]
    return Bundle(fields, [_user_event(variant), *helper, _map_reduce(variant, options)])


def _user_event(variant: str) -> BundledScript:
    return BundledScript(
        common.USER_EVENT,
        "Request ETA Update",
        ScriptType.USER_EVENT,
        source("queue", variant, common.USER_EVENT),
        {"customdeploy_updateeta_ue": {"record_type": "purchaseorder", "status": Deployment.Status.RELEASED}},
    )


def _helper(variant: str, options: Options) -> BundledScript:
    deployments: dict[str, Settings] = {"customdeploy_updateeta_helper": {}}
    if variant == "hardened":
        deployments["customdeploy_updateeta_sweep"] = {
            "title": "ETA Queue Sweep",
            "status": Deployment.Status.SCHEDULED,
            "repeat_minutes": options["sweep_minutes"],
        }
    code = source("queue", variant, common.HELPER)
    return BundledScript(common.HELPER, "ETA Queue Helper", ScriptType.SCHEDULED, code, deployments)


def _map_reduce(variant: str, options: Options) -> BundledScript:
    if variant == "naive":
        count = options["deployments"]
        parameters = [Parameter(id=common.REQUEST_PARAMETER, label="Request", type=FieldType.CLOBTEXT)]
    else:
        # The single deployment is what keeps runs apart. A concurrency limit counts only within one.
        count = 1
        parameters = [Parameter(id=common.QUEUE_PARAMETER, label="Queue Record ID", type=FieldType.INTEGER)]
    if variant == "hardened":
        label, tries = "Tries Before Parking", options["tries"]
        parameters.append(
            Parameter(id=common.TRIES_PARAMETER, label=label, type=FieldType.INTEGER, default=tries)
        )
    deployments = {
        f"customdeploy_updateeta_{number}": {"title": f"Update ETAs {number}", "concurrency_limit": 1}
        for number in range(1, count + 1)
    }
    code = source("queue", variant, common.UPDATE)
    return BundledScript(common.UPDATE, "Update ETAs", ScriptType.MAP_REDUCE, code, deployments, parameters)
