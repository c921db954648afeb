"""Small designs to look at, and a way to run $MIKAMI on them."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

LEFS = ["--lef", "tech.lef", "--lef", "cells.lef"]
MARKUP = "</script><b>"

STRAIGHT_A = "+ ROUTED M3 ( 300 2970 ) ( 29700 * )"
STRAIGHT_B = "+ ROUTED M2 ( 23100 270 ) ( * 29670 )"
# It meets the other net at (23.1, 2.97).
SHORTED_B = (
    "+ ROUTED M2 ( 23100 270 ) V2_VH NEW M3 ( 23100 270 ) ( * 29670 ) NEW M2 ( 23100 29670 ) V2_VH"
)


def crossing(name: str, wiring_of_a: str, wiring_of_b: str, sections: str = "") -> str:
    """A DEF, 30 microns square, with a level net `a` and an upright one of the given name."""
    return f"""VERSION 5.8 ;
DESIGN {name} ;
UNITS DISTANCE MICRONS 1000 ;
DIEAREA ( 0 0 ) ( 30000 30000 ) ;
PINS 4 ;
- a1 + NET a + LAYER M3 ( -200 -40 ) ( 200 40 ) + PLACED ( 300 2970 ) N ;
- a2 + NET a + LAYER M3 ( -200 -40 ) ( 200 40 ) + PLACED ( 29700 2970 ) N ;
- b1 + NET {name} + LAYER M2 ( -40 -200 ) ( 40 200 ) + PLACED ( 23100 270 ) N ;
- b2 + NET {name} + LAYER M2 ( -40 -200 ) ( 40 200 ) + PLACED ( 23100 29670 ) N ;
END PINS
{sections}
NETS 2 ;
- a ( PIN a1 ) ( PIN a2 ) {wiring_of_a} ;
- {name} ( PIN b1 ) ( PIN b2 ) {wiring_of_b} ;
END NETS
END DESIGN
"""


class CommandTest(unittest.TestCase):
    """Each test has a folder with a generated `tech.lef`, `cells.lef` and `placed.def`."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.mikami("generate", "--nets", "100", "-o", ".")

    def mikami(self, *arguments: str, code: int = 0) -> None:
        program = Path(os.environ["MIKAMI"]).resolve()
        done = subprocess.run([program, *arguments], cwd=self.folder, capture_output=True)
        self.assertEqual(done.returncode, code, done.stderr)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)
