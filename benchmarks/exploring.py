"""How often the explorer finds the holes in the patched flows, and that it finds none in the hardened ones.

Run as `python -m benchmarks.exploring [rates | hardened] [FLOW ...]`. Each exploration is the whole command,
in a process of its own, so its time includes starting up, shrinking and saving.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from statistics import median
from typing import Any, NamedTuple

PATCHED = ["approval", "picking", "queue"]
HARDENED = [*PATCHED, "billing", "cleanup"]
SEEDS = range(1, 11)
RUNS, SECONDS, MOST_EVENTS, TARGET_SEEDS = 200, 60, 3, 9
HARDENED_RUNS = 1_000


class Hit(NamedTuple):
    run: int
    seconds: float
    events: int


def suitelab(folder: str, *arguments: object) -> tuple[Any, float]:
    started = time.monotonic()
    command = [sys.executable, "-m", "orchestrator", *map(str, arguments), "--json"]
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout), time.monotonic() - started


def hit(folder: str, flow: str, seed: int, *more: str) -> Hit | None:
    """A finding counts if it comes in time, is small, and replays to the same digest."""
    result, seconds = suitelab(
        folder, "explore", flow, "--variant=patched", "--seed", seed, "--runs", RUNS, *more
    )
    for finding in result["findings"]:
        again, _ = suitelab(folder, "rehearse", "--replay", finding["replay"])
        repeats = again["digest"] == finding["digest"] and not again["passed"]
        if repeats and seconds <= SECONDS and finding["events"] <= MOST_EVENTS:
            return Hit(finding["run"], seconds, finding["events"])
    return None


def rate(folder: str, flow: str, label: str, *more: str) -> int:
    hits = [found for seed in SEEDS if (found := hit(folder, flow, seed, *more))]
    line = f"{flow:10}{label:10}{len(hits):3} of {len(SEEDS)} seeds"
    if hits:
        runs, seconds, events = zip(*hits, strict=True)
        line += f"; median and most: run {median(runs):g} and {max(runs)}, "
        line += f"{median(seconds):.1f} and {max(seconds):.1f} s, {median(events):g} and {max(events)} events"
    print(line, flush=True)
    return len(hits)


def rates(folder: str, flow: str) -> bool:
    found = rate(folder, flow, "explorer")
    rate(folder, flow, "jitter", "--strategy=jitter")
    return found >= TARGET_SEEDS


def hardened(folder: str, flow: str) -> bool:
    result, seconds = suitelab(folder, "explore", flow, "--variant=hardened", "--runs", HARDENED_RUNS)
    found = [f"{each['check']} in run {each['run']}" for each in result["findings"]] or "nothing"
    aside = sum(result["set_aside"].values())
    print(
        f"{flow:10}{result['runs']:6,} runs, {aside} set aside, {seconds:5.0f} s, found {found}", flush=True
    )
    return bool(result["passed"] and result["runs"] == HARDENED_RUNS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("form", nargs="?", default="rates", choices=["rates", "hardened"])
    parser.add_argument("flows", nargs="*", metavar="FLOW")
    asked = parser.parse_args()
    measure, flows = (rates, PATCHED) if asked.form == "rates" else (hardened, HARDENED)
    with tempfile.TemporaryDirectory() as folder:
        met = [measure(folder, flow) for flow in asked.flows or flows]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
