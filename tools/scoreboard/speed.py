"""python3 -m tools.scoreboard.speed RESULTS... writes the page's last section from what `s3dref bench` stored."""

import html
import json
import sys
from pathlib import Path
from typing import Any

from .page import PAGE, SPEED, table

INTRODUCTION = """
Milliseconds a frame on these of [the workloads](bench.md#the-workloads), with 99% intervals. They are from separate
runs on [two cores](performance.md) that other programs kept busy, so only large differences tell. The players draw
through SwiftShader, and their times include our scene player's script.
A wrong frame's time does not count. `python3 -m tools.scoreboard.speed RESULTS...` makes this section, from
`s3dref bench --backend NAME --results RESULTS`."""


def _cell(case: dict[str, Any]) -> str:
    if "timing" not in case:
        return html.escape(str(case["status"]))
    if not case["timing"]["counts"]:
        return "wrong frame"
    digits = 1 if case["timing"]["ms"]["value"] < 100 else 0
    return "{value:.{0}f} ({low:.{0}f} to {high:.{0}f})".format(digits, **case["timing"]["ms"])


def main(files: list[str]) -> str | None:
    runs = [json.loads(Path(file).read_text()) for file in files]
    names = [[case["name"] for case in run["results"]] for run in runs]
    if not runs or any(run["subject"] != "the workloads" for run in runs) or names.count(names[0]) != len(runs):
        return "give the results of `s3dref bench` on the same workloads, a file for each backend"
    lines = table(["Workload", *(html.escape(run["backend"].split(",")[0].split(" (")[0]) for run in runs)],
                  ([f"`{cases[0]['name']}`", *map(_cell, cases)] for cases in zip(*(run["results"] for run in runs))))
    PAGE.write_text(PAGE.read_text().partition(SPEED)[0] + SPEED + "\n".join([INTRODUCTION, *lines]) + "\n")
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
