"""Markdown tables of measured runs."""

from dataclasses import dataclass, field
from statistics import median

from designs import Design
from runs import Run


@dataclass
class Result:
    design: Design
    rows: list[list[Run]] = field(default_factory=list)  # The repeats of each setting.
    problems: list[str] = field(default_factory=list)


def print_table(rows: list[dict[str, str]]) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    if not columns:
        return
    lines = [columns, ["---"] * len(columns)]
    lines += [[row.get(column, "-") for column in columns] for row in rows]
    print(*(f"| {' | '.join(line)} |" for line in lines), "", sep="\n")


def heading(design: Design, run: Run) -> dict[str, str]:
    return {"Design": design.name, "Back end": run.backend, "Threads": str(run.threads)}


def figures(design: Design, runs: list[Run]) -> dict[str, str]:
    run, peer = runs[-1], design.peer
    seconds = [each.seconds for each in runs]
    return {
        "Seconds": f"{median(seconds):.2f}",
        "Spread": f"{min(seconds):.2f}-{max(seconds):.2f}" if len(runs) > 1 else "-",
        "Peak MB": f"{max(each.peak_mb for each in runs):.0f}",
        "Wire (um)": f"{run.wire_um:.1f}",
        "Vias": str(run.vias),
        "Wire / OpenROAD": f"{run.wire_um / peer.wire_um:.3f}" if peer else "-",
        "Vias / OpenROAD": f"{run.vias / peer.vias:.3f}" if peer else "-",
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
