"""Running one claimed job or actor to its end. Both drivers call this, each on a thread of its choosing."""

from collections.abc import Callable
from contextlib import suppress

from mocknetsuite.errors import Interrupted, SuiteScriptError
from mocknetsuite.scripting import latency, steps
from mocknetsuite.scripting.models import Stage
from mocknetsuite.scripting.session import acting
from orchestrator.engine import actors, stages
from orchestrator.engine.job import RunningJob
from orchestrator.engine.lease import Meddler, session_for
from orchestrator.engine.models import Actor, Job
from orchestrator.engine.parallel import ParallelJob

_SERIAL_STAGES: dict[str, Callable[[RunningJob], None]] = {
    Stage.GET_INPUT: stages.get_input,
    Stage.SHUFFLE: stages.shuffle,
    Stage.SUMMARIZE: stages.summarize,
    Stage.EXECUTE: stages.execute,
}


def run(work: Job | Actor, meddler: Meddler | None = None) -> None:
    identity = work.task.identity if isinstance(work, Job) else actors.identity(work)
    # Whoever took the work away has already decided what becomes of it.
    with suppress(Interrupted), acting(session_for(work, identity, meddler or Meddler())):
        if isinstance(work, Job):
            _run_job(work)
        else:
            actors.run(work)


def _run_job(job: Job) -> None:
    running = RunningJob(job) if job.stage in _SERIAL_STAGES else ParallelJob(job)
    first = job.stage in (Stage.GET_INPUT, Stage.EXECUTE)
    with steps.charged("start job") as event:
        event.script, event.detail = running.deployment.script.scriptid, f"on processor {job.processor}"
        with steps.performed(event, latency.TASK_START if first else latency.JOB_START):
            pass
    try:
        if isinstance(running, ParallelJob):
            running.run()
        else:
            _SERIAL_STAGES[job.stage](running)
    except SuiteScriptError as error:
        # The script could not be called at all: its code is gone, or lacks an entry point.
        steps.trace_error("start job", error)
        with running.bookkeeping("end task"):
            running.finish_task(str(error))
