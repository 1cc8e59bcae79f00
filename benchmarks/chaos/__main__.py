"""Run as `python -m benchmarks.chaos --faults N --seed K`. It exits with 1 if a check fails."""

import argparse
import signal
import sys
import time

from benchmarks.chaos import playing, server


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chaos", description=__doc__)
    parser.add_argument("--faults", type=int, default=200, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="K")
    options = parser.parse_args()
    if options.faults < 1:
        parser.error("--faults must be 1 or more")
    if missing := server.missing():
        parser.error(f"{missing} must be installed")
    # So that the servers are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    started = time.monotonic()

    def tell(line: str) -> None:
        print(f"{time.monotonic() - started:6.0f} s  {line}", file=sys.stderr)

    result = playing.play(options.faults, options.seed, tell)
    print(f"{result.faults.total()} faults in {time.monotonic() - started:.0f} s")
    for counts in (result.faults, result.faults_by_flow, result.figures):
        print(", ".join(f"{name}: {count:,}" for name, count in counts.items()))
    for name, violations in result.violations.items():
        print(f"{'FAILED' if violations else 'holds':7}{name}", *violations[:10], sep="\n    ")
    return int(any(result.violations.values()))


if __name__ == "__main__":
    sys.exit(main())
