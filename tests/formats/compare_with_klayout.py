"""Compares the metal and cuts that Mikami reads with those that KLayout draws.

    klayout -b -r tests/formats/compare_with_klayout.py -rd dump=build/dump_shapes [-rd designs=DIR]

It takes the fuzzers' seeds, and from DIR the syntax samples in formats/ and some real designs. A
sample may be refused with its file and cause, but not crash or lose a shape.
"""

import gzip
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pya  # type: ignore[import-not-found]

SEEDS = Path(__file__).parent.parent / "fuzz" / "seeds"
NEEDED = ["UNITS DISTANCE MICRONS 1000 ;", "DIEAREA ( 0 0 ) ( 9000 9000 ) ;"]
EMPTY_DEF = "\n".join(["DESIGN empty ;", *NEEDED, "END DESIGN"])
# One small design of each technology.
REAL_DESIGNS = [
    "ng45_gcd",
    "ispd19_sample4",
    "sky130hd_gcd",
    "gf180_pll",
    "ihp_counter_ndr",
    "asap7_gcd",
    "osu018_spimemio",
]
# The first three are KLayout's own tests for faults of its version 0.28.
KNOWN_DIFFERENCES = {
    "issue-1432": "KLayout 0.28 loses the wire after a VIRTUAL point and a RECT",
    "issue-1877": "KLayout 0.28 draws the metal of a via array of odd width one unit short",
    "issue-2075": "KLayout 0.28 ignores the extension of a point inside a path",
    "masks-1": "KLayout draws an unplaced pin at the origin",
    "specialwidths": "Mikami reports LEF58_WIDTH as a rule that it does not know",
    "wrongdirection": "Mikami reports a WRONGDIRECTION width as a rule that it does not know",
}


class Case(NamedTuple):
    name: str
    lefs: list[str]
    design: str
    may_be_refused: bool = False


def text_of(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode("latin-1")


def completed(case: Case) -> Case:
    """Adds what a drawing can do without and a router cannot, so that more samples are compared."""
    lefs = [re.sub(r"TYPE\s+MASTERSLICE", "TYPE ROUTING", lef) for lef in case.lefs]
    lefs = [re.sub(r"(TYPE\s+ROUTING\s*;)", r"\1 WIDTH 0.01 ;", lef) for lef in lefs]
    design = re.sub(r"\+ STYLE \d+.*", "( 0 0 )", case.design)
    text = "\n".join([*lefs, design])
    for name in sorted(set(re.findall(r"\b(?:M|VIA|met|metal|via)\d\b", text))):
        if not re.search(rf"LAYER\s+{name}\s+TYPE", text):
            kind = "CUT" if name[0] in "Vv" else "ROUTING ; WIDTH 0.01"
            lefs.insert(0, f"LAYER {name} TYPE {kind} ; END {name}\n")
    for statement in NEEDED:
        if statement.split()[0] not in design:
            design = re.sub(r"(?m)^(DESIGN\s.*;)", rf"\1\n{statement}", design)
    return Case(f"{case.name}, completed", lefs, design, may_be_refused=True)


def samples(formats: Path) -> Iterator[Case]:
    for folder in sorted({path.parent for path in formats.rglob("*.[ld]ef")}):
        paths = sorted(folder.glob("*.lef"), key=lambda path: ("tech" not in path.name, path))
        lefs = [text_of(path) for path in paths or [SEEDS / "lef/small.lef"]]
        designs = {path.name: text_of(path) for path in sorted(folder.glob("*.def"))}
        for name, design in (designs or {"": EMPTY_DEF}).items():
            case = Case(str(folder.relative_to(formats) / name), lefs, design, may_be_refused=True)
            yield from (case, completed(case))


def cases(designs: Path) -> Iterator[Case]:
    for lef, design in ("small", "small"), ("small", "shapes"), ("shapes", "shapes"):
        texts = text_of(SEEDS / f"lef/{lef}.lef"), text_of(SEEDS / f"def/{design}.def")
        yield Case(f"seeds {lef}.lef {design}.def", [texts[0]], texts[1])
    if not (designs / "designs.tsv").exists():
        print(f"Skipping the samples and real designs: {designs} is absent.")
        return
    yield from samples(designs / "formats")
    for row in (designs / "designs.tsv").read_text().splitlines():
        name, _, _, lefs, design, _ = row.split("\t")
        if name in REAL_DESIGNS:
            yield Case(
                name, [text_of(designs / f) for f in lefs.split()], text_of(designs / design)
            )


def drawn_by_klayout(paths: list[Path], units: int) -> dict[str, Any]:
    options = pya.LoadLayoutOptions()
    config = options.lefdef_config
    config.dbu = 1 / units
    config.lef_files = [str(path) for path in paths[:-1]]
    config.read_lef_with_def = False
    config.macro_resolution_mode = 1  # The LEF's shapes, even for a FOREIGN cell.
    options.lefdef_config = config
    layout = pya.Layout()
    layout.read(str(paths[-1]), options)
    regions: dict[str, Any] = {}
    for index in layout.layer_indexes():
        layer = re.sub(r"\.(PIN|OBS|BLK|FILL|LABEL)$", "", layout.get_info(index).name)
        for top in layout.top_cells():
            regions.setdefault(layer, pya.Region()).insert(top.begin_shapes_rec(index))
    return regions


def differences(paths: list[Path], dump: str) -> Iterator[str]:
    header, *lines = dump.splitlines()
    units, *layers = header.split()
    ours = [pya.Region() for _ in layers]
    for line in lines:
        layer, *corners = map(int, line.split())
        ours[layer].insert(pya.Box(*corners))
    theirs = drawn_by_klayout(paths, int(units))
    for name, region in zip(layers, ours, strict=True):
        reference = theirs.get(name, pya.Region())
        different = region ^ reference
        # A slanted edge is read as a staircase, so slivers along it may differ.
        for edge in reference.edges().each():
            if edge.dx() != 0 and edge.dy() != 0:
                reach = int(edge.length()) // 16 + 2
                different -= pya.Edges(edge).extended(reach, reach, reach, reach, False)
        if not different.is_empty():
            yield f"{name} differs in {different.bbox()}"


def judge(case: Case, program: str, folder: Path) -> tuple[str, str]:
    paths = [folder / f"{i}.lef" for i in range(len(case.lefs))] + [folder / "design.def"]
    for path, text in zip(paths, [*case.lefs, case.design], strict=True):
        path.write_text(text, encoding="latin-1")
    run = subprocess.run([program, *paths], capture_output=True, encoding="latin-1", check=False)
    if run.returncode != 0:
        is_explained = run.returncode == 2 and run.stderr.startswith(str(folder))
        cause = run.stderr.strip().replace(f"{folder}/", "")
        return "refused" if is_explained and case.may_be_refused else "FAILED", cause
    try:
        found = "; ".join(differences(paths, run.stdout))
    except RuntimeError as error:
        return "read only by Mikami" if case.may_be_refused else "FAILED", str(error)
    for name, reason in KNOWN_DIFFERENCES.items():
        if found and f"/{name}/" in case.name:
            return "different", reason
    return ("FAILED", found) if found else ("equal", f"{run.stdout.count(chr(10))} shapes")


def main(program: str, designs: Path) -> int:
    counts: dict[str, int] = {}
    with tempfile.TemporaryDirectory() as folder:
        for case in cases(designs):
            verdict, detail = judge(case, program, Path(folder))
            counts[verdict] = counts.get(verdict, 0) + 1
            print(f"{case.name}: {verdict}: {detail}")
    print(counts)
    return 1 if "FAILED" in counts else 0


# KLayout passes each -rd as a global variable.
sys.exit(main(globals()["dump"], Path(globals().get("designs", "../shared/designs"))))
