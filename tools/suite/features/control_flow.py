"""Conditionals, kil and derivatives."""

import operator
from collections.abc import Callable, Iterator

from ..allowances import EXACT
from ..model.geometry import Fragment, Vec
from ..model.pipeline import StencilFace
from ..scene import PLACE, Scene
from ..shapes import BLUE, GREEN, RED, WHOLE, YELLOW, box, cells, ramps, span

CONDITIONS = {"ife": ("equal", operator.eq), "ine": ("not equal", operator.ne),
              "ifg": ("greater", operator.gt), "ifl": ("less", operator.lt)}


def conditional(opcode: str, stage: str, meaning: str, holds: Callable[[float, float], bool]) -> Scene:
    scene = Scene(f"control_flow/{opcode}_{stage}", f"{opcode} takes its first branch, green, where its "
                  f"sources compare as {meaning}, and els takes the rest.",
                  EXACT, profile="standard")
    a, t, c, out = ("va1", "vt0", "vc", "v0") if stage == "vertex" else ("v0", "ft0", "fc", "oc")
    code = f"{opcode} {a}.x, {a}.y | mov {t}, {c}4 | els | mov {t}, {c}5 | eif | mov {out}, {t}"
    scene.constants(stage, 4, GREEN, RED)
    if stage == "vertex":
        scene.use(vertex=f"{PLACE} | {code}")
    else:
        scene.use(code)
    polygons = [box(cell, cell) for cell in cells(4, 4)] if stage == "vertex" else [box(WHOLE, span(0, 1))]
    scene.draw(*polygons, shader=lambda fragment: GREEN if holds(fragment.v[0], fragment.v[1]) else RED)
    return scene


def nested() -> Scene:
    scene = Scene("control_flow/nested", "An inner els runs only for pixels that entered the outer block.",
                  EXACT, profile="standard")
    scene.constants("fragment", 0, RED, GREEN, BLUE, YELLOW, (0.4, 0.6, 0, 0))
    inner = "ifl v0.y, fc4.y | mov ft0, fc{} | els | mov ft0, fc{} | eif"
    scene.use(f"ifl v0.x, fc4.x | {inner.format(0, 1)} | els | {inner.format(2, 3)} | eif | mov oc, ft0")
    scene.draw(box(WHOLE, span(0, 1)),
               shader=lambda f: (RED, GREEN, BLUE, YELLOW)[2 * (f.v[0] > 0.4) + (f.v[1] > 0.6)])
    return scene


def discards() -> Iterator[Scene]:
    scene = Scene("control_flow/kil", "kil discards below zero, and keeps a pixel at zero itself.", EXACT)
    scene.constants("fragment", 0, GREEN)
    scene.use("kil v0.y | mov oc, fc0")
    scene.draw(*(box(cell, (-1, value, 0, 0)) for cell, value in zip(cells(4), (-1, 0, -0.001, 1))),
               shader=lambda f: None if f.v[1] < 0 else GREEN)
    yield scene

    scene = Scene("control_flow/kil_twice", "A later kil that passes does not bring a pixel back.")
    scene.use("kil v0.x | kil v0.y | mov oc, v0")
    scene.draw(box(WHOLE, span(-1, 1)), shader=lambda f: None if min(f.v[:2]) < 0 else f.v)
    yield scene

    scene = Scene("control_flow/kil_writes_nothing", "A discarded pixel changes neither depth nor stencil.")
    scene.stencil_actions(StencilFace(both_pass="invert"))
    scene.use("kil v0.x | mov oc, v0")
    scene.draw(box(WHOLE, span(-1, 1), 0.25), shader=lambda f: None if f.v[0] < 0 else f.v)
    scene.stencil_actions(StencilFace("equal"))
    scene.draw(box((0, 8, 32, 24), GREEN))
    yield scene

    scene = Scene("control_flow/kil_in_block", "kil in a block spares the pixels outside it.", profile="standard")
    scene.use("ifg v0.x, v0.z | kil v0.y | eif | mov oc, v0")
    scene.draw(box(WHOLE, span(-1, 1)), shader=lambda f: None if f.v[0] > 0 > f.v[1] else f.v)
    yield scene


def derivative(opcode: str, fine: bool) -> Scene:
    across = opcode == "ddx"
    line, way = ("row", "rightwards") if across else ("column", "downwards")
    rule = f"takes the difference in the pixel's own {line} of its quad" if fine else f"is the change {way}"
    scene = Scene(f"control_flow/{opcode}{'_fine' if fine else ''}", f"{opcode} {rule}.", profile="standard",
                  open_topic="derivative pairs" if fine else "")
    second = (1, 0, 3, 2) if fine else (0, 1, 2, 3)

    def shader(f: Fragment) -> Vec:
        start, end = (f.quad_corner(i, f.y % 2) if across else f.quad_corner(f.x % 2, i) for i in (0, 1))
        return tuple((end[c] * end[d] - start[c] * start[d]) * 32 + 0.25 for c, d in enumerate(second))

    scene.constants("fragment", 0, (32, 0.25, 0, 0))
    scene.use(f"mul ft0, v0, v0{'.yxwz' if fine else ''} | {opcode} ft0, ft0 | mul ft0, ft0, fc0.x "
              "| add oc, ft0, fc0.y")
    scene.draw(box((1, 1, 31, 31), ramps if fine else lambda u, v: (u / 2, v / 2, 0.25, 1)), shader=shader)
    return scene


def scenes() -> Iterator[Scene]:
    for opcode, (meaning, holds) in CONDITIONS.items():
        for stage in ("vertex", "fragment"):
            yield conditional(opcode, stage, meaning, holds)
    yield nested()
    yield from discards()
    yield from (derivative(opcode, fine) for opcode in ("ddx", "ddy") for fine in (False, True))
