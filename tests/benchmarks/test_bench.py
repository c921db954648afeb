"""Runs the benchmark driver on a generated design. $MIKAMI is the program to measure."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BENCH = Path(__file__).resolve().parents[2] / "benchmarks/bench.py"


class BenchTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.mikami = Path(os.environ["MIKAMI"])
        generate = [str(self.mikami), "generate", "--nets", "30", "-o", scratch.name]
        subprocess.run(generate, check=True, capture_output=True)
        (self.folder / "designs.tsv").write_text(
            "name\tlayers\tlefs\tdef\tguide\n"
            "small\tM2:M6\ttech.lef cells.lef\tplaced.def\t-\n"
            "guided\t-\ttech.lef cells.lef\tplaced.def\tabsent.guide\n"
        )
        self.set_peer(wire_um=1e6, vias=10**6)

    def set_peer(self, wire_um: float, vias: int) -> None:
        (self.folder / "peers.tsv").write_text(
            f"design\trouter\twire_um\tvias\nsmall\tother\t1\t1\nsmall\topenroad\t{wire_um}\t{vias}\n"
        )

    def write_script(self, body: str) -> Path:
        script = self.folder / "script"
        script.write_text(f"#!/bin/sh\n{body}\n")
        script.chmod(0o755)
        return script

    def bench(self, expected_code: int, *arguments: str) -> str:
        paths = ["--mikami", str(self.mikami), "--designs", str(self.folder)]
        done = subprocess.run(
            [sys.executable, "-B", BENCH, *paths, *arguments], capture_output=True, text=True
        )
        self.assertEqual(done.returncode, expected_code, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def test_prints_a_row_for_each_setting(self) -> None:
        output = self.bench(0, "small", "--on", "cpu:1", "cpu:2", "--repeats", "2", "--stages")
        self.assertRegex(output, r"\| small \| cpu \| 1 \|.* ok \|\n\| small \| cpu \| 2 \|")
        self.assertIn("| read (s) |", output)

    def test_bounds_wire_and_vias(self) -> None:
        self.bench(0, "small", "--max-ratio", "1.05")
        self.set_peer(wire_um=1, vias=10**6)
        self.assertIn("FAILED small: wire at", self.bench(1, "small", "--max-ratio", "1.05"))
        self.set_peer(wire_um=1e6, vias=1)
        self.assertIn("FAILED small: vias at", self.bench(1, "small", "--max-ratio", "1.05"))

    def test_fails_if_runs_differ(self) -> None:
        # The last line of the placed DEF, and so of the routed one, is new in each run.
        placed = self.folder / "placed.def"
        self.mikami = self.write_script(f'echo "# $$" >>"{placed}"; exec "{self.mikami}" "$@"')
        self.assertIn("differ in their bytes", self.bench(1, "small", "--repeats", "2"))

    def test_fails_if_the_referee_disagrees(self) -> None:
        verdict = json.dumps({"clean": False, "wirelength_um": 1.5, "vias": 2})
        referee = self.write_script(f"echo 'shorts 1'; echo '{verdict}'; exit 1")
        output = self.bench(1, "small", "--referee", str(referee))
        self.assertIn("the referee finds violations:\nshorts 1", output)
        self.assertIn("the referee measures 1.5 um and 2 vias", output)

    def test_a_run_without_a_result_fails_and_the_next_is_made(self) -> None:
        output = self.bench(1, "guided", "guided:no-guide")
        self.assertIn("FAILED guided: mikami ended with status 2", output)
        self.assertRegex(output, r"\| guided:no-guide \|.* ok \|")

    def test_refuses_an_unknown_design(self) -> None:
        self.assertIn("no design 'large'", self.bench(2, "large"))


if __name__ == "__main__":
    unittest.main()
