"""Holds the depth and stencil that each scene leaves, of which a golden has only hashes, to the derived answer."""

import subprocess
from pathlib import Path

from .catalogue import SUITE
from .scene import Scene
from .script import Script

FARTHEST = 2 ** 24 - 1
DEPTH_STEPS = 2  # of 24 bits: a half for rounding, and as much for each of three operations in single precision


def _disagreement(printer: Path, scene: Scene) -> str:
    samples = [(model, place) for model in scene.derived_frames() if model.has_depth
               for place in range(len(model.depths))]
    lines = subprocess.check_output([printer, SUITE / f"{scene.name}.json"], text=True).splitlines()
    for line, (model, place) in zip(lines, samples, strict=True):
        depth, stencil = model.depths[place], model.stencils[place]
        found_depth, found_stencil = map(int, line.split())
        if found_stencil != stencil or abs(found_depth - depth * FARTHEST) > DEPTH_STEPS + model.depth_doubt * FARTHEST:
            y, x = divmod(place // model.samples, model.width)
            return f"{scene.name} has depth and stencil {line} at {x},{y}, not {depth * FARTHEST:.0f} {stencil}"
    return ""


def all_agree(printer: Path, scripts: list[Script]) -> bool:
    scenes = [script for script in scripts if isinstance(script, Scene) and script.back_buffer.has_depth]
    problems = [problem for scene in scenes if (problem := _disagreement(printer, scene))]
    print(*problems, f"{len(scenes) - len(problems)} of {len(scenes)} scenes agree", sep="\n")
    return bool(scenes) and not problems
