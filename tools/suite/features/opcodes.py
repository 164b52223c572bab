"""Each arithmetic opcode, in both kinds of program, and the cases that GPUs treat in their own ways."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..model.geometry import Vec, cross, dot
from ..scene import PLACE, Scene
from ..shapes import WHOLE, box, cells

MATRIX: list[Vec] = [(0.5, -0.25, 0.125, 0.25), (-0.125, 0.5, 0.25, -0.375), (0.25, 0.125, -0.5, 0.375),
                     (-0.375, 0.25, 0.125, 0.5)]
Range = tuple[float, float]


@dataclass(frozen=True)
class Opcode:
    name: str
    meaning: str
    compute: Callable[[Vec, Vec], Vec]
    sources: str = "{a}, {a}.yxwz"
    inputs: Range = (-1, 1)
    outputs: Range = (-1, 1)  # shown as black to white


def unary(name: str, meaning: str, function: Callable[[float], float], inputs: Range = (-1, 1),
          outputs: Range = (-1, 1)) -> Opcode:
    return Opcode(name, meaning, lambda a, b: tuple(map(function, a)), "{a}", inputs, outputs)


def binary(name: str, meaning: str, function: Callable[[float, float], float], inputs: Range = (-1, 1),
           outputs: Range = (-1, 1)) -> Opcode:
    return Opcode(name, meaning, lambda a, b: tuple(map(function, a, b)), inputs=inputs, outputs=outputs)


def matrix(name: str, rows: int, columns: int) -> Opcode:
    return Opcode(name, f"multiplies {columns} components by each of {rows} consecutive registers",
                  lambda a, b: tuple(dot(a[:columns], row) for row in MATRIX[:rows]), "{a}, {c}5")


OPCODES = [
    unary("mov", "copies its source", lambda a: a),
    binary("add", "adds", lambda a, b: a + b, outputs=(-2, 2)),
    binary("sub", "takes the second source from the first", lambda a, b: a - b, outputs=(-2, 2)),
    binary("mul", "multiplies", lambda a, b: a * b),
    binary("div", "divides the first source by the second", lambda a, b: a / b, (1, 3), (0, 4)),
    unary("rcp", "gives the reciprocal", lambda a: 1 / a, (1, 5), (0, 1)),
    binary("min", "gives the lesser source", min),
    binary("max", "gives the greater source", max),
    unary("frc", "gives the distance above the floor, also below zero", lambda a: a % 1, (-1.5, 1.5), (0, 1)),
    unary("sqt", "gives the square root", math.sqrt, (0, 4), (0, 2)),
    unary("rsq", "gives the reciprocal of the square root", lambda a: 1 / math.sqrt(a), (1, 9), (0, 1)),
    binary("pow", "raises the first source to the second", math.pow, (0.25, 2.25), (0, 4)),
    unary("log", "gives the logarithm to base 2", math.log2, (0.25, 4.25), (-2, 2)),
    unary("exp", "raises 2 to its source", lambda a: 2 ** a, (-2, 2), (0, 4)),
    unary("sin", "gives the sine of radians", math.sin, (-8, 8)),
    unary("cos", "gives the cosine of radians", math.cos, (-8, 8)),
    unary("abs", "drops the sign", abs),
    unary("neg", "changes the sign", lambda a: -a),
    unary("sat", "limits to the range from 0 to 1", lambda a: max(0, min(a, 1)), (-2, 2), (-2, 2)),
    binary("sge", "gives 1 where the first source is greater or equal, else 0", lambda a, b: a >= b),
    binary("slt", "gives 1 where the first source is less, else 0", lambda a, b: a < b),
    binary("seq", "gives 1 where the sources are equal, else 0", lambda a, b: a == b),
    binary("sne", "gives 1 where the sources differ, else 0", lambda a, b: a != b),
    Opcode("nrm", "scales x, y and z to length 1", lambda a, b: tuple(c / math.hypot(*a[:3]) for c in a[:3]),
           "{a}"),
    Opcode("crs", "gives the right-handed cross product", cross),
    Opcode("dp3", "sums three products into every component", lambda a, b: (dot(a[:3], b),) * 4,
           outputs=(-2, 2)),
    Opcode("dp4", "sums four products into every component", lambda a, b: (dot(a, b),) * 4, outputs=(-2, 2)),
    matrix("m33", 3, 3), matrix("m34", 3, 4), matrix("m44", 4, 4),
]


def opcode_scene(opcode: Opcode, stage: str) -> Scene:
    scene = Scene(f"opcodes_{stage}/{opcode.name}", f"In a {stage} program, {opcode.name} {opcode.meaning}.")
    (low, high), (black, white) = opcode.inputs, opcode.outputs

    def source(u: float, v: float) -> Vec:
        return tuple(low + (high - low) * t for t in (u, v, 1 - u / 4 - v / 2, 0.25 + 0.75 * u - 0.25 * v))

    def result(a: Vec) -> Vec:
        value = opcode.compute(a, (a[1], a[0], a[3], a[2]))
        return tuple((c - black) / (white - black) for c in (*value, a[3])[:4])

    a, t, c, out = ("va1", "vt0", "vc", "v0") if stage == "vertex" else ("v0", "ft0", "fc", "oc")
    mask = ".xyz" if opcode.name in ("nrm", "crs", "m33", "m34") else ""
    code = (f"mov {t}, {a} | " if mask else "") + f"{opcode.name} {t}{mask}, {opcode.sources.format(a=a, c=c)}"
    code += f" | sub {t}, {t}, {c}4.x | div {out}, {t}, {c}4.y"
    scene.constants(stage, 4, (black, white - black, 0, 0), *(MATRIX if "{c}" in opcode.sources else []))
    if stage == "vertex":
        scene.use(vertex=f"{PLACE} | {code}")
        scene.draw(*(box(cell, source(cell[0] / 32 + 1 / 16, cell[1] / 32 + 1 / 16)) for cell in cells(4, 4)),
                   shader=lambda fragment: result(fragment.v))
    else:
        scene.use(code)
        scene.draw(box(WHOLE, source), shader=lambda fragment: result(fragment.v))
    scene.show_alpha()
    return scene


# Name, rule, code that leaves ft1 from ft0 = (0, 1, -1, 0.25), and the grey that should come of it.
SPECIAL_CASES = [
    ("pow_negative_base", "pow takes the magnitude of its base.", "neg ft1, ft0.w | pow ft1, ft1, ft0.w", 0.7071),
    ("divide_by_zero", "1 / 0 is infinity, which is stored as white.", "div ft1, ft0.y, ft0.x", 1),
    ("log_of_zero", "log 0 is minus infinity.", "log ft1, ft0.x | neg ft1, ft1", 1),
    ("nan_output", "NaN is stored as 0.", "sqt ft1, ft0.z", 0),
    ("min_of_nan", "min gives the source that is not NaN.", "sqt ft1, ft0.z | min ft1, ft0.w, ft1", 0.25),
    ("max_of_nan", "max gives the source that is not NaN.", "sqt ft1, ft0.z | max ft1, ft0.w, ft1", 0.25),
    ("sat_of_nan", "sat turns NaN into 0.", "sqt ft1, ft0.z | sat ft1, ft1 | add ft1, ft1, ft0.w", 0.25),
    ("sne_of_nan", "NaN differs from itself.", "sqt ft1, ft0.z | sne ft1, ft1, ft1", 1),
    ("sge_of_nan", "NaN is not greater or equal.", "sqt ft1, ft0.z | sge ft1, ft1, ft0.x", 0),
]


def scenes() -> Iterator[Scene]:
    for stage in ("vertex", "fragment"):
        for opcode in OPCODES:
            yield opcode_scene(opcode, stage)
    for name, rule, code, grey in SPECIAL_CASES:
        scene = Scene(f"special_values/{name}", rule, open_topic="special values")
        scene.clear((0.2, 0.4, 0.6, 1))
        scene.use(f"mov ft0, v0 | {code} | mov oc, ft1")
        scene.submit(box((4, 4, 28, 28), (0, 1, -1, 0.25)))
        scene.expect(box((4, 4, 28, 28), (grey,) * 4))
        for other in (0, 1):  # a NaN or infinity of either sign, when it is stored
            if other != grey:
                scene.reading(box((4, 4, 28, 28), (other,) * 4))
        yield scene
