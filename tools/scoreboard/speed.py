"""python3 -m tools.scoreboard.speed RESULTS... writes the page's last section from what `s3dref bench` stored."""

import html
import json
import sys
from pathlib import Path
from typing import Any

from .page import PAGE, SPEED, table

INTRODUCTION = """
Milliseconds a frame on these of [the workloads](bench.md#the-workloads), with 99% intervals, from separate runs on
[two cores](performance.md). The players draw through SwiftShader, and their times include our scene player's script.
What would take them minutes is left out. A wrong frame's time does not count.
`python3 -m tools.scoreboard.speed RESULTS...` makes this, from `s3dref bench --backend NAME --results RESULTS`."""


def _cell(case: dict[str, Any] | None) -> str:
    if case is None:
        return "not timed"
    if "timing" not in case:
        return html.escape(str(case["status"]))
    if not case["timing"]["counts"]:
        return "wrong frame"
    digits = 1 if case["timing"]["ms"]["value"] < 100 else 0
    return "{value:.{0}f} ({low:.{0}f} to {high:.{0}f})".format(digits, **case["timing"]["ms"])


def main(files: list[str]) -> str | None:
    runs = [json.loads(Path(file).read_text()) for file in files]
    if not runs or any(run["subject"] != "the workloads" for run in runs):
        return "give the results of `s3dref bench` on the workloads, a file for each backend"
    columns = [{case["name"]: case for case in run["results"]} for run in runs]
    names = sorted({name for column in columns for name in column})
    lines = table(["Workload", *(html.escape(run["backend"].split(",")[0].split(" (")[0]) for run in runs)],
                  ([f"`{name}`", *(_cell(column.get(name)) for column in columns)] for name in names))
    PAGE.write_text(PAGE.read_text().partition(SPEED)[0] + SPEED + "\n".join([INTRODUCTION, *lines]) + "\n")
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
