"""Runs the `sh` blocks of the README and the docs, and follows their links.

Each page gets a folder of its own, with a small routed design in example/.
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAM = Path(os.environ["MIKAMI"]).resolve()
EXAMPLE = """
mikami generate --nets 300 -o example
cd example
mikami route --lef tech.lef --lef cells.lef --def placed.def -o routed.def
"""


def run(script: str, folder: Path) -> None:
    done = subprocess.run(
        ["bash", "-euxo", "pipefail", "-c", script],
        cwd=folder,
        env={**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        raise AssertionError(f"exit code {done.returncode}\n{done.stdout}")


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


class Docs(unittest.TestCase):
    def test_commands_succeed(self) -> None:
        scripts = {p: re.findall(r"(?ms)^```sh\n(.*?)^```", p.read_text()) for p in PAGES}
        self.assertTrue(scripts[ROOT / "README.md"])
        with tempfile.TemporaryDirectory() as scratch:
            run(EXAMPLE, Path(scratch))
            for page in filter(scripts.get, PAGES):
                with self.subTest(page.name):
                    folder = Path(scratch, page.name)
                    shutil.copytree(Path(scratch, "example"), folder / "example")
                    run("".join(scripts[page]), folder)

    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text()):
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_every_option_is_described(self) -> None:
        def help_of(*words: str) -> str:
            return subprocess.check_output([PROGRAM, *words, "--help"], text=True)

        listing = help_of().partition("Subcommands:\n")[2].partition("\n\n")[0]
        commands = re.findall(r"(?m)^  (\w+)", listing)
        self.assertIn("route", commands)
        described = set(re.findall(r"--[a-z-]+", "".join(page.read_text() for page in PAGES)))
        for command in commands:
            with self.subTest(command):
                self.assertEqual(set(re.findall(r"--[a-z-]+", help_of(command))) - described, set())


if __name__ == "__main__":
    unittest.main()
