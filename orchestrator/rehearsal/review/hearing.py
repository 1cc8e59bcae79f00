"""Reading what a script logs, sends and records, for counts and for word of a failure."""

import re
from collections import Counter

from mocknetsuite.scripting.logs import MAX_DETAILS
from orchestrator.rehearsal.review.books import Change
from orchestrator.rehearsal.review.comparing import quoted, shape
from orchestrator.rehearsal.review.findings import Findings, Result, listed
from orchestrator.rehearsal.review.planning import THROWN
from orchestrator.rehearsal.review.trials import Message, Trial

_TROUBLE = re.compile(r"error|fail|exception|problem|unable|could not|mismatch", re.IGNORECASE)
_COUNT = re.compile(r"(?<![\w.])(?<!\.js:)\d{1,9}(?:,\d{3}){0,3}(?!\.?\d)")
_WORD = re.compile(r"[^\W\d]+")
_QUOTED = 160


def figures(trial: Trial, clean: Trial) -> str:
    """Its lines with a number in them, beginning with those that the clean run does not have."""
    usual = {each.text for each in _said(clean)}
    lines = [each.text for each in _said(trial) if not each.per_key and _COUNT.search(each.text)]
    return listed([quoted(each, _QUOTED) for each in sorted(lines, key=usual.__contains__)]) or "no figures"


def stated(clean: Trial, failing: Trial) -> dict[str, tuple[int, int]]:
    """The true counts that stand in what the script says of the whole run, in both runs."""
    before, after = _counts(clean), _counts(failing)
    found: dict[str, tuple[int, int]] = {}
    for what, tallies in clean.tallies.items():
        # What was found stays as it is, and the others move.
        sides = (before, after) if what == "found" else (before - after, after - before)
        old, new = (Counter(number for _, number in side.elements()) for side in sides)
        # One figure is one count: "3 written" does not state three failed attempts too.
        new -= Counter(found.get("written", ())[1:])
        for name, was in tallies.items():
            now = failing.tallies[what].get(name, 0)
            # A script may keep its counts to itself for as long as they agree.
            in_clean = was in old or (not before and what != "failed")
            if in_clean and now in new and (was == now > 0 if what == "found" else was != now):
                found.setdefault(what, (was, now))
    return found


def _counts(trial: Trial) -> Counter[tuple[str, int]]:
    """Each with the word before it, so that two counts which swap places are seen to move."""
    found = (match for each in _said(trial) if not each.per_key for match in _COUNT.finditer(each.text))
    return Counter((_word_before(match), int(match[0].replace(",", ""))) for match in found)


def _word_before(match: re.Match[str]) -> str:
    words = _WORD.findall(match.string, max(match.start() - 40, 0), match.start())
    return words[-1] if words else ""


def _said(trial: Trial) -> list[Message]:
    """What it logged and sent, and what it wrote in custom records and files."""
    kept = (
        Message(f"a {each.label} record", _written_on(each), each.key[0] in trial.per_key_types)
        for each in trial.changes
        if each.informal and each.after
    )
    return [*trial.messages, *kept]


def _written_on(change: Change) -> str:
    """As much as a log line would hold: a long file is data, and no report."""
    new = [each for each in (change.after or {}).items() if each not in (change.before or {}).items()]
    return ", ".join(f"{spot.label}: {text}" for spot, text in new)[:MAX_DETAILS]


def says_something(found: Findings, result: Result) -> bool:
    return bool(reports(found, result) or _remarks(found, result))


def reports(found: Findings, result: Result) -> list[Message]:
    """What the script says of the failure, which it does not say after a clean run."""
    said, usual = _said(result.trial), _said(found.clean)
    texts = {each.text for each in usual}
    unusual = _unusual(found, result)
    # A summary with "0 errors" in it is no report, however else it differs from the clean run's.
    more_trouble = bool(_trouble(said) - _trouble(usual))
    thrown = (THROWN, result.trial.errors.get(THROWN, THROWN))
    counts_it = "failed" in stated(found.clean, result.trial)

    def tells(message: Message) -> bool:
        troubled = bool(_TROUBLE.search(message.text))
        is_new = shape(message.text) in unusual and (message.is_alarm or (troubled and more_trouble))
        recounted = counts_it and troubled and not message.per_key and message.text not in texts
        quotes_it = message.text not in texts and any(each in message.text for each in thrown)
        return quotes_it or is_new or recounted

    return list(filter(tells, said))


def _remarks(found: Findings, result: Result) -> list[Message]:
    """What it says of the whole run in new words, which may be a report or only "nothing to do"."""
    unusual = _unusual(found, result)
    return [each for each in _said(result.trial) if not each.per_key and shape(each.text) in unusual]


def _unusual(found: Findings, result: Result) -> Counter[str]:
    said, usual = (Counter(shape(each.text) for each in _said(run)) for run in (result.trial, found.clean))
    return said - usual


def _trouble(messages: list[Message]) -> Counter[str]:
    return Counter(word for each in messages for word in _TROUBLE.findall(each.text))


def heard(found: Findings, result: Result) -> str:
    messages = sorted(reports(found, result) or _remarks(found, result), key=lambda each: not each.leaves)
    told = [f"{each.where} says {quoted(each.text, _QUOTED)}" for each in messages]
    return result.told(listed(told) or "the script logs and sends nothing about it")
