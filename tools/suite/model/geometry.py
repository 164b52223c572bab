"""Coverage and interpolation in homogeneous coordinates, which need no clipper."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

Vec = tuple[float, ...]
Rect = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Vertex:
    position: Vec  # x and y in pixels, z and 1, all times w
    data: Vec


Polygon = list[Vertex]

# Direct3D's standard patterns: a hexadecimal digit each for x and y, in sixteenths of a pixel.
SAMPLE_PATTERNS = {
    1: "88",
    2: "cc 44",
    4: "62 e6 2a ae",
    8: "95 7b d9 53 3d 17 bf f1",
    16: "99 75 5a c7 36 ad db b3 6e 81 42 2c 08 f4 ef 10",
}


def dot(a: Vec, b: Vec) -> float:
    return sum(p * q for p, q in zip(a, b))


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def mix(a: Vec, b: Vec, t: float) -> Vec:
    return tuple(p + (q - p) * t for p, q in zip(a, b))


def mean(values: list[Vec]) -> Vec:
    return tuple(sum(channel) / len(values) for channel in zip(*values))


def fan(corners: int) -> list[tuple[int, int, int]]:
    return [(0, i - 1, i) for i in range(2, corners)]


def _snapped(vertex: Vertex) -> Vec:
    x, y, _, w = vertex.position
    return (round(x * 256) / 256, round(y * 256) / 256, 1) if w == 1 else (x, y, w)


class Triangle:
    def __init__(self, vertices: Polygon) -> None:
        self.points = a, b, c = [_snapped(vertex) for vertex in vertices]
        volume = dot(a, cross(b, c))
        self.front = volume > 0
        self.size = abs(volume)
        self.edges = [cross(p, q) if self.front else cross(q, p) for p, q in ((b, c), (c, a), (a, b))]
        self.depths = tuple(vertex.position[2] for vertex in vertices)
        self.channels = list(zip(*(vertex.data for vertex in vertices)))

    def depth_doubt(self) -> float:
        """Only points with a w of 1 are snapped here. A rasterizer moves the others by up to 1/512 of a pixel."""
        if all(w == 1 for _, _, w in self.points):
            return 0
        return sum(abs(dot(slopes, self.depths)) for slopes in list(zip(*self.edges))[:2]) / self.size / 512

    def varying(self, x: float, y: float) -> Vec:
        p, q, r = [a * x + b * y + c for a, b, c in self.edges]
        return tuple([(p * a + q * b + r * c) / (p + q + r) for a, b, c in self.channels])

    def depth_if_covered(self, x: float, y: float) -> float | None:
        """A point on an edge counts as a hair to the right, and a far smaller hair down."""
        depth = 0.0
        for (a, b, c), z in zip(self.edges, self.depths):
            weight = a * x + b * y + c
            if (weight, a, b) <= (0, 0, 0):
                return None
            depth += weight * z
        return depth / self.size if 0 <= depth <= self.size else None

    def nearby_pixels(self, limits: Rect) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = limits
        if all(w > 0 for _, _, w in self.points):
            xs, ys = zip(*((x / w, y / w) for x, y, w in self.points))
            left, top = max(left, min(xs)), max(top, min(ys))
            right, bottom = min(right, max(xs)), min(bottom, max(ys))
        for y in range(math.floor(top), math.ceil(bottom) if self.size else 0):
            for x in range(math.floor(left), math.ceil(right)):
                yield x, y


class Fragment:
    """What a fragment program sees. `v` is its varying."""

    def __init__(self, triangle: Triangle, x: int, y: int) -> None:
        self.triangle, self.x, self.y = triangle, x, y
        self.v = self.at(x, y)

    def at(self, x: int, y: int) -> Vec:
        return self.triangle.varying(x + 0.5, y + 0.5)

    def quad_corner(self, across: int, down: int) -> Vec:
        return self.at(self.x - self.x % 2 + across, self.y - self.y % 2 + down)
