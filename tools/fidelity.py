"""Writes docs/fidelity.md from the marks beside NetSuite's rules in the code. With --check, only compares."""

import argparse
import re
import sys
import tokenize
from collections import Counter
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "fidelity.md"
MARK = re.compile(r"(Documented|Reported|Assumed): (.*)")
TOPICS = {
    "The account": "mocknetsuite/account",
    "Errors": "mocknetsuite/errors.py",
    "Records": "mocknetsuite/records",
    "Scripts, saves and workflows": "mocknetsuite/scripting",
    "Map/Reduce and the processors": "orchestrator",
    "Searches and SuiteQL": "mocknetsuite/query",
    "N/ modules": "mocknetsuite/n",
    "Pages": "mocknetsuite/admin",
}
INTRODUCTION = """\
# Fidelity

The rules of NetSuite's that suitelab imitates, and what each rests on. **None has been verified against a
real account.** `make docs` writes this page from the marks in the code, so change those and not this.

| Evidence | Meaning | Rules |
|---|---|---|
| Documented | Oracle's help says so | {Documented} |
| Reported | practitioners' reports, code or logs say so | {Reported} |
| Assumed | both are silent or disagree, and this is our choice | {Assumed} |

Where sources disagree about Map/Reduce or closed periods, **Setup → Account settings** has a switch for
the other behaviour. What is not simulated at all is refused with `NOT_SIMULATED` and its name.
"""


class Rule(NamedTuple):
    evidence: str
    text: str
    file: Path


def rules_in(file: Path) -> list[Rule]:
    """A mark opens a rule, which runs on through the comment lines straight below it."""
    found: list[Rule] = []
    last_line = None
    with tokenize.open(file) as source:
        for token in tokenize.generate_tokens(source.readline):
            if token.type != tokenize.COMMENT:
                continue
            text, line = token.string.lstrip("#: "), token.start[0]
            if mark := MARK.fullmatch(text):
                found.append(Rule(mark[1], mark[2], file.relative_to(ROOT)))
            elif line - 1 == last_line:
                found[-1] = found[-1]._replace(text=f"{found[-1].text} {text}")
            else:
                continue
            last_line = line
    return found


def page() -> str:
    counts: Counter[str] = Counter()
    lines = []
    for topic, place in TOPICS.items():
        files = sorted((ROOT / place).rglob("*.py")) or [ROOT / place]
        lines += ["", f"## {topic}", "", "| Evidence | Rule | Where |", "|---|---|---|"]
        for rule in (rule for file in files for rule in rules_in(file)):
            counts[rule.evidence] += 1
            text = rule.text.replace("|", r"\|")
            lines.append(f"| {rule.evidence}: | {text} | [{rule.file.name}](../{rule.file.as_posix()}) |")
    return INTRODUCTION.format_map(counts) + "\n".join(lines) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        PAGE.write_text(page(), encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != page():
        sys.exit("docs/fidelity.md is stale. Run `make docs`.")
