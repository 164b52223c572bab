#!/usr/bin/env python3
"""Prints a Markdown table of how tight and how costly `s3dref check` is on each scene of a folder."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    output: str
    seconds: float
    megabytes: float


def run(*command: str | Path) -> Run:
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"this failed: {' '.join(map(str, command))}\n{output}")
    return Run(output, time.monotonic() - start, usage.ru_maxrss * 1024 / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("scenes", type=Path)
    arguments = parser.parse_args()

    print("| Scene | Narrow, % | Judged, % | `check`, s | Times the reference engine | Peak, MB |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    rows = []
    with tempfile.TemporaryDirectory() as work:
        frame = Path(work, "frame.png")
        for scene in sorted(file.parent for file in arguments.scenes.glob("*/scene.json")):
            reference = run(arguments.program, "render", scene, "--engine", "reference", "--order", "gpu", "-o", frame)
            check = run(arguments.program, "check", scene, frame, "--threads", "2", "--json")
            verdict = json.loads(check.output)
            rows.append((100 * verdict["narrow_share"], 100 * verdict["judged_share"], check.seconds,
                         check.seconds / reference.seconds, check.megabytes))
            print("| `{}` | {:.1f} | {:.1f} | {:.2f} | {:.1f} | {:.0f} |".format(scene.name, *rows[-1]), flush=True)
    if not rows:
        raise SystemExit(f"{arguments.scenes}: no folder in it has a scene.json")
    print("| Median | {:.1f} | {:.1f} | {:.2f} | {:.1f} | {:.0f} |".format(*map(statistics.median, zip(*rows))))


if __name__ == "__main__":
    main()
