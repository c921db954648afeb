"""Has KLayout load the marker databases that $MIKAMI writes."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from support import LEFS, SHORTED_B, STRAIGHT_A, STRAIGHT_B, CommandTest, crossing

ROOT = Path(__file__).resolve().parents[2]
DESIGNS = Path(os.environ.get("MIKAMI_DESIGNS", ROOT.parent / "shared/designs")).resolve()

# KLayout runs this, and sets `path`.
LISTER = """
import json, pya
database = pya.ReportDatabase("")
database.load(path)
markers = []
for item in database.each_item():
    kind, layer = database.category_by_id(item.category_id()).path().split(".")
    box, sources = [v.box() if v.is_box() else v.string() for v in item.each_value()]
    box = [round(side, 4) for side in (box.left, box.bottom, box.right, box.top)]
    markers.append([kind.strip("'"), sources, *box, layer])
print(json.dumps(markers))
"""

Marker = list[str | float]


class MarkerTest(CommandTest):
    def markers_in_klayout(self) -> list[Marker]:
        self.write("list.py", LISTER)
        command = ["klayout", "-b", "-r", "list.py", "-rd", "path=r.lyrdb"]
        listed = subprocess.run(command, cwd=self.folder, capture_output=True, check=True)
        markers: list[Marker] = json.loads(listed.stdout)
        return markers

    def test_keeps_a_name_with_quotes_and_markup(self) -> None:
        name = "</item>&'é\\[0\\]"
        self.write("r.def", crossing(name, STRAIGHT_A, SHORTED_B))
        self.mikami("check", *LEFS, "--def", "r.def", "--drc-report", "r.lyrdb", code=1)
        short = ["Short", f"net:a net:{name}", 23.06, 2.93, 23.14, 3.01, "M3"]
        self.assertEqual(self.markers_in_klayout(), [short])

    def test_a_clean_design_has_none(self) -> None:
        self.write("r.def", crossing("b", STRAIGHT_A, STRAIGHT_B))
        self.mikami("view", *LEFS, "--def", "r.def", "-o", "r.svg", "--drc-report", "r.lyrdb")
        self.assertEqual(self.markers_in_klayout(), [])

    @unittest.skipUnless(DESIGNS.is_dir(), "the real designs are absent; set MIKAMI_DESIGNS")
    def test_has_the_violations_of_the_text_report_on_a_real_design(self) -> None:
        lefs = [DESIGNS / f"tech/nangate45/Nangate45_{part}.lef.gz" for part in ("tech", "stdcell")]
        inputs = ["--lef", *lefs, "--def", DESIGNS / "dirty/ng45_gcd.def.gz"]
        for report in ("r.rpt", "r.lyrdb"):
            self.mikami("check", *map(str, inputs), "--drc-report", report, code=1)
        entry = r"type: (.*)\n\tsrcs: (.*)\n\tbbox = \((.*), (.*)\) - \((.*), (.*)\) on Layer (.*)"
        expected = [
            [kind, sources, *map(float, box), layer]
            for kind, sources, *box, layer in re.findall(entry, (self.folder / "r.rpt").read_text())
        ]
        self.assertGreater(len(expected), 10)
        self.assertEqual(self.markers_in_klayout(), expected)


if __name__ == "__main__":
    unittest.main()
