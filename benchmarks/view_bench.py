#!/usr/bin/env python3
"""Write the page of a routed design, use it in headless Chromium, and print a Markdown table.

Needs Selenium, chromium and chromedriver. Exits 1 if a median is above its bound.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from browser import Browser
from designs import load_design
from runs import run_measured
from tables import print_table

ROOT = Path(__file__).resolve().parent.parent
TIMEOUT_SECONDS = 600

FIRST_DRAW = "performance.getEntriesByName('first-draw')[0].startTime / 1000"
# Turns the wheel a little in each frame, from the whole die to about a hundredth of its width.
ZOOM = """
const [done] = arguments, canvas = document.getElementById('canvas'), frames = 120;
const {x, y, width, height} = canvas.getBoundingClientRect();
const turn = {deltaY: -15, clientX: x + width / 2, clientY: y + height / 2};
const start = performance.now();
const step = left => {
  if (left === 0) return done(1000 * frames / (performance.now() - start));
  canvas.dispatchEvent(new WheelEvent('wheel', turn));
  requestAnimationFrame(() => step(left - 1));
};
step(frames);
"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("name", metavar="DESIGN", help="of designs.tsv, for its LEFs")
    add("routed", metavar="DEF", help="that design, routed")
    add("--mikami", default=str(ROOT / "build/mikami"), help="default: build/mikami")
    designs = os.environ.get("MIKAMI_DESIGNS", ROOT.parent / "shared/designs")
    add("--designs", type=Path, default=designs, help="as for bench.py")
    add("--repeats", type=int, default=3)
    add("--max-seconds", type=float, help="to write the page, and for its first draw")
    add("--max-mb", type=float, help="of the page")
    return parser.parse_args()


def measure(command: list[str], page: Path, browser: Browser) -> dict[str, float]:
    code, seconds, _ = run_measured([*command, "-q", "-o", str(page)], TIMEOUT_SECONDS)
    if code != 0:
        sys.exit(f"mikami ended with status {code}")
    browser.open(page)
    return {
        "Written (s)": seconds,
        "Page (MB)": page.stat().st_size / 1e6,
        "First draw (s)": float(browser.evaluate(FIRST_DRAW)),
        "Zooming (frames/s)": browser.driver.execute_async_script(ZOOM),
    }


def main() -> int:
    options = parse_arguments()
    lefs = load_design(options.designs, options.name).lef_arguments()
    command = [options.mikami, "view", *lefs, "--def", options.routed]
    browser = Browser()
    with browser.driver, tempfile.TemporaryDirectory() as folder:
        pages = [Path(folder, f"{repeat}.html") for repeat in range(options.repeats)]
        runs = [measure(command, page, browser) for page in pages]
    figures = {name: median(run[name] for run in runs) for name in runs[0]}
    print_table([{"Design": options.name} | {name: f"{x:.2f}" for name, x in figures.items()}])
    bounds = {
        "Written (s)": options.max_seconds,
        "First draw (s)": options.max_seconds,
        "Page (MB)": options.max_mb,
    }
    missed = [name for name, bound in bounds.items() if bound and figures[name] > bound]
    for name in missed:
        print(f"{name} is above {bounds[name]}.", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
