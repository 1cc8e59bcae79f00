"""The order fields, scripts and deployments that the flow installs."""

from mocknetsuite.records.fields import FieldType
from mocknetsuite.records.models import CustomField
from mocknetsuite.scripting.bundles import Bundle, BundledScript, Settings
from mocknetsuite.scripting.models import Deployment, ScriptType
from mocknetsuite.scripting.parameters import Parameter
from orchestrator.flows.picking.scripts import common
from orchestrator.rehearsal.flow import source
from orchestrator.rehearsal.options import Options


def bundle(variant: str, options: Options) -> Bundle:
    def script(
        script_id: str, name: str, kind: ScriptType, deployments: dict[str, Settings], *parameters: Parameter
    ) -> BundledScript:
        return BundledScript(
            script_id, name, kind, source("picking", variant, script_id), deployments, parameters
        )

    window = Parameter(
        id=common.WINDOW,
        label="Minutes That an Order Stays Queued",
        type=FieldType.INTEGER,
        default=options["window_minutes"],
    )
    page: dict[str, Settings] = {common.SUITELET_DEPLOYMENT: {"status": Deployment.Status.RELEASED}}
    job: dict[str, Settings] = {common.JOB_DEPLOYMENT: {"concurrency_limit": 1}}
    starters: dict[str, Settings] = {
        "customdeploy_picking_starter": {},
        "customdeploy_picking_schedule": {
            "title": "Picking Starter, Scheduled",
            "status": Deployment.Status.SCHEDULED,
            "repeat_minutes": options["starter_minutes"],
        },
    }
    expiry = [window] if variant in ("patched", "hardened") else []
    return Bundle(
        [
            _order_field(common.QUEUED, "Queued for Picking", FieldType.CHECKBOX),
            _order_field(common.CLAIMED_BY, "Claimed By", FieldType.SELECT, common.BATCH),
            _order_field(common.CLAIMED_AT, "Claimed At", FieldType.DATETIMETZ),
        ],
        [
            script(common.SUITELET, "Pick Orders", ScriptType.SUITELET, page, *expiry),
            script(common.JOB, "Print and Fulfill Orders", ScriptType.MAP_REDUCE, job),
            script(common.STARTER, "Picking Starter", ScriptType.SCHEDULED, starters),
        ],
    )


def _order_field(scriptid: str, label: str, kind: FieldType, target: str = "") -> CustomField:
    return CustomField(scriptid=scriptid, label=label, type=kind, source=target, applies_to=["salesorder"])
