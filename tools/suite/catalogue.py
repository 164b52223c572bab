"""All the scenes, and where they are kept."""

from pathlib import Path

from .features import (blending, carried_state, control_flow, depth_stencil, errors, opcodes, order, rasterization,
                       registers, sampling, targets, texture_formats, vertices)
from .script import Script

ROOT = Path(__file__).resolve().parents[2]
SUITE = ROOT / "reference_images"
CHECKS = SUITE / "checks.tsv"


def all_scenes() -> list[Script]:
    families = (opcodes.scenes(), control_flow.scenes(), registers.scenes(), vertices.scenes(),
                rasterization.scenes(), sampling.scenes(), texture_formats.scenes(), depth_stencil.scenes(),
                blending.scenes(), targets.scenes(), order.scenes(), carried_state.scenes(), errors.scenes())
    scenes: list[Script] = [scene for family in families for scene in family]
    if len({scene.name for scene in scenes}) != len(scenes):
        raise ValueError("two scenes have the same name")
    return scenes
