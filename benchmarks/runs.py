"""One measured run of the router, and the referee's verdict on it."""

import hashlib
import json
import math
import os
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from designs import Design

EXIT_CLEAN = 0
EXIT_VIOLATIONS = 1
BYTES_PER_KIB = 1024
PIECE_BYTES = 1 << 20
# A run that outlasts its time limit by this factor is stuck, and is killed.
KILL_FACTOR = 2
# The referee rounds lengths to four decimals.
WIRE_TOLERANCE_UM = 1e-3


class RunError(Exception):
    """A program ended without a result."""


@dataclass(frozen=True)
class Setting:
    backend: str
    threads: int | None

    def route_arguments(self) -> list[str]:
        threads = ["--threads", str(self.threads)] if self.threads else []
        return ["--backend", self.backend, *threads]


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mb: float
    peak_device_mb: float
    digest: str
    clean: bool
    cut_short: bool
    backend: str
    threads: int
    wire_um: float
    vias: int
    violations: int
    verified_searches: int
    checksum: str
    stages: dict[str, float]

    def __str__(self) -> str:
        verified = f", {self.verified_searches} searches verified" if self.verified_searches else ""
        return f"{self.backend}:{self.threads} {self.seconds:.2f} s, {self.checksum}{verified}"


def run_measured(command: list[str], timeout: float) -> tuple[int, float, float]:
    """Returns the exit code, the wall time in seconds and the peak resident memory in MB."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
        timer = threading.Timer(timeout, process.kill)
        timer.daemon = True
        timer.start()
        # Only wait4 gives the memory of this one child.
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        timer.cancel()
    return os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss * BYTES_PER_KIB / 1e6


def digest_of(path: Path) -> str:
    """In pieces, since a child's peak memory is at least that of this process."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while piece := file.read(PIECE_BYTES):
            digest.update(piece)
    return digest.hexdigest()


def route(command: list[str], routed: Path, timeout: float) -> Run:
    report_path = routed.with_suffix(".json")
    for stale in (routed, report_path):
        stale.unlink(missing_ok=True)
    outputs = ["--quiet", "-o", str(routed), "--report", str(report_path)]
    limit = ["--time-limit", str(timeout)]
    code, seconds, peak_mb = run_measured(command + outputs + limit, KILL_FACTOR * timeout)
    if code not in (EXIT_CLEAN, EXIT_VIOLATIONS) or not report_path.exists():
        raise RunError(f"mikami ended with status {code} after {seconds:.1f} s")
    report = json.loads(report_path.read_text())
    return Run(
        seconds=seconds,
        peak_mb=peak_mb,
        peak_device_mb=report["peak_device_bytes"] / 1e6,
        digest=digest_of(routed),
        clean=code == EXIT_CLEAN,
        cut_short=report["cut_short_by"] is not None,
        backend=report["backend"],
        threads=report["threads"],
        wire_um=report["route__wirelength"],
        vias=report["route__vias"],
        violations=report["route__drc_errors"],
        verified_searches=report["verified_searches"],
        checksum=report["checksum"],
        stages=report["seconds_by_stage"],
    )


def judge(referee: Path, design: Design, routed: Path, run: Run) -> list[str]:
    """What the referee holds against the result, and against the figures that the run gave."""
    files = [*design.lef_arguments(), "--input", str(design.placed), "--routed", str(routed)]
    done = subprocess.run([referee.absolute(), *files], capture_output=True, text=True, check=False)
    if done.returncode not in (EXIT_CLEAN, EXIT_VIOLATIONS):
        raise RunError(f"the referee failed:\n{done.stdout}{done.stderr}")
    findings, _, last_line = done.stdout.rstrip().rpartition("\n")
    verdict = json.loads(last_line)
    problems = [] if verdict["clean"] else [f"the referee finds violations:\n{findings}"]
    wire_um, vias = verdict["wirelength_um"], verdict["vias"]
    if vias != run.vias or not math.isclose(wire_um, run.wire_um, abs_tol=WIRE_TOLERANCE_UM):
        problems.append(f"the referee measures {wire_um} um and {vias} vias")
    return problems
