"""Variants side by side: their verdicts, and the differences in their code."""

import difflib
import inspect
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django.template.loader import render_to_string
from django.utils.text import capfirst

from mocknetsuite.admin.parts import Panel, badge, link, page_url
from orchestrator.console.models import Launched, RehearsalRun
from orchestrator.rehearsal import charts, sharing
from orchestrator.rehearsal.flow import Flow

_KINDS = {"+": "added", "-": "removed", "@": "gap"}


def status(run: Launched) -> str:
    marks = {
        run.Status.PASSED: ("✓ ", "good"),
        run.Status.FAILED: ("✗ ", "bad"),
        run.Status.PROCESSING: ("", "busy"),
    }
    mark, tone = marks.get(run.Status(run.status), ("", ""))
    return badge(f"{mark}{run.get_status_display()}", tone)


def verdicts(runs: Sequence[RehearsalRun]) -> Panel:
    columns = [_column(run.report) if run.report else {} for run in runs]
    rows = [["Verdict", *map(status, runs)]]
    labels = sorted(
        dict.fromkeys(label for column in columns for label in column), key=lambda label: label[0]
    )
    rows += [[label[1], *(column.get(label, "") for column in columns)] for label in labels]
    rows.append(
        ["", *(link(page_url(RehearsalRun, run.pk), run.doing if run.unfinished else "Open") for run in runs)]
    )
    return Panel("Verdicts", ["", *(run.variant for run in runs)], rows)


def diffs(flow: Flow) -> list[dict[str, Any]]:
    """From each variant to the next."""
    found = []
    for (before, old), (after, new) in pairwise(flow.variants.items()):
        sources = [inspect.getsource(variant.code).splitlines() for variant in (old, new)]
        lines = list(difflib.unified_diff(sources[0], sources[1], lineterm=""))[2:]
        shown = [(_KINDS.get(line[:1], ""), line) for line in lines]
        found.append({"before": before, "after": after, "description": new.description, "lines": shown})
    return found


def _column(report: dict[str, Any]) -> dict[tuple[int, str], str]:
    """Cells by section and label, so that a row that only some variants have still finds its place."""
    return {
        **{
            (0, check["name"]): render_to_string("rehearsal/check.html", {"check": check})
            for check in report["checks"]
        },
        **{(1, capfirst(label)): sharing.number(value) for label, value in report["figures"].items()},
        **{(2, f"Errors: {code}"): sharing.number(count) for code, count in report["errors"].items()},
        (3, "Estimated time in NetSuite"): charts.duration(report["netsuite_seconds"]),
    }
