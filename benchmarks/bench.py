#!/usr/bin/env python3
"""Route real designs, time the whole process, and print a Markdown table.

Exits 1 unless every run is clean, all runs of a design give the same bytes, and the referee
and the bound on wire and vias, where given, are satisfied.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from designs import Design, UnknownDesignError, load_design
from runs import Run, RunError, Setting, judge, route
from tables import Result, print_results, print_stages

ROOT = Path(__file__).resolve().parent.parent


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def setting(text: str) -> Setting:
    backend, _, threads = text.partition(":")
    return Setting(backend, positive(threads) if threads else None)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="+", metavar="DESIGN", help="a name in designs.tsv, or NAME:no-guide")
    add("--mikami", type=Path, default=ROOT / "build/mikami", help="default: build/mikami")
    add(
        "--designs",
        type=Path,
        default=os.environ.get("MIKAMI_DESIGNS", ROOT.parent / "shared/designs"),
        help="the folder of designs.tsv and peers.tsv; default: $MIKAMI_DESIGNS, "
        "or ../shared/designs",
    )
    add(
        "--on",
        nargs="+",
        type=setting,
        default=[Setting("auto", None)],
        metavar="BACKEND[:THREADS]",
        help="one row for each, as in: --on cuda:2 cpu:16",
    )
    add("--repeats", type=positive, default=1, help="runs for each row")
    add("--timeout", type=positive, default=600, help="seconds for one run; default: 600")
    add("--verify", action="store_true", help="route with --verify")
    add("--referee", type=Path, help="an independent checker that must call each result clean")
    add("--max-ratio", type=float, help="the bound on wire and on vias, over OpenROAD's")
    add("--stages", action="store_true", help="also print the time of each stage")
    return parser.parse_args()


def ratio_problems(design: Design, run: Run, bound: float) -> list[str]:
    if design.peer is None:
        return ["peers.tsv has no figures of OpenROAD to compare with"]
    ratios = {"wire": run.wire_um / design.peer.wire_um, "vias": run.vias / design.peer.vias}
    return [
        f"{what} at {ratio:.4f} times OpenROAD's, above {bound}"
        for what, ratio in ratios.items()
        if ratio > bound
    ]


def find_problems(
    design: Design, runs: list[Run], routed: Path, arguments: argparse.Namespace
) -> list[str]:
    """Judges the last of the runs, whose result is in `routed`; the others must equal it."""
    last = runs[-1]
    problems = []
    if not all(run.clean for run in runs):
        problems.append(f"not clean, with {max(run.violations for run in runs)} violations")
    if any(run.digest != last.digest for run in runs):
        problems.append("the runs differ in their bytes")
    if arguments.verify and any(run.verified_searches == 0 for run in runs):
        problems.append("no search was verified")
    if arguments.referee:
        problems += judge(arguments.referee, design, routed, last)
    if arguments.max_ratio is not None:
        problems += ratio_problems(design, last, arguments.max_ratio)
    return problems


def measure(design: Design, arguments: argparse.Namespace) -> Result:
    result = Result(design)
    command = [str(arguments.mikami.absolute()), "route", *design.route_arguments()]
    if arguments.verify:
        command.append("--verify")
    with tempfile.TemporaryDirectory() as scratch:
        routed = Path(scratch) / "routed.def"
        try:
            for on in arguments.on:
                runs = [
                    route(command + on.route_arguments(), routed, arguments.timeout)
                    for _ in range(arguments.repeats)
                ]
                result.rows.append(runs)
                # At once, so that a benchmark that is cut short has still told something.
                print(f"{design.name}: {runs[-1]}", file=sys.stderr)
            every_run = [run for runs in result.rows for run in runs]
            result.problems = find_problems(design, every_run, routed, arguments)
        except RunError as error:
            result.problems = [str(error)]
    return result


def main() -> int:
    arguments = parse_arguments()
    try:
        designs = [load_design(arguments.designs, name) for name in arguments.names]
        results = [measure(design, arguments) for design in designs]
    except (OSError, UnknownDesignError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print_results(results, refereed=arguments.referee is not None)
    if arguments.stages:
        print_stages(results)
    for result in results:
        for problem in result.problems:
            print(f"FAILED {result.design.name}: {problem}")
    return 1 if any(result.problems for result in results) else 0


if __name__ == "__main__":
    sys.exit(main())
