"""Questions 4 to 6: what the script tells people when something fails."""

import re
from collections import Counter

from orchestrator.rehearsal.review.comparing import quoted, shape
from orchestrator.rehearsal.review.findings import Answer, Findings, Result, listed
from orchestrator.rehearsal.review.planning import THROWN
from orchestrator.rehearsal.review.trials import Message, Trial

_TROUBLE = re.compile(r"error|fail|exception|problem|unable|could not|mismatch", re.IGNORECASE)
_COUNT = re.compile(r"(?<![\w.])(?<!\.js:)\d+(?:,\d{3})*(?!\.?\d)")
_QUOTED = 160
_NO_KEY = "No key of the clean run ended well."


def input_failure(found: Findings) -> Answer:
    results = found.of("input")
    evidence = [_heard(found, each) for each in results] + found.voids("input")
    if not results:
        return Answer("ask", "It could not be tried.", evidence, "What happens when getInputData fails?")
    if all(reports := [_reports(found, each) for each in results]):
        return Answer("pass", "Yes.", evidence)
    short = "Not always" if any(reports) else "No"
    answer = f"{short}. The task reads Complete, as if there had been nothing to do."
    return Answer("fail", answer, [*evidence, "summarize can find the error in inputSummary.error."])


def who_is_told(found: Findings) -> Answer:
    results = found.of("key") + _caught(found)
    owner = found.subject.owner
    evidence = [
        *(_heard(found, each) for each in results),
        *found.voids("key"),
        f"NetSuite emails the script's owner, {owner}, an error that ends summarize, but none from "
        "getInputData, map or reduce."
        if owner
        else "The script record has Notify Script Owner off.",
    ]
    reports = [_reports(found, each) for each in results]
    if not results:
        return Answer("ask", "No key could be made to fail.", evidence, "Who hears of a key that fails?")
    if not all(reports):
        short = "At times, nobody" if any(reports) else "Nobody"
        return Answer("fail", f"{short}. Work can fail, and the script says nothing of it.", evidence)
    if all(sent := [[each.where for each in told if each.leaves] for told in reports]):
        return Answer("pass", f"It sends {sent[0][0]}.", evidence)
    return Answer(
        "ask", "Only someone who looks in NetSuite.", evidence, "Who looks after each run, and how soon?"
    )


def reconciling(found: Findings) -> Answer:
    if not (results := found.of("key")):
        question = "Does it count what it found against what it wrote?"
        return Answer("ask", "No key could be made to fail.", found.voids("key") or [_NO_KEY], question)
    clean, failing = found.clean, results[0].trial
    stated = _stated(clean, failing)
    evidence = [
        f"After a clean run it says: {_figures(clean, clean)}.",
        results[0].told(_figures(failing, clean)),
        *(
            f"The true count of {what} is {was:,}, and {now:,} with the key failing. It states that."
            for what, (was, now) in stated.items()
        ),
    ]
    for caught in _caught(found) if "written" in stated else ():
        if "written" not in _stated(clean, caught.trial):
            answer = "No. It catches an error, and counts that key as written."
            return Answer("fail", answer, [*evidence, caught.told(_figures(caught.trial, clean))])
    if {"found", "written"} <= stated.keys():
        return Answer("pass", "Yes. It states both, and the count written falls when a key fails.", evidence)
    if stated.keys() - {"found"} or (stated and _reports(found, results[0])):
        missing = " or ".join(sorted({"found", "written"} - stated.keys()))
        return Answer(
            "ask",
            f"In part. No count of {missing} was recognised.",
            evidence,
            "How would a record that was found and never written be noticed?",
        )
    return Answer("fail", "No. It states no count that moves when a key fails.", evidence)


def _caught(found: Findings) -> list[Result]:
    """A refused write says something new only if the script catches the error, and the work is lost."""
    lost = (each for each in found.of("refusal") if each.differences.books)
    return [each for each in lost if THROWN not in each.trial.failed_keys]


def _figures(trial: Trial, clean: Trial) -> str:
    """Its lines with a number in them, beginning with those that the clean run does not have."""
    usual = {each.text for each in _said(clean)}
    lines = [each.text for each in _said(trial) if not each.per_key and _COUNT.search(each.text)]
    return listed([quoted(each, _QUOTED) for each in sorted(lines, key=usual.__contains__)]) or "no figures"


def _stated(clean: Trial, failing: Trial) -> dict[str, tuple[int, int]]:
    """The true counts that stand in what the script says of the whole run, in both runs."""
    before, after = _counts(clean), _counts(failing)
    stated = {}
    for what, tallies in clean.tallies.items():
        # What was found stays as it is, and the others move.
        old, new = (before, after) if what == "found" else (before - after, after - before)
        for name, was in tallies.items():
            now = failing.tallies[what].get(name, 0)
            # A script may keep its counts to itself for as long as they agree.
            in_clean = old[was] or (not before and what != "failed")
            if in_clean and new[now] and (was == now > 0 if what == "found" else was != now):
                stated[what] = (was, now)
    return stated


def _counts(trial: Trial) -> Counter[int]:
    texts = (each.text for each in _said(trial) if not each.per_key)
    return Counter(
        int(each.replace(",", "")) for text in texts for each in _COUNT.findall(text) if len(each) < 16
    )


def _said(trial: Trial) -> list[Message]:
    """What it logged and sent, and what it wrote in custom records and files."""
    kept = [
        Message(
            f"a {each.label} record",
            ", ".join(
                f"{spot.label}: {text}"
                for spot, text in each.after.items()
                if text != (each.before or {}).get(spot)
            ),
            each.key[0] in trial.per_key_types,
        )
        for each in trial.changes
        if each.informal and each.after
    ]
    return trial.messages + kept


def _reports(found: Findings, result: Result) -> list[Message]:
    """What the script says of the failure, which it does not say after a clean run."""
    said, usual = _said(result.trial), _said(found.clean)
    texts = {each.text for each in usual}
    unusual = Counter(shape(each.text) for each in said) - Counter(shape(each.text) for each in usual)
    # A summary with "0 errors" in it is no report, however else it differs from the clean run's.
    more_trouble = bool(_trouble(said) - _trouble(usual))
    thrown = (THROWN, result.trial.errors.get(THROWN, THROWN))
    counts_it = "failed" in _stated(found.clean, result.trial)

    def reports(message: Message) -> bool:
        troubled = bool(_TROUBLE.search(message.text))
        is_new = shape(message.text) in unusual and (message.is_alarm or (troubled and more_trouble))
        recounted = counts_it and troubled and not message.per_key and message.text not in texts
        quotes_it = message.text not in texts and any(each in message.text for each in thrown)
        return quotes_it or is_new or recounted

    return list(filter(reports, said))


def _trouble(messages: list[Message]) -> Counter[str]:
    return Counter(word for each in messages for word in _TROUBLE.findall(each.text))


def _heard(found: Findings, result: Result) -> str:
    reports = sorted(_reports(found, result), key=lambda each: not each.leaves)
    told = [f"{each.where} says {quoted(each.text, _QUOTED)}" for each in reports]
    return result.told(listed(told) or "the script logs and sends nothing about it")
