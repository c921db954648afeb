"""The designs of designs.tsv, and what peers.tsv says that other routers reach on them."""

import csv
from dataclasses import dataclass
from pathlib import Path

ABSENT = "-"
NO_GUIDE = ":no-guide"


class UnknownDesignError(Exception):
    pass


@dataclass(frozen=True)
class Peer:
    router: str
    wire_um: float
    vias: int


@dataclass(frozen=True)
class Design:
    name: str
    nets: int
    lefs: list[Path]
    placed: Path
    guide: Path | None
    layers: str | None
    peer: Peer | None

    def lef_arguments(self) -> list[str]:
        return [word for lef in self.lefs for word in ("--lef", str(lef))]

    def route_arguments(self) -> list[str]:
        arguments = [*self.lef_arguments(), "--def", str(self.placed)]
        if self.guide:
            arguments += ["--guide", str(self.guide)]
        if self.layers:
            arguments += ["--layers", self.layers]
        return arguments


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def load_peer(folder: Path, name: str) -> Peer | None:
    """The first router that finished the design."""
    for row in read_table(folder / "peers.tsv"):
        if row["design"] == name and row["wire_um"] != ABSENT:
            return Peer(row["router"], float(row["wire_um"]), int(row["vias"]))
    return None


def quoted_seconds(folder: Path, name: str, router: str) -> str | None:
    rows = read_table(folder / "peers.tsv")
    return next((r["wall_s"] for r in rows if (r["design"], r["router"]) == (name, router)), None)


def all_names(folder: Path) -> list[str]:
    return [row["name"] for row in read_table(folder / "designs.tsv")]


def load_design(folder: Path, name: str) -> Design:
    rows = {row["name"]: row for row in read_table(folder / "designs.tsv")}
    row = rows.get(name.removesuffix(NO_GUIDE))
    if row is None:
        raise UnknownDesignError(f"no design '{name}'; there are: {', '.join(rows)}")
    has_guide = row["guide"] != ABSENT and not name.endswith(NO_GUIDE)
    return Design(
        name=name,
        nets=int(row["nets"]),
        lefs=[folder / lef for lef in row["lefs"].split()],
        placed=folder / row["def"],
        guide=folder / row["guide"] if has_guide else None,
        layers=None if row["layers"] == ABSENT else row["layers"],
        peer=load_peer(folder, row["name"]),
    )
