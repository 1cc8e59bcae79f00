"""A report as a page, as one self-contained HTML file, and as JUnit XML. Each takes the report as JSON."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from orchestrator.rehearsal import charts

STYLESHEETS = ("rehearsal/standalone.css", "pages/suitelab.css", "rehearsal/report.css")

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def page_context(report: Mapping[str, Any]) -> dict[str, Any]:
    """What rehearsal/report.html needs."""
    return {
        "report": report,
        "failed": [check for check in report["checks"] if not check["passed"]],
        "figures": [(label, number(value)) for label, value in report["figures"].items()],
        "errors": [(code, number(count)) for code, count in report["errors"].items()],
        "gantt": charts.gantt(report["timeline"]),
        "backlog": charts.backlog(report["timeline"]),
        "estimate": charts.duration(report["netsuite_seconds"]),
        "limits": [{**each, "verdict": headroom(each)} for each in report["limits"]],
    }


def number(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value)


def headroom(limit: Mapping[str, Any]) -> str:
    if over := limit["calls_over"]:
        return f"exceeded {'once' if over == 1 else f'{over:,} times'}"
    used = max(limit["units"] / limit["unit_limit"], limit["seconds"] / limit["second_limit"])
    return f"{int(100 * (1 - used))}% headroom"


def css() -> str:
    return mark_safe(
        "".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in STYLESHEETS)
    )


def html(report: Mapping[str, Any]) -> str:
    return render_to_string("rehearsal/standalone.html", {**page_context(report), "css": css()})


def junit(report: Mapping[str, Any]) -> str:
    name, checks = f"{report['flow']}.{report['variant']}.{report['scenario']}", report["checks"]
    totals = {"tests": len(checks), "failures": sum(not check["passed"] for check in checks), "errors": 0}
    suites = ElementTree.Element("testsuites")
    attributes = {"name": name, "time": report["wall_seconds"], **totals}
    suite = ElementTree.SubElement(
        suites, "testsuite", {key: str(value) for key, value in attributes.items()}
    )
    for check in checks:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=check["name"])
        if not check["passed"]:
            message = f"{check['violations']:,} against: {check['description']}"
            failure = ElementTree.SubElement(case, "failure", message=message)
            failure.text = "\n".join([*_told(check["examples"][0]), "", f"To repeat it: {report['command']}"])
    ElementTree.indent(suites)
    return (
        _NOT_XML.sub(
            "\N{REPLACEMENT CHARACTER}", ElementTree.tostring(suites, "unicode", xml_declaration=False)
        )
        + "\n"
    )


def _told(example: Mapping[str, Any]) -> list[str]:
    story = example["story"]
    steps = [
        f"{step['at']} s, {story['lanes'][step['lane']]['name']}: {step['sentence']}"
        for step in story["steps"]
    ]
    return [f"{example['record']}: {example['problem']}" if example["record"] else example["problem"], *steps]
