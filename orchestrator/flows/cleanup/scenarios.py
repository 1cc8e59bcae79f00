"""The same night's run, on more vendors than it was tested with."""

from functools import partial

from mocknetsuite.scripting.models.scripts import BUFFER_SIZES
from orchestrator.flows.cleanup import checks, data, job
from orchestrator.flows.cleanup.checks import Books
from orchestrator.rehearsal.flow import Scenario
from orchestrator.rehearsal.options import Option, defaults
from orchestrator.rehearsal.rehearsal import Rehearsal

OPTIONS = {
    "records": Option(800, "active vendors"),
    "stale": Option(data.STALE_SHARE, "the share of vendors that hold the wrong value", 0, 1),
    "buffer_size": Option(64, "vendors that a hardened job takes at a time", choices=BUFFER_SIZES),
}


def _run_overnight(rehearsal: Rehearsal) -> Books:
    stale = data.stale_or_not(rehearsal.options["records"], rehearsal.options["stale"], rehearsal.random)
    final_versions = data.prepare_vendors(rehearsal.making("vendors", stale))
    job.start()
    return Books(rehearsal, final_versions, sum(stale))


_scenario = partial(
    Scenario, play=_run_overnight, checks=checks.CHECKS, figures=checks.figures, progress=checks.progress
)

SCENARIOS = [
    _scenario(id="doubled", description="twice the vendors that the job was tested with"),
    _scenario(
        id="production",
        description="tens of thousands of vendors",
        options=defaults(OPTIONS, records=80_000),
    ),
]
