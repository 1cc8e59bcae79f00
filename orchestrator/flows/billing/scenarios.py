"""What happens to the flow in a rehearsal."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mocknetsuite.scripting.models import Stage
from mocknetsuite.scripting.models.scripts import BUFFER_SIZES
from orchestrator.engine import actors
from orchestrator.engine.models import Actor, Fault, Pair
from orchestrator.flows.billing import checks, data, people
from orchestrator.flows.billing.books import Books
from orchestrator.flows.billing.scripts import common
from orchestrator.flows.seeding import employee
from orchestrator.rehearsal.flow import Check, Scenario
from orchestrator.rehearsal.options import Option
from orchestrator.rehearsal.rehearsal import Rehearsal

CLERK, CONTROLLER = "Billing Clerk", "Controller"

OPTIONS = {
    "records": Option(1_200, "supplier invoices"),
    "inactive": Option(8, "invoices from an inactive vendor, up to a quarter of all", 0, 1_000),
    "closed": Option(5, "invoices dated in a closed period, up to a quarter of all", 0, 1_000),
    "buffer_size": Option(1, "keys that a naive or patched job takes at once", choices=BUFFER_SIZES),
    "rounds": Option(1_000, "how often the hardened starter looks before it gives up", high=10_000),
}


def _stage(rehearsal: Rehearsal, *, late: bool = False) -> data.Batch:
    sizes = (rehearsal.options[name] for name in ("records", "inactive", "closed"))
    return data.add_batch(
        rehearsal.random, *sizes, late=late, watch=partial(rehearsal.making, "staged lines")
    )


def _start(batch: data.Batch, *, commit: bool = True) -> Actor:
    return actors.start(CLERK, people.start_run, people.clerk(CLERK), batch=batch.id, commit=commit)


def _run(rehearsal: Rehearsal, *, late: bool = False, commit: bool = True) -> Books:
    batch = _stage(rehearsal, late=late)
    _start(batch, commit=commit)
    return Books(batch)


def _restart_after_a_bill(rehearsal: Rehearsal) -> Books:
    rehearsal.arm(Fault.Kind.RESTART, after="Record.save", detail=f"Bill #{data.LARGEST}")
    return _run(rehearsal)


def _run_twice(rehearsal: Rehearsal) -> Books:
    batch = _stage(rehearsal)
    actors.start(CLERK, people.start_two_runs, people.clerk(CLERK), batch=batch.id)
    return Books(batch)


def _fail_the_input(rehearsal: Rehearsal) -> Books:
    rehearsal.arm(Fault.Kind.THROW, before="getInputData", script=common.CREATE_BILLS)
    return _run(rehearsal)


def _kill_and_reverse(rehearsal: Rehearsal) -> Books:
    # At least half of any batch can post, so this bill is always reached.
    halfway = (rehearsal.options["records"] - 1) // 2
    rehearsal.arm(Fault.Kind.KILL, after="Record.save", record_type="vendorbill", skip=halfway)
    batch = _stage(rehearsal)
    about = {"batch": batch.id, "vendors": batch.vendors, "after": _start(batch).pk}
    actors.start(CONTROLLER, people.reverse_runs, employee(CONTROLLER), **about)
    return Books(batch)


def _progress(books: Books) -> float:
    keys = Pair.objects.filter(task__in=people.runs_of(books.batch.id).values("pk"), stage=Stage.REDUCE)
    return keys.exclude(state=Pair.State.PENDING).count() / max(keys.count(), 1)


def _scenario(
    name: str,
    description: str,
    play: Callable[[Rehearsal], Books],
    last_check: Check[Books] = checks.NUMBERS_TIE,
    **options: Option,
) -> Scenario[Books]:
    return Scenario(
        id=name,
        description=description,
        play=play,
        checks=[*checks.ALWAYS, last_check],
        options=options,
        figures=checks.figures,
        progress=_progress,
    )


SCENARIOS = [
    _scenario("restart", "the server restarts just after the bill for 4471 is saved", _restart_after_a_bill),
    _scenario("nightly", "no fault, but a few invoices cannot post", _run),
    _scenario("overlap", "a second deployment is started while the first runs", _run_twice),
    _scenario("input-failure", "getInputData throws", _fail_the_input, checks.FAILURE_REPORTED),
    _scenario(
        "late-staging",
        "the staging job is still writing, with the invoices' lines interleaved",
        partial(_run, late=True),
        # The job's feed is one long text field.
        records=replace(OPTIONS["records"], high=10_000),
    ),
    _scenario(
        "dry-run", "a preview is asked for", partial(_run, commit=False), checks.DRY_RUN_WRITES_NOTHING
    ),
    _scenario(
        "runaway",
        "the run is killed halfway, and what it wrote is reversed by vendor credits",
        _kill_and_reverse,
        checks.FULLY_REVERSED,
    ),
]
