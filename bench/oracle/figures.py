#!/usr/bin/env python3
"""Prints a Markdown table of how tight and how costly `s3dref check` is on each scene of a folder."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    output: str
    seconds: float  # of processor time
    megabytes: float


def run(*command: str | Path) -> Run:
    environment = os.environ | {"LP_NUM_THREADS": "0", "LIBGL_ALWAYS_SOFTWARE": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                          env=environment) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"this failed: {' '.join(map(str, command))}\n{output}")
    return Run(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def quickest(*command: str | Path) -> Run:
    return min((run(*command) for _ in range(3)), key=lambda one: one.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--against", type=Path, help="another build, whose `check` is run side by side")
    arguments = parser.parse_args()
    scenes = sorted(file for folder in arguments.folders for file in folder.glob("*/scene.json"))
    if not scenes:
        raise SystemExit("no folder in those has a scene.json")

    columns = ["Judged, %", "Narrow, %", "Seconds", "Peak, MB", "Times `render --backend gl`"]
    columns += ["Times the other's time", "Times its memory"] if arguments.against else []
    print("| Scene | " + " | ".join(columns) + " |\n| --- |" + " ---: |" * len(columns))
    rows: list[list[float]] = []

    def show(name: str, row: list[float]) -> None:
        print(f"| {name} | " + " | ".join(f"{figure:.3g}" for figure in row) + " |", flush=True)

    with tempfile.TemporaryDirectory() as work:
        frame = Path(work, "frame.png")
        for scene in scenes:
            peer = quickest(arguments.program, "render", scene, "--backend", "gl", "-o", frame)
            run(arguments.program, "render", scene, "--order", "gpu", "-o", frame)
            words: list[str | Path] = ["check", scene, frame, "--subpixel-bits", "8", "--threads", "1", "--json"]
            check = quickest(arguments.program, *words)
            verdict = json.loads(check.output)
            rows.append([100 * verdict["judged_share"], 100 * verdict["narrow_share"], check.seconds, check.megabytes,
                         check.seconds / peer.seconds])
            if arguments.against:
                other = run(arguments.against, *words)
                rows[-1] += [check.seconds / other.seconds, check.megabytes / other.megabytes]
            show(f"`{scene.parent.name}`", rows[-1])
    show("Geometric mean", [statistics.geometric_mean(max(figure, 1e-3) for figure in column) for column in zip(*rows)])


if __name__ == "__main__":
    main()
