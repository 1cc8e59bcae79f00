"""Writes docs/fidelity.md from the N/ modules and the marks beside rules. With --check, only compares."""

import argparse
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import django

from mocknetsuite.n import catalogue
from mocknetsuite.n.catalogue import Support

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "fidelity.md"
COMMENT = re.compile(r"\s*(?:#:?|//) (.*)")
MARK = re.compile(r"(Documented|Reported|Assumed): (.*)")
TOPICS = {
    "The account": "mocknetsuite/account",
    "Errors": "mocknetsuite/errors.py",
    "Records": "mocknetsuite/records",
    "The File Cabinet": "mocknetsuite/cabinet",
    "Importing": "mocknetsuite/importing",
    "Scripts, saves and workflows": "mocknetsuite/scripting",
    "Map/Reduce and the processors": "orchestrator",
    "Searches and SuiteQL": "mocknetsuite/query",
    "N/ modules": "mocknetsuite/n",
    "Outside calls": "mocknetsuite/outside",
    "JavaScript": "mocknetsuite/suitescript",
    "Pages": "mocknetsuite/admin",
}
INTRODUCTION = """\
# Fidelity

What suitelab has of SuiteScript's API, the rules that it imitates, and what each rests on.
**None has been verified against a real account.** `make docs` writes this page from the code.

| Evidence | Meaning | Rules |
|---|---|---|
| Documented | Oracle's help says so | {Documented} |
| Reported | practitioners' reports, code or logs say so | {Reported} |
| Assumed | both are silent or disagree, and this is our choice | {Assumed} |

Where sources disagree about Map/Reduce or closed periods, **Setup → Account settings** has a switch for
the other behaviour. What is not simulated at all is refused with `NOT_SIMULATED` and its name.

## The API

Every module imports. A **simulated** call follows the rules below, and refuses by name any option or value
that it cannot honour. A **captured** one would leave NetSuite or print a PDF, so it is recorded and answered
here. An **unsupported** one fails at the call. A row such as `N/record: Record` has an object's methods.

| Module | Simulated | Captured | Unsupported |
|---|---|---|---|
"""


class Rule(NamedTuple):
    evidence: str
    text: str
    file: Path


def rules_in(file: Path) -> list[Rule]:
    """A mark opens a rule, which runs on through the comment lines straight below it."""
    found: list[Rule] = []
    is_open = False
    for line in file.read_text(encoding="utf-8").splitlines():
        comment = COMMENT.fullmatch(line)
        if comment and (mark := MARK.fullmatch(comment[1])):
            found.append(Rule(mark[1], mark[2], file.relative_to(ROOT)))
            is_open = True
        elif is_open := is_open and comment is not None:
            found[-1] = found[-1]._replace(text=f"{found[-1].text} {line.lstrip('#/: ')}")
    return found


def api_rows(module: catalogue.Module) -> Iterator[str]:
    groups = {
        module.name: {
            name: catalogue.support(module.name, name) for name in module.functions + module.properties
        }
    }
    for kind, methods in module.objects.items():
        owner = module.object_class(kind)
        groups[f"{module.name}: {kind}"] = {name: catalogue.support_in(owner, name) for name in methods}
    for title, members in groups.items():
        cells = [
            ", ".join(name for name, found in members.items() if found == support) for support in Support
        ]
        yield f"| {' | '.join([title, *cells])} |"


def page() -> str:
    counts: Counter[str] = Counter()
    lines = [row for module in catalogue.modules().values() for row in api_rows(module)]
    for topic, place in TOPICS.items():
        files = sorted(file for file in (ROOT / place).rglob("*") if file.suffix in (".py", ".js")) or [
            ROOT / place
        ]
        lines += ["", f"## {topic}", "", "| Evidence | Rule | Where |", "|---|---|---|"]
        for rule in (rule for file in files for rule in rules_in(file)):
            counts[rule.evidence] += 1
            text = rule.text.replace("|", r"\|")
            lines.append(f"| {rule.evidence}: | {text} | [{rule.file.name}](../{rule.file.as_posix()}) |")
    return INTRODUCTION.format_map(counts) + "\n".join(lines) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    os.environ["DJANGO_SETTINGS_MODULE"] = "orchestrator.settings"
    django.setup()
    if not parser.parse_args().check:
        PAGE.write_text(page(), encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != page():
        sys.exit("docs/fidelity.md is stale. Run `make docs`.")
