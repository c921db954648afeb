"""Markdown tables of measured runs."""

from dataclasses import dataclass, field
from statistics import geometric_mean, median

from designs import Design
from runs import Run


@dataclass
class Result:
    design: Design
    rows: list[list[Run]] = field(default_factory=list)  # The repeats of each setting.
    problems: list[str] = field(default_factory=list)
    compared: bool = False  # Its ratios count in the means and are held to the bounds.


def ratios(design: Design, run: Run) -> dict[str, float]:
    """Over the peer's figures; empty if there is no peer."""
    if design.peer is None:
        return {}
    return {"wire": run.wire_um / design.peer.wire_um, "vias": run.vias / design.peer.vias}


def mean_ratios(results: list[Result]) -> dict[str, float]:
    """Empty unless every compared design has a clean result: unfinished wires would flatter."""
    compared = [result for result in results if result.compared]
    if not compared or not all(result.rows and result.rows[-1][-1].clean for result in compared):
        return {}
    each = [ratios(result.design, result.rows[-1][-1]) for result in compared]
    return {what: geometric_mean(one[what] for one in each) for what in each[0]}


def print_table(rows: list[dict[str, str]]) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    if not columns:
        return
    lines = [columns, ["---"] * len(columns)]
    lines += [[row.get(column, "-") for column in columns] for row in rows]
    print(*(f"| {' | '.join(line)} |" for line in lines), "", sep="\n")


def heading(design: Design, run: Run) -> dict[str, str]:
    return {"Design": design.name, "Back end": run.backend, "Threads": str(run.threads)}


def spread(seconds: list[float]) -> dict[str, str]:
    return {
        "Seconds": f"{median(seconds):.2f}",
        "Spread": f"{min(seconds):.2f}-{max(seconds):.2f}" if len(seconds) > 1 else "-",
    }


def figures(design: Design, runs: list[Run]) -> dict[str, str]:
    run, peer = runs[-1], design.peer
    over_peer = ratios(design, run)
    return {
        **spread([each.seconds for each in runs]),
        "Peak MB": f"{max(each.peak_mb for each in runs):.0f}",
        "Wire (um)": f"{run.wire_um:.1f}",
        "Vias": str(run.vias),
        "Peer": peer.router if peer else "-",
        "Wire / peer": f"{over_peer['wire']:.3f}" if peer else "-",
        "Vias / peer": f"{over_peer['vias']:.3f}" if peer else "-",
        "Violations": str(run.violations),
        "Checksum": run.checksum,
    }


def print_results(results: list[Result], refereed: bool) -> None:
    passed = "ok, refereed" if refereed else "ok"
    print_table(
        [
            heading(result.design, runs[-1])
            | figures(result.design, runs)
            | {"Verdict": "FAILED" if result.problems else passed}
            for result in results
            for runs in result.rows
        ]
    )


def print_means(results: list[Result]) -> None:
    means = mean_ratios(results)
    names = ", ".join(result.design.name for result in results if result.compared)
    if means:
        print(f"Geometric means: wire {means['wire']:.3f}, vias {means['vias']:.3f} ({names}).\n")
    elif names:
        print(f"No geometric means, since not all of these are clean: {names}.\n")


def print_stages(results: list[Result]) -> None:
    print_table(
        [
            heading(result.design, runs[-1])
            | {
                f"{stage} (s)": f"{median(run.stages.get(stage, 0) for run in runs):.3f}"
                for stage in runs[-1].stages
            }
            for result in results
            for runs in result.rows
        ]
    )
