"""Culling, the scissor, the depth and stencil tests, blending and resolving."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass

from .geometry import SAMPLE_PATTERNS, Fragment, Polygon, Rect, Triangle, Vec, fan, mean

Shader = Callable[[Fragment], Vec | None]  # None discards; a fifth number is the depth output

COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "never": lambda new, old: False,
    "less": operator.lt,
    "equal": operator.eq,
    "lessEqual": operator.le,
    "greater": operator.gt,
    "notEqual": operator.ne,
    "greaterEqual": operator.ge,
    "always": lambda new, old: True,
}
STENCIL_ACTIONS: dict[str, Callable[[int, int], int]] = {
    "keep": lambda old, reference: old,
    "zero": lambda old, reference: 0,
    "set": lambda old, reference: reference,
    "invert": lambda old, reference: 255 - old,
    "incrementSaturate": lambda old, reference: min(old + 1, 255),
    "decrementSaturate": lambda old, reference: max(old - 1, 0),
    "incrementWrap": lambda old, reference: (old + 1) % 256,
    "decrementWrap": lambda old, reference: (old - 1) % 256,
}
BLEND_FACTORS: dict[str, Callable[[Vec, Vec, int], float]] = {
    "zero": lambda new, old, c: 0,
    "one": lambda new, old, c: 1,
    "sourceColor": lambda new, old, c: new[c],
    "sourceAlpha": lambda new, old, c: new[3],
    "destinationColor": lambda new, old, c: old[c],
    "destinationAlpha": lambda new, old, c: old[3],
    "oneMinusSourceColor": lambda new, old, c: 1 - new[c],
    "oneMinusSourceAlpha": lambda new, old, c: 1 - new[3],
    "oneMinusDestinationColor": lambda new, old, c: 1 - old[c],
    "oneMinusDestinationAlpha": lambda new, old, c: 1 - old[3],
}


@dataclass(frozen=True)
class StencilFace:
    compare: str = "always"
    both_pass: str = "keep"
    depth_fail: str = "keep"
    stencil_fail: str = "keep"


@dataclass(frozen=True)
class State:
    order: str = "documented"
    culling: str = "none"
    scissor: Rect | None = None
    depth_mask: bool = True
    depth_compare: str = "less"
    front: StencilFace = StencilFace()
    back: StencilFace = StencilFace()
    reference: int = 0
    read_mask: int = 255
    write_mask: int = 255
    blend: tuple[str, str] = ("one", "zero")
    colour_mask: tuple[bool, ...] = (True,) * 4


def saturate(value: float) -> float:
    return 1 if value > 1 else value if value > 0 else 0


def to_byte(value: float) -> int:
    return int(saturate(value) * 255 + 0.500001)  # the excess settles halves that doubles only approximate


def _truncated_to_half(value: float) -> float:
    mantissa, exponent = math.frexp(value)
    return math.ldexp(math.trunc(mantissa * 2048), exponent - 11)


@dataclass
class Surface:
    width: int
    height: int
    samples: int = 1
    has_depth: bool = True
    half: bool = False

    def __post_init__(self) -> None:
        count = self.width * self.height * self.samples
        self.colours: list[Vec] = [(0, 0, 0, 0)] * count
        self.depths = [0.0] * count
        self.stencils = [0] * count
        self.depth_doubt = 0.0  # the most of any triangle that could write depth

    def clear(self, colour: Vec, depth: float, stencil: int, mask: int) -> None:
        count = len(self.colours)
        if mask & 1:
            self.colours = [colour if self.half else tuple(int(c * 255) / 255 for c in colour)] * count
        if mask & 2:
            self.depths = [depth] * count
        if mask & 4:
            self.stencils = [stencil] * count

    def resolved(self, x: int, y: int) -> Vec:
        first = (y * self.width + x) * self.samples
        if self.samples == 1:
            return self.colours[first]
        return self._stored(mean(self.colours[first:first + self.samples]))

    def draw(self, state: State, polygons: list[Polygon], shader: Shader) -> None:
        for polygon in polygons:
            for corners in fan(len(polygon)):
                triangle = Triangle([polygon[i] for i in corners])
                if state.culling not in ("frontAndBack", "front" if triangle.front else "back"):
                    self._fill(state, triangle, shader)
                    if state.depth_mask and triangle.size:
                        self.depth_doubt = max(self.depth_doubt, triangle.depth_doubt())

    def _fill(self, state: State, triangle: Triangle, shader: Shader) -> None:
        whole = (0, 0, self.width, self.height)
        left, top, right, bottom = (math.floor(edge + 0.5) for edge in state.scissor or whole)
        limits = (max(left, 0), max(top, 0), min(right, self.width), min(bottom, self.height))
        pattern = [(int(xy[0], 16) / 16, int(xy[1], 16) / 16) for xy in SAMPLE_PATTERNS[self.samples].split()]
        face = state.front if triangle.front else state.back
        for x, y in triangle.nearby_pixels(limits):
            for sample, (across, down) in enumerate(pattern):
                depth = triangle.depth_if_covered(x + across, y + down)
                if depth is None or (output := shader(Fragment(triangle, x, y))) is None:
                    continue
                place = (y * self.width + x) * self.samples + sample
                depth = saturate(output[4]) if len(output) > 4 else depth
                if not self.has_depth or self._test(state, face, place, depth):
                    self.colours[place] = self._blended(state, output[:4], self.colours[place])

    def _test(self, state: State, face: StencilFace, place: int, depth: float) -> bool:
        old = self.stencils[place]
        depth_passes = COMPARISONS[state.depth_compare](round(depth, 9), round(self.depths[place], 9))
        stencil_passes = COMPARISONS[face.compare](state.reference & state.read_mask, old & state.read_mask)
        if state.order == "gpu" and not stencil_passes:
            action = face.stencil_fail
        elif not depth_passes:
            action = face.depth_fail
        else:
            action = face.both_pass if stencil_passes else face.stencil_fail
            if state.depth_mask:
                self.depths[place] = depth
        new = STENCIL_ACTIONS[action](old, state.reference)
        self.stencils[place] = new & state.write_mask | old & ~state.write_mask
        return depth_passes and stencil_passes

    def _blended(self, state: State, new: Vec, old: Vec) -> Vec:
        if not self.half:
            new = tuple(map(saturate, new))
        of_new, of_old = (BLEND_FACTORS[name] for name in state.blend)
        return self._stored(tuple([new[c] * of_new(new, old, c) + old[c] * of_old(new, old, c)
                                   if state.colour_mask[c] else old[c] for c in range(4)]))

    def _stored(self, colour: Vec) -> Vec:
        return tuple([_truncated_to_half(c) if self.half else to_byte(c) / 255 for c in colour])
