"""Questions 4 to 6: what the script tells people when something fails."""

from orchestrator.rehearsal.review import hearing
from orchestrator.rehearsal.review.findings import Answer, Findings, Result
from orchestrator.rehearsal.review.planning import THROWN

_UNCLEAR = "It says something that it does not say after a clean run, but names no failure."
_WOULD_THEY_KNOW = "Would its reader know that something had failed?"
_NO_KEY = "No key of the clean run ended well."


def input_failure(found: Findings) -> Answer:
    results = found.of("input")
    evidence = [hearing.heard(found, each) for each in results] + found.voids("input")
    if not results:
        return Answer("ask", "It could not be tried.", evidence, "What happens when getInputData fails?")
    if all(reports := [hearing.reports(found, each) for each in results]):
        return Answer("pass", "Yes.", evidence)
    if all(hearing.says_something(found, each) for each in results):
        return Answer("ask", _UNCLEAR, evidence, _WOULD_THEY_KNOW)
    short = "Not always" if any(reports) else "No"
    answer = f"{short}. The task reads Complete, as if there had been nothing to do."
    return Answer("fail", answer, [*evidence, "summarize can find the error in inputSummary.error."])


def who_is_told(found: Findings) -> Answer:
    results = found.of("key") + _caught(found)
    owner = found.subject.owner
    evidence = [
        *(hearing.heard(found, each) for each in results),
        *found.voids("key"),
        f"NetSuite emails the script's owner, {owner}, an error that ends summarize, but none from "
        "getInputData, map or reduce."
        if owner
        else "The script record has Notify Script Owner off.",
    ]
    reports = [hearing.reports(found, each) for each in results]
    if not results:
        return Answer("ask", "No key could be made to fail.", evidence, "Who hears of a key that fails?")
    if not all(reports):
        if all(hearing.says_something(found, each) for each in results):
            return Answer("ask", _UNCLEAR, evidence, _WOULD_THEY_KNOW)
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
    stated = hearing.stated(clean, failing)
    evidence = [
        f"After a clean run it says: {hearing.figures(clean, clean)}.",
        results[0].told(hearing.figures(failing, clean)),
        *(
            f"Its count of {what} is true: {was:,} after the clean run, and {now:,} with the key failing."
            for what, (was, now) in stated.items()
        ),
    ]
    for caught in _caught(found) if "written" in stated else ():
        if "written" not in hearing.stated(clean, caught.trial):
            answer = "No. It catches an error, and counts that key as written."
            return Answer("fail", answer, [*evidence, caught.told(hearing.figures(caught.trial, clean))])
    if {"found", "written"} <= stated.keys():
        return Answer("pass", "Yes. It states both, and the count written falls when a key fails.", evidence)
    if stated.keys() - {"found"} or (stated and hearing.reports(found, results[0])):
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
