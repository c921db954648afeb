"""Runs the benchmark driver on a generated design. $MIKAMI is the program to measure."""

import json
import os
import re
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
            "name\tnets\tlayers\tlefs\tdef\tguide\n"
            "small\t30\tM2:M6\ttech.lef cells.lef\tplaced.def\t-\n"
            "guided\t30\t-\ttech.lef cells.lef\tplaced.def\tabsent.guide\n"
        )
        self.set_peer(wire_um=1e6, vias=10**6)

    def set_peer(self, wire_um: float, vias: int) -> None:
        (self.folder / "peers.tsv").write_text(
            "design\trouter\twire_um\tvias\nsmall\tunfinished\t-\t-\n"
            f"small\tfirst\t{wire_um}\t{vias}\nsmall\tsecond\t1\t1\n"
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

    def test_takes_geometric_means_over_the_compared_designs_of_the_whole_table(self) -> None:
        row = re.search(r"\| ([0-9.]+) \| ([0-9]+) \| first \|", self.bench(0, "small"))
        assert row is not None
        wire_um, vias = float(row[1]), int(row[2])
        designs = "name\tnets\tlayers\tlefs\tdef\tguide\n"
        peers = "design\trouter\twire_um\tvias\n"
        for name, nets, factor in ("a", 30, 1), ("b", 30, 4), ("tiny", 29, 9), ("odd1", 30, 9):
            designs += f"{name}\t{nets}\tM2:M6\ttech.lef cells.lef\tplaced.def\t-\n"
            peers += f"{name}\tpeer\t{wire_um * factor}\t{vias * factor**2}\n"
        (self.folder / "designs.tsv").write_text(designs)
        (self.folder / "peers.tsv").write_text(peers)
        compare = ["--min-nets", "30", "--aside", "odd*", "--max-means"]
        output = self.bench(0, *compare, "0.51", "0.26")
        self.assertIn("Geometric means: wire 0.500, vias 0.250 (a, b).", output)
        self.assertIn("| odd1 |", output)
        self.assertIn("FAILED overall: vias at 0.25", self.bench(1, *compare, "0.51", "0.24"))

    def test_a_bound_that_holds_no_design_fails(self) -> None:
        output = self.bench(1, "guided:no-guide", "--max-ratio", "1.05")
        self.assertIn("no design is compared", output)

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
