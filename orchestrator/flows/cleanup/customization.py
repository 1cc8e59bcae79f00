"""The field that the job looks after, and each variant's job."""

from datetime import time

from mocknetsuite.records.fields import FieldType
from mocknetsuite.records.models import CustomField
from mocknetsuite.scripting.bundles import Bundle, BundledScript, Settings
from mocknetsuite.scripting.models import ScriptType
from orchestrator.flows.cleanup.scripts import common
from orchestrator.rehearsal.flow import source
from orchestrator.rehearsal.options import Options

# Left Not Scheduled: it would touch every vendor unasked, and an account is quiet only after two periods.
_NIGHTLY: Settings = {"days": "FREQ=DAILY", "start_time": time(2)}


def bundle(variant: str, options: Options) -> Bundle:
    field = CustomField(
        scriptid=common.REMIT_BY, label="Remit By", type=FieldType.TEXT, applies_to=["vendor"]
    )
    return Bundle([field], [_scheduled() if variant == "naive" else _map_reduce(variant, options)])


def _scheduled() -> BundledScript:
    code = source("cleanup", "naive", common.SCHEDULED)
    name = "Vendor Cleanup (Scheduled)"
    return BundledScript(common.SCHEDULED, name, ScriptType.SCHEDULED, code, {common.NIGHTLY: _NIGHTLY})


def _map_reduce(variant: str, options: Options) -> BundledScript:
    deployments = {common.NIGHTLY: _NIGHTLY}
    if variant == "hardened":
        # A restart repeats a whole buffer, which does no harm when a second look saves nothing.
        buffered = {"buffer_size": options["buffer_size"]}
        deployments = {
            common.NIGHTLY: {**_NIGHTLY, **buffered},
            common.SECOND_PASS: {"title": "Vendor Cleanup, Second Pass", **buffered},
        }
    code = source("cleanup", variant, common.MAP_REDUCE)
    return BundledScript(common.MAP_REDUCE, "Vendor Cleanup", ScriptType.MAP_REDUCE, code, deployments)
