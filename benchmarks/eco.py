#!/usr/bin/env python3
"""Time `mikami eco` on seeded changes to a routed design, and the resident API on one-cell changes.

Exits 1 unless every result is clean, and changes at most 1.5 times the nets that were touched.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from designs import Design, UnknownDesignError, load_design
from runs import RunError, route

ROOT = Path(__file__).resolve().parent.parent
MOST_CHANGED_PER_TOUCHED = 1.5
TIMEOUT_SECONDS = 600
API_CHANGES = 400


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("name", metavar="DESIGN", help="of designs.tsv")
    add("--routed", type=Path, help="its routed DEF; by default it is routed first, and timed")
    add("--build", type=Path, default=ROOT / "build", help="with mikami and eco_bench")
    add(
        "--designs",
        type=Path,
        default=os.environ.get("MIKAMI_DESIGNS", ROOT.parent / "shared/designs"),
        help="the folder of designs.tsv; default: $MIKAMI_DESIGNS, or ../shared/designs",
    )
    add("--nets", type=int, nargs="*", default=[10, 100, 1000], help="to touch; a row for each")
    add("--copies", type=int, nargs="*", default=[1, 10], help="of the design, for the API's rows")
    add("--seed", type=int, default=1)
    add("--repeats", type=int, default=3, help="runs for each row; the median is shown")
    add("--referee", type=Path, help="an independent checker, which then counts the changed nets")
    return parser.parse_args()


def last_json(command: list[Any]) -> Any:
    """Runs a program whose last line is JSON. Exit code 1 stands for violations."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise RunError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1])


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))


def time_command(arguments: argparse.Namespace, design: Design, nets: int, folder: Path) -> bool:
    """`design.placed` is the routed DEF."""
    changed, mended = folder / "changed.def", folder / "mended.def"
    inputs = [*design.lef_arguments(), "--def", design.placed]
    options = ["--seed", arguments.seed, "--count", nets, "-o", changed]
    touched = last_json([arguments.build / "eco_bench", "change", *inputs, *options])["touched"]
    eco = [str(arguments.build / "mikami"), "eco"]
    eco += replace(design, placed=changed).route_arguments()
    runs = [route(eco, mended, TIMEOUT_SECONDS) for _ in range(arguments.repeats)]
    clean = runs[0].clean
    moved = len(json.loads(mended.with_suffix(".json").read_text())["changed_nets"])
    if arguments.referee:
        files = [*design.lef_arguments(), "--input", changed, "--routed", mended]
        verdict = last_json([arguments.referee.absolute(), *files])
        clean, moved = clean and verdict["clean"], verdict["nets_changed"]
    seconds = statistics.median(run.seconds for run in runs)
    repair = statistics.median(run.stages["repair"] for run in runs)
    print_row(touched, moved, "yes" if clean else "NO", f"{seconds:.2f}", f"{repair:.2f}")
    return bool(clean and moved <= MOST_CHANGED_PER_TOUCHED * touched)


def time_api(arguments: argparse.Namespace, design: Design, copies: int) -> bool:
    options = ["--seed", arguments.seed, "--count", API_CHANGES, "--copies", copies]
    result = last_json([arguments.build / "eco_bench", "time", *design.route_arguments(), *options])
    deciles = statistics.quantiles((1000 * seconds for seconds in result["seconds"]), n=10)
    print_row(
        result["nets"],
        f"{result['load_seconds']:.2f}",
        f"{result['clean']} of {API_CHANGES}",
        f"{result['changed_nets'] / API_CHANGES:.1f}",
        f"{deciles[4]:.1f}",
        f"{deciles[8]:.1f}",
        f"{1000 * statistics.median(result['cpu_seconds']):.1f}",
    )
    return bool(result["clean"] == API_CHANGES)


def measure(arguments: argparse.Namespace, folder: Path) -> bool:
    design = load_design(arguments.designs, arguments.name)
    routed = arguments.routed or folder / "routed.def"
    if not arguments.routed:
        command = [str(arguments.build / "mikami"), "route", *design.route_arguments()]
        print(f"The full route takes {route(command, routed, TIMEOUT_SECONDS).seconds:.1f} s.")
    design = replace(design, placed=routed, guide=None)
    passed = []
    if arguments.nets:
        print_head("Nets touched", "Nets changed", "Clean", "Seconds", "Of which repair")
        passed += [time_command(arguments, design, nets, folder) for nets in arguments.nets]
    if arguments.copies:
        times = ["Median ms", "9 in 10 within ms", "Median CPU ms"]
        print_head("Nets", "Seconds to load", "Clean", "Nets changed", *times)
        passed += [time_api(arguments, design, copies) for copies in arguments.copies]
    return all(passed)


def main() -> int:
    arguments = parse_arguments()
    try:
        with tempfile.TemporaryDirectory() as folder:
            return 0 if measure(arguments, Path(folder)) else 1
    except (UnknownDesignError, RunError, OSError) as error:
        print(error, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
