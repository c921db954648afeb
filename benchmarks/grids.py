#!/usr/bin/env python3
"""Routes the eight public grid benchmarks, and holds them to the costs of serial negotiation."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# What plain serial negotiation reaches, as the README of the designs gives it.
REFERENCE_COSTS = {
    "toy1": 45,
    "bench1": 352,
    "bench2": 1760,
    "bench3": 419,
    "bench4": 1703,
    "bench5": 10750,
    "fract2": 10382,
    "primary1": 114901,
}


def measure(name: str, options: argparse.Namespace, scratch: Path) -> tuple[int, int, float]:
    """Returns the nets, the cost by `mikami check` and the median time. Raises unless clean."""
    folder = options.designs / "maze"
    inputs = ["--grid", next(folder.glob(f"{name}.grid*")), "--netlist", folder / f"{name}.nl"]
    routes, report = scratch / "routes", scratch / "report.json"

    def run(command: str, *arguments: str | Path) -> float:
        start = time.perf_counter()
        line = [options.mikami, command, "--quiet", *inputs, *arguments]
        subprocess.run(line, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    times = [
        run("route", "-o", routes, "--backend", options.backend) for _ in range(options.repeats)
    ]
    run("check", "--route", routes, "--report", report)
    checked = json.loads(report.read_text())
    return checked["nets"], checked["cost"], statistics.median(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mikami", type=Path, default=Path("build/mikami"))
    parser.add_argument("--designs", type=Path, default=Path("../shared/designs"))
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--max-seconds", type=float, default=float("inf"))
    options = parser.parse_args()
    missed = []
    print("| Benchmark | Nets | Cost | Serial negotiation | Seconds |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name, reference in REFERENCE_COSTS.items():
            nets, cost, seconds = measure(name, options, Path(scratch))
            print(f"| `{name}` | {nets} | {cost:,} | {reference:,} | {seconds:.2f} |")
            if cost > reference or seconds > options.max_seconds:
                missed.append(name)
    if missed:
        print("Too dear or too slow:", *missed, file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
