"""Judging a rehearsal. The report is plain data, and is the JSON that `--json` prints."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from mocknetsuite import world
from mocknetsuite.account import revision, trace
from mocknetsuite.errors import NotSimulated
from mocknetsuite.records import rows, schema
from mocknetsuite.scripting.session import Session, acting
from orchestrator.engine.models import Actor, Fault
from orchestrator.rehearsal.flow import Violation
from orchestrator.rehearsal.rehearsal import STAGEHAND, Rehearsal

EXAMPLES = 3
STEPS_SHOWN = 12


@dataclass(frozen=True)
class Happening:
    """One step that touched an offending record."""

    #: Seconds into the rehearsal.
    at: float
    actor: str
    script: str
    call: str
    outcome: str
    error: str


@dataclass(frozen=True)
class Example:
    record_type: str
    id: int | None
    record: str
    problem: str
    history: list[Happening]


@dataclass(frozen=True)
class CheckResult:
    name: str
    description: str
    passed: bool
    violations: int
    examples: list[Example]


@dataclass(frozen=True)
class Report:
    flow: str
    variant: str
    scenario: str
    seed: int
    records: int
    options: dict[str, Any]
    driver: str
    passed: bool
    checks: list[CheckResult]
    figures: dict[str, Any]
    errors: dict[str, int]
    simulated_seconds: float
    wall_seconds: float
    digest: str


def judge(rehearsal: Rehearsal, driver: str, wall_seconds: float, *, settled: bool = True) -> Report:
    plan, events = rehearsal.plan, rehearsal.events()
    with revision.pinned(), acting(Session("Checks")):
        checks = [
            _result(rehearsal, check.name, check.description, check.find(rehearsal.cast))
            for check in plan.scenario.checks
        ]
        figures = dict(plan.scenario.figures(rehearsal.cast))
    # These are about the run and not the flow, so they are listed only when they fail.
    unsimulated = events.filter(error=NotSimulated.NAME).order_by("id")
    broken = Actor.objects.filter(pk__in=rehearsal.actors, status=Actor.Status.FAILED).order_by("id")
    unstruck = [fault for fault in Fault.objects.filter(pk__in=rehearsal.faults) if not fault.strikes]
    for name, description, problems in [
        (
            "faults_struck",
            "the scenario's faults happened",
            [f"No step matched: {each}." for each in unstruck],
        ),
        (
            "settled",
            "the account went quiet",
            [] if settled else ["It never settled, and passed its cap on steps."],
        ),
        ("all_simulated", "no script needed what is not simulated", [event.detail for event in unsimulated]),
        (
            "actors_finished",
            "the scenario was played to its end",
            [f"{each}: {each.error}" for each in broken],
        ),
    ]:
        if problems:
            checks.append(_result(rehearsal, name, description, map(Violation, problems)))
    return Report(
        flow=plan.flow.id,
        variant=plan.variant,
        scenario=plan.scenario.id,
        seed=plan.seed,
        records=plan.options["records"],
        options=dict(plan.options),
        driver=driver,
        passed=all(check.passed for check in checks),
        checks=checks,
        figures=figures,
        errors=trace.error_counts(events),
        simulated_seconds=round((world.now() - rehearsal.started_at).total_seconds(), 3),
        wall_seconds=round(wall_seconds, 3),
        digest=trace.digest(events),
    )


def _result(rehearsal: Rehearsal, name: str, description: str, found: Iterable[Violation]) -> CheckResult:
    violations = list(found)
    examples = [_example(rehearsal, violation) for violation in islice(violations, EXAMPLES)]
    return CheckResult(name, description, not violations, len(violations), examples)


def _example(rehearsal: Rehearsal, violation: Violation) -> Example:
    if violation.record_id is None:
        return Example("", None, "", violation.problem, [])
    record_type = schema.record_type(violation.record_type)
    row = rows.select(record_type, violation.record_id)
    touched = rehearsal.events().filter(record_type=record_type.id, record_id=violation.record_id)
    history = [
        Happening(
            round((event.at - rehearsal.started_at).total_seconds(), 1),
            event.actor,
            event.script,
            event.call,
            event.outcome,
            event.error,
        )
        for event in touched.exclude(actor=STAGEHAND).order_by("id")[:STEPS_SHOWN]
    ]
    title = row["title"] if row else f"{record_type.label} {violation.record_id}"
    return Example(record_type.id, violation.record_id, title, violation.problem, history)
