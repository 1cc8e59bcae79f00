"""Other teams' jobs: a scheduled script that does nothing but hold a processor."""

from mocknetsuite import db
from mocknetsuite.account.models import preferences
from mocknetsuite.errors import InputError
from mocknetsuite.n import runtime
from mocknetsuite.records.fields import FieldType
from mocknetsuite.scripting import bundles, steps, tasks
from mocknetsuite.scripting.bundles import Bundle, BundledScript
from mocknetsuite.scripting.contexts import ScheduledContext
from mocknetsuite.scripting.library import EntryPoints
from mocknetsuite.scripting.models import Deployment, ScriptType, Task
from mocknetsuite.scripting.parameters import Parameter

SCRIPT = "customscript_other_team"
MINUTES = "custscript_other_team_minutes"
# A scheduled script has an hour.
MOST_MINUTES = 59


def occupy(minutes: int) -> int:
    """Queue a long job for each processor. Returns how many, since some may be there already."""
    if not 1 <= minutes <= MOST_MINUTES:
        raise InputError(f"Another team's job lasts from 1 to {MOST_MINUTES} minutes.")
    deployments = {
        f"customdeploy_other_team_{number}": {"title": f"Another Team's Job {number}"}
        for number in range(1, preferences().processors + 1)
    }
    parameters = [Parameter(id=MINUTES, label="Minutes", type=FieldType.INTEGER, default=30)]
    script = BundledScript(
        SCRIPT, "Another Team's Job", ScriptType.SCHEDULED, SCRIPT, deployments, parameters
    )
    with db.transaction():
        bundles.install(Bundle(scripts=[script]))
        installed = Deployment.objects.filter(script__scriptid=SCRIPT, scriptid__in=deployments).order_by(
            "pk"
        )
        queued = [
            tasks.queue(each, Task.Invocation.USER_INTERFACE, params={MINUTES: minutes}) for each in installed
        ]
    return sum(task is not None for task in queued)


def _execute(context: ScheduledContext) -> None:
    steps.stall(60 * max(runtime.get_current_script().get_parameter(MINUTES) or 0, 0))


ENTRY_POINTS = EntryPoints(execute=_execute)
