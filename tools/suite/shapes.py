"""Colours and polygons, in pixels from the top left. Clockwise is the front."""

from collections.abc import Callable

from .model.geometry import Polygon, Rect, Vec, Vertex

# Fifths, which are whole numbers of 255ths.
NIGHT = (0, 0, 0.2, 1)
BLACK = (0, 0, 0, 1)
WHITE = (1, 1, 1, 1)
RED = (1, 0.2, 0.2, 1)
GREEN = (0.2, 0.8, 0.2, 1)
BLUE = (0.2, 0.4, 1, 1)
YELLOW = (1, 0.8, 0, 1)
PALETTE: list[Vec] = [RED, GREEN, BLUE, YELLOW, (0.8, 0.2, 0.8, 1), (0, 0.8, 0.8, 1), WHITE, (0.6, 0.4, 0, 1)]

WHOLE: Rect = (0, 0, 32, 32)

Field = Callable[[float, float], Vec]  # of a place in a box, from 0 to 1 across and down


def at(x: float, y: float, data: Vec, z: float = 0.5, w: float = 1) -> Vertex:
    return Vertex((x * w, y * w, z * w, w), data)


def polygon(colour: Vec, *coordinates: float, z: float = 0.5) -> Polygon:
    return [at(x, y, colour, z) for x, y in zip(coordinates[::2], coordinates[1::2])]


def box(rect: Rect, data: Vec | Field, z: float | tuple[float, float] = 0.5) -> Polygon:
    """A pair for z gives the depths of the left and right sides."""
    depths = z if isinstance(z, tuple) else (z, z)
    return [at(rect[2 * u], rect[1 + 2 * v], data(u, v) if callable(data) else data, depths[u])
            for u, v in ((0, 0), (1, 0), (1, 1), (0, 1))]


def cells(columns: int, rows: int = 1, area: Rect = WHOLE) -> list[Rect]:
    left, top, right, bottom = area
    width, height = (right - left) / columns, (bottom - top) / rows
    return [(left + x * width, top + y * height, left + (x + 1) * width, top + (y + 1) * height)
            for y in range(rows) for x in range(columns)]


def span(low: float, high: float) -> Field:
    """Texture coordinates that run from `low` to `high` on both axes."""
    return lambda u, v: (low + (high - low) * u, low + (high - low) * v, 0, 1)


def ramps(u: float, v: float) -> Vec:
    """Four different ramps within 0 to 1."""
    return u, v, 1 - (u + v) / 2, 0.25 + (u - v + 1) / 4
