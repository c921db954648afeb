"""Other routers, run on the same files."""

import gzip
import shutil
from pathlib import Path

from designs import Design
from runs import RunError, run_measured


def unpacked(path: Path, folder: Path) -> Path:
    """qrouter reads no gzip, and neither peer is to be timed on it."""
    if path.suffix != ".gz":
        return path.absolute()
    plain = folder / path.stem
    with gzip.open(path) as packed, plain.open("wb") as out:
        shutil.copyfileobj(packed, out)
    return plain


def tcl_word(text: object) -> str:
    return "".join(char if char.isalnum() else f"\\{char}" for char in str(text))


def reading_lines(design: Design, folder: Path) -> list[str]:
    lefs = [f"read_lef {tcl_word(unpacked(lef, folder))}" for lef in design.lefs]
    return [*lefs, f"read_def {tcl_word(unpacked(design.placed, folder))}"]


def time_script(command: list[str], lines: list[str], routed: Path, timeout: float) -> float:
    script = routed.with_suffix(".tcl")
    script.write_text("\n".join(lines) + "\n")
    routed.unlink(missing_ok=True)
    code, seconds, _ = run_measured([*command, str(script)], timeout)
    if not routed.exists():
        raise RunError(f"{command[0]} ended with status {code} and no result")
    return seconds


def time_qrouter(binary: Path, design: Design, folder: Path, timeout: float) -> float:
    routed = folder / "qrouter.def"
    lines = [*reading_lines(design, folder), f"qrouter::standard_route {tcl_word(routed)}", "quit"]
    return time_script([str(binary), "-nog", "-noc", "-s"], lines, routed, timeout)


def time_openroad(binary: Path, design: Design, folder: Path, timeout: float) -> float:
    """On all cores, with its own global router where the design has no guide."""
    routed = folder / "openroad.def"
    lines = reading_lines(design, folder)
    if design.layers:
        lines.append(f"set_routing_layers -signal {tcl_word(design.layers.replace(':', '-'))}")
    guide = design.guide and unpacked(design.guide, folder)
    lines.append(f"read_guides {tcl_word(guide)}" if guide else "global_route -allow_congestion")
    lines += ["detailed_route", f"write_def {tcl_word(routed)}"]
    command = [str(binary), "-no_init", "-threads", "max", "-exit"]
    return time_script(command, lines, routed, timeout)
