"""The stages that one job does alone: input, shuffle, summarize, and a scheduled script's execute."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from mocknetsuite import world
from mocknetsuite.account.models import preferences
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting import inputs, latency, library
from mocknetsuite.scripting.contexts import InputContext, ScheduledContext, stringify
from mocknetsuite.scripting.models import Stage
from mocknetsuite.scripting.steps import step
from orchestrator.engine import pairs, summary
from orchestrator.engine.job import RunningJob
from orchestrator.engine.models import Failure


def get_input(run: RunningJob) -> None:
    if not (run.code.get_input_data and (run.code.map or run.code.reduce)):
        raise library.missing_entry_point("getInputData, and map or reduce")
    try:
        found = run.call("getInputData", partial(_read_input, run))
    except SuiteScriptError as error:
        # Documented: an error in getInputData is not retried. The task goes to summarize, which finds
        # it in inputSummary.
        with run.bookkeeping("note failure"):
            Failure.objects.create(
                task=run.task, stage=Stage.GET_INPUT, execution_no=1, error=error.to_json()
            )
            run.finish()
            run.queue(Stage.SUMMARIZE)
        return
    # Documented: with no map, the input is grouped by key and goes to reduce.
    with run.bookkeeping("save input"):
        _hand_on(run, Stage.MAP if run.code.map else Stage.SHUFFLE, found, replacing=0)


def shuffle(run: RunningJob) -> None:
    written = pairs.waiting_for(run.task.pk, Stage.SHUFFLE)
    values = defaultdict(list)
    for key, value in written:
        values[key].append(value)
    # Documented: reduce gets a key's values sorted as text.
    grouped = [(key, stringify(sorted(values[key]))) for key in sorted(values)]
    with run.bookkeeping("shuffle"):
        pairs.discard(run.task.pk, Stage.SHUFFLE)
        _hand_on(run, Stage.REDUCE, grouped, replacing=pairs.size(written))


def summarize(run: RunningJob) -> None:
    if function := run.code.summarize:
        _last_call(
            run, "summarize", partial(function, summary.build(run.task, is_restarted=run.job.restarted))
        )
    else:
        with run.bookkeeping("end task"):
            run.finish_task()


def execute(run: RunningJob) -> None:
    if run.code.execute is None:
        raise library.missing_entry_point("execute")
    # Documented: after a restart, a scheduled script starts again from the top as `aborted`.
    context = ScheduledContext("aborted" if run.job.restarted else run.task.invocation)
    _last_call(run, "execute", partial(run.code.execute, context))


def _read_input(run: RunningJob) -> list[tuple[str, str]]:
    assert run.code.get_input_data
    returned = run.code.get_input_data(InputContext(run.job.restarted))
    found, held = [], 0
    # Reported: the platform runs a returned search itself, at no cost in units and with no cap on rows.
    with step("read input", seconds=latency.SEARCH if inputs.needs_running(returned) else 0):
        for pair in inputs.pairs(returned):
            found.append(pair)
            if (held := held + pairs.size([pair])) > pairs.MAX_PERSISTED_BYTES:
                raise pairs.too_much_data()
    return found


def _hand_on(run: RunningJob, stage: Stage, found: list[tuple[str, str]], *, replacing: int) -> None:
    # Assumed: map gets its pairs in the order of the input, and reduce gets its keys sorted.
    if preferences().shuffle_pairs:
        world.current().random(f"task {run.task.pk} {stage}").shuffle(found)
    pairs.add(run.task.pk, stage, found)
    pairs.adjust_size(run.task.pk, pairs.size(found) - replacing)
    run.finish()
    run.queue(stage)


def _last_call(run: RunningJob, entry_point: str, call: Callable[[], object]) -> None:
    # Reported: a task reads COMPLETE even if every key failed.
    # Assumed: it reads FAILED after an uncaught error in summarize or in a scheduled script.
    failure = ""
    try:
        run.call(entry_point, call)
    except SuiteScriptError as error:
        failure = str(error)
    with run.bookkeeping("end task"):
        run.finish_task(failure)
