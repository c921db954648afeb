#!/usr/bin/env python3
"""Route real designs, time the whole process, and print a Markdown table.

Exits 1 unless every run is clean, all runs of a design give the same bytes, and the referee
and the bounds on wire and vias, where given, are satisfied.
"""

import argparse
import os
import sys
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path

from designs import Design, UnknownDesignError, all_names, load_design
from runs import Run, RunError, Setting, judge, route
from tables import Result, mean_ratios, print_means, print_results, print_stages, ratios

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
    add("names", nargs="*", metavar="DESIGN", help="of designs.tsv, or NAME:no-guide; default: all")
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
    add("--timeout", type=positive, default=600, help="the time limit of a run; default: 600")
    add("--verify", action="store_true", help="route with --verify")
    add("--referee", type=Path, help="an independent checker that must call each result clean")
    add("--stages", action="store_true", help="also print the time of each stage")
    add_comparison_arguments(parser)
    return parser.parse_args()


def add_comparison_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(
        "comparison with each design's first finished peer"
    ).add_argument
    add("--min-nets", type=positive, default=1, help="compare only designs of this size or more")
    add("--aside", action="append", default=[], metavar="GLOB", help="do not compare these designs")
    add("--max-ratio", type=float, help="the bound on wire and on vias, for each design")
    add("--max-means", type=float, nargs=2, metavar=("WIRE", "VIAS"), help="on the geometric means")


def is_compared(design: Design, arguments: argparse.Namespace) -> bool:
    is_aside = any(fnmatchcase(design.name, pattern) for pattern in arguments.aside)
    return design.peer is not None and design.nets >= arguments.min_nets and not is_aside


def ratio_problems(measured: dict[str, float], bounds: list[float]) -> list[str]:
    return [
        f"{what} at {ratio:.4f} times the peer's, above {bound}"
        for (what, ratio), bound in zip(measured.items(), bounds, strict=True)
        if ratio > bound
    ]


def overall_problems(results: list[Result], arguments: argparse.Namespace) -> list[str]:
    if arguments.max_ratio is not None and not any(result.compared for result in results):
        return ["no design is compared with a peer"]
    if arguments.max_means is None:
        return []
    means = mean_ratios(results)
    return ratio_problems(means, arguments.max_means) if means else ["there are no means"]


def find_problems(
    design: Design, runs: list[Run], routed: Path, arguments: argparse.Namespace
) -> list[str]:
    """Judges the last of the runs, whose result is in `routed`; the others must equal it."""
    last = runs[-1]
    problems = []
    if not all(run.clean for run in runs):
        problems.append(f"not clean, with {max(run.violations for run in runs)} violations")
    if any(run.cut_short for run in runs):
        problems.append(f"cut short after {arguments.timeout} s")
    if any(run.digest != last.digest for run in runs):
        problems.append("the runs differ in their bytes")
    if arguments.verify and any(run.verified_searches == 0 for run in runs):
        problems.append("no search was verified")
    if arguments.referee:
        problems += judge(arguments.referee, design, routed, last)
    if arguments.max_ratio is not None and is_compared(design, arguments):
        problems += ratio_problems(ratios(design, last), [arguments.max_ratio] * 2)
    return problems


def measure(design: Design, arguments: argparse.Namespace) -> Result:
    result = Result(design, compared=is_compared(design, arguments))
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
        names = arguments.names or all_names(arguments.designs)
        designs = [load_design(arguments.designs, name) for name in names]
        results = [measure(design, arguments) for design in designs]
    except (OSError, UnknownDesignError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print_results(results, refereed=arguments.referee is not None)
    print_means(results)
    if arguments.stages:
        print_stages(results)
    problems = [f"{each.design.name}: {problem}" for each in results for problem in each.problems]
    problems += [f"overall: {problem}" for problem in overall_problems(results, arguments)]
    for problem in problems:
        print(f"FAILED {problem}")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
