#!/usr/bin/env python3
"""Time every subcommand and the library, on small and large inputs, and print Markdown tables.

Times are of the whole process. Exits 1 if a program fails; a missed target is only shown.
"""

import argparse
import contextlib
import io
import math
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from designs import Design, UnknownDesignError, all_names, load_design, quoted_seconds
from peers import time_openroad, time_qrouter
from runs import EXIT_CLEAN, Run, RunError, Setting, route, run_measured
from tables import Result, print_stages, print_table, spread

ROOT = Path(__file__).resolve().parent.parent
# In seconds on an H100 and on 16 cores. `NAME:NxM` is a tiling.
TARGETS: dict[str, dict[str, float | None]] = {
    "ispd18_test1": {"cuda": 0.5, "cpu": 0.5},
    "ispd19_test1": {"cuda": 1, "cpu": 2},
    "ng45_aes": {"cuda": 1.5, "cpu": 6},
    "sky130hd_riscv32i": {"cuda": 2, "cpu": 6},
    "asap7_ariane136": {"cuda": 10, "cpu": 80},
    "ng45_aes:3x2": {"cuda": None, "cpu": None},
    "ng45_aes:8x7": {"cuda": 30, "cpu": None},
}
SMALL_NETS = 1000


class Bench:
    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.arguments = arguments
        self.folder = folder
        self.mikami = str((arguments.build / "mikami").absolute())

    def design(self, name: str) -> Design:
        base, _, tiles = name.partition(":")
        design = load_design(self.arguments.designs, base)
        if not tiles:
            return design
        files = [*design.lef_arguments(), "--def", str(design.placed), "-o", str(self.folder)]
        self.time("generate", "--tile", tiles, *files)
        columns, rows = map(int, tiles.split("x"))
        nets, placed = design.nets * columns * rows, self.folder / "placed.def"
        return replace(design, name=name, nets=nets, placed=placed, guide=None, peer=None)

    def time(self, *words: str) -> tuple[float, float]:
        """The seconds and the peak memory of one command."""
        code, seconds, peak_mb = run_measured([self.mikami, *words], self.arguments.timeout)
        if code != EXIT_CLEAN:
            raise RunError(f"mikami {words[0]} ended with status {code}")
        return seconds, peak_mb

    def route(self, design: Design, on: Setting) -> list[Run]:
        command = [self.mikami, "route", *design.route_arguments(), *on.route_arguments()]
        routed, timeout = self.folder / "routed.def", self.arguments.timeout
        runs: list[Run] = []
        for _ in range(self.arguments.repeats):
            runs.append(route(command, routed, timeout))
            print(f"{design.name}: {runs[-1]}", file=sys.stderr)
            if runs[-1].seconds > self.arguments.once_above:
                break
        return runs

    def openroad(self, design: Design) -> str:
        if self.arguments.openroad:
            seconds = time_openroad(
                self.arguments.openroad, design, self.folder, self.arguments.timeout
            )
            return f"{seconds:.1f}"
        quoted = quoted_seconds(self.arguments.designs, design.name, "openroad")
        return f"{quoted}, quoted" if quoted else "-"


def figures(design: Design, runs: list[Run]) -> dict[str, str]:
    device_mb = max(run.peak_device_mb for run in runs)
    return {
        "Design": design.name,
        "Nets": f"{design.nets:,}",
        "Back end": f"{runs[-1].backend}:{runs[-1].threads}",
        **spread([run.seconds for run in runs]),
        "Host MB": f"{max(run.peak_mb for run in runs):.0f}",
        "Device MB": f"{device_mb:.0f}" if device_mb else "-",
        "Violations": str(runs[-1].violations),
    }


def part_route(bench: Bench) -> None:
    rows, results = [], []
    for name in bench.arguments.only or TARGETS:
        design = bench.design(name)
        peer_seconds = bench.openroad(design)
        results.append(Result(design))
        for backend, target in TARGETS.get(name, {"cuda": None, "cpu": None}).items():
            if backend not in bench.arguments.backends:
                continue
            runs = bench.route(design, Setting(backend, None))
            results[-1].rows.append(runs)
            rows.append(
                figures(design, runs) | {"Target": str(target or "-"), "OpenROAD": peer_seconds}
            )
        if len({run.digest for runs in results[-1].rows for run in runs}) > 1:
            raise RunError(f"the runs of {name} differ in their bytes")
    print_table(rows)
    print_stages(results)


def part_small(bench: Bench) -> None:
    designs = [bench.design(name) for name in all_names(bench.arguments.designs)]
    small = [design for design in designs if design.nets < SMALL_NETS]
    print_table([figures(design, bench.route(design, Setting("auto", 2))) for design in small])


def part_commands(bench: Bench) -> None:
    """On generated designs of a seed that no tuning has used."""
    rows = []
    for nets in bench.arguments.nets:
        at = {name: str(bench.folder / name) for name in ("placed.def", "routed.def", "out")}
        lefs = [f"--lef={bench.folder / name}" for name in ("tech.lef", "cells.lef")]
        placed, routed = [*lefs, "--def", at["placed.def"]], [*lefs, "--def", at["routed.def"]]
        commands = {
            "generate": ["--nets", str(nets), "--seed", "2027", "-o", str(bench.folder)],
            "route": [*placed, "-q", "-o", at["routed.def"]],
            "check": [*routed, "-q"],
            "eco": [*routed, "-q", "-o", at["out"] + ".def"],
            "view": [*routed, "-q", "-o", at["out"] + ".html"],
        }
        if nets <= SMALL_NETS:
            commands["profile"] = [*placed, "-q"]
        for name, words in commands.items():
            runs = [bench.time(name, *words) for _ in range(bench.arguments.repeats)]
            row = {"Command": name, "Nets": f"{nets:,}", **spread([run[0] for run in runs])}
            rows.append(row | {"Host MB": f"{max(run[1] for run in runs):.0f}"})
    print_table(rows)


def part_api(bench: Bench) -> None:
    arguments = bench.arguments
    folders = ["--build", str(arguments.build), "--designs", str(arguments.designs)]
    command = [sys.executable, str(ROOT / "benchmarks/eco.py"), "ng45_aes", *folders]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    print(done.stdout)
    if done.returncode != EXIT_CLEAN:
        raise RunError("eco.py failed")


def part_qrouter(bench: Bench) -> None:
    arguments, design = bench.arguments, bench.design("osu018_spimemio")
    ours = [run.seconds for run in bench.route(design, Setting("cpu", 1))]
    row = {"Design": design.name, **spread(ours)}
    if arguments.qrouter:
        theirs = median(
            time_qrouter(arguments.qrouter, design, bench.folder, arguments.timeout)
            for _ in range(arguments.repeats)
        )
        row |= {"qrouter": f"{theirs:.2f}", "Times as fast": f"{theirs / median(ours):.1f}"}
    else:
        row["qrouter"] = f"{quoted_seconds(arguments.designs, design.name, 'qrouter')}, quoted"
    print_table([row])


PARTS: dict[str, Callable[[Bench], None]] = {
    "route": part_route,
    "small": part_small,
    "commands": part_commands,
    "api": part_api,
    "qrouter": part_qrouter,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="default: all")
    add("--only", nargs="+", metavar="DESIGN[:NxM]", help="route these, not those with targets")
    add("--backends", nargs="+", choices=["cuda", "cpu"], default=["cuda", "cpu"])
    add("--nets", nargs="+", type=int, default=[1000, 100_000], help="of the generated designs")
    add("--build", type=Path, default=ROOT / "build", help="the folder of the programs")
    designs = os.environ.get("MIKAMI_DESIGNS", ROOT.parent / "shared/designs")
    add("--designs", type=Path, default=designs, help="as for bench.py")
    add("--repeats", type=int, default=3)
    add("--once-above", type=float, default=math.inf, help="seconds; a slower route is run once")
    add("--timeout", type=float, default=1800, help="of one run, in seconds")
    add("--qrouter", type=Path, help="run this qrouter, and do not quote peers.tsv")
    add("--openroad", type=Path, help="the same for OpenROAD")
    add("--write", type=Path, metavar="PAGE", help="put each part between its markers in this page")
    return parser.parse_args()


def write_part(page: Path, name: str, tables: str) -> None:
    between = rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
    text, count = re.subn(
        between, lambda _: "\n" + tables, page.read_text(), count=1, flags=re.DOTALL
    )
    if count != 1:
        raise RunError(f"{page} has no place from <!-- {name} --> to <!-- end -->")
    page.write_text(text)


def main() -> int:
    arguments = parse_arguments()
    try:
        for name in arguments.parts:
            with (
                tempfile.TemporaryDirectory() as folder,
                contextlib.redirect_stdout(io.StringIO()) as out,
            ):
                PARTS[name](Bench(arguments, Path(folder)))
            print(out.getvalue(), end="", flush=True)
            if arguments.write:
                write_part(arguments.write, name, out.getvalue())
    except (OSError, RunError, UnknownDesignError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
