from mocknetsuite.scripting.recurrence import REPEATS
from orchestrator.flows.approval import customization, data, tool
from orchestrator.flows.approval.scenarios import SCENARIOS
from orchestrator.flows.approval.scripts import hardened, naive, patched
from orchestrator.rehearsal.flow import Flow, Variant
from orchestrator.rehearsal.options import Option

FLOW = Flow(
    id="approval",
    title="a bulk approval that undoes itself",
    incident=(
        "Approving an expense report queues a task to post its intercompany journal, and writes on the "
        "report if the queue is full. That write makes the approval's own save stale, so the report stays "
        "pending."
    ),
    variants={
        "naive": Variant("writes the queue's error to the report", naive),
        "patched": Variant("writes nothing, and sweeps up the reports that found no deployment", patched),
        "hardened": Variant("gives each journal an external ID, and sweeps with no cut-off", hardened),
    },
    scenarios=SCENARIOS,
    options={
        "records": Option(400, "expense reports"),
        "intercompany": Option(data.INTERCOMPANY_SHARE, "the share of reports that need a journal", 0, 1),
        "lanes": Option(tool.LANES, "reports that the tool approves at a time", high=32),
        "deployments": Option(10, "on-demand deployments of the Map/Reduce", high=100),
        "sweep_minutes": Option(15, "minutes between sweeps", choices=list(REPEATS)),
        "grace_minutes": Option(10, "how long a sweep leaves a new approval alone", 0, 60),
        "look_back_days": Option(7, "how far back the patched sweep looks", high=365),
        "sweep_limit": Option(25, "the most reports that a patched sweep takes", high=1_000),
    },
    bundle=customization.bundle,
    demo=data.demo,
)
