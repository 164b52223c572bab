"""Texture filtering with exact weights and logarithms."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from .geometry import Fragment, Vec, dot, mean, mix

# Each face's directions: rightwards, downwards and outwards.
CUBE_AXES: list[tuple[Vec, Vec, Vec]] = [
    ((0, 0, -1), (0, -1, 0), (1, 0, 0)), ((0, 0, 1), (0, -1, 0), (-1, 0, 0)),
    ((1, 0, 0), (0, 0, 1), (0, 1, 0)), ((1, 0, 0), (0, 0, -1), (0, -1, 0)),
    ((1, 0, 0), (0, -1, 0), (0, 0, 1)), ((-1, 0, 0), (0, -1, 0), (0, 0, -1)),
]


@dataclass(frozen=True)
class Image:
    width: int
    height: int
    texel: Callable[[int, int], Vec]

    def texels(self) -> list[Vec]:
        return [self.texel(x, y) for y in range(self.height) for x in range(self.width)]

    def halved(self) -> "Image":
        return Image(self.width // 2, self.height // 2,
                     lambda x, y: mean([self.texel(2 * x + i % 2, 2 * y + i // 2) for i in range(4)]))


@dataclass
class Texture:
    name: str
    width: int
    height: int
    format: str = "bgra"
    kind: str = "Texture"  # or CubeTexture, RectangleTexture, VideoTexture
    levels: dict[tuple[int, int], Image] = field(default_factory=dict)  # by face and level

    @property
    def cube(self) -> bool:
        return self.kind == "CubeTexture"


def cube_direction(face: int, u: float, v: float) -> Vec:
    return tuple(right * (2 * u - 1) + down * (2 * v - 1) + out for right, down, out in zip(*CUBE_AXES[face]))


def _face_of(direction: Vec) -> int:
    return max(range(6), key=lambda face: (dot(direction, CUBE_AXES[face][2]), face))


def _place_on(face: int, direction: Vec) -> Vec:
    right, down, out = (dot(direction, axis) for axis in CUBE_AXES[face])
    return (right / out + 1) / 2, (down / out + 1) / 2


def _cube_texel(texture: Texture, face: int, level: int, x: int, y: int) -> Vec:
    side = texture.levels[face, level].width
    if not (0 <= x < side or 0 <= y < side):
        near_x, near_y = max(0, min(x, side - 1)), max(0, min(y, side - 1))
        around = ((near_x, near_y), (x, near_y), (near_x, y))
        return mean([_cube_texel(texture, face, level, *place) for place in around])
    direction = cube_direction(face, (x + 0.5) / side, (y + 0.5) / side)
    u, v = _place_on(_face_of(direction), direction)
    return texture.levels[_face_of(direction), level].texel(int(u * side), int(v * side))


@dataclass(frozen=True)
class Sampler:
    filter: str = "nearest"
    mip: str = "mipnone"
    wrap: str = "clamp"
    bias: float = 0
    seamless: bool = True

    def flags(self, texture: Texture) -> str:
        words = ["cube" if texture.cube else "2d", self.filter, self.mip, self.wrap]
        words += {"compressed": ["dxt1"], "compressedAlpha": ["dxt5"]}.get(texture.format, [])
        return "<" + ",".join(words + ([str(self.bias)] if self.bias else [])) + ">"

    def read(self, texture: Texture, fragment: Fragment) -> Vec:
        face = _face_of(fragment.v) if texture.cube else 0
        points = [fragment.v] + [fragment.quad_corner(*corner) for corner in ((0, 0), (1, 0), (0, 1))]
        (u, v), first, *others = [_place_on(face, p) if texture.cube else p[:2] for p in points]
        steps = [(other[0] - first[0], other[1] - first[1]) for other in others]
        (short, _), (long, axis) = sorted(
            (max(math.hypot(step[0] * texture.width, step[1] * texture.height), 1e-9), step)
            for step in steps)
        most_taps = int(self.filter[11:-1]) if self.filter.startswith("anisotropic") else 1
        taps = min(math.ceil(long / max(short, 1) - 1e-12), most_taps)
        offsets = [(tap + 1) / (taps + 1) - 0.5 for tap in range(taps)]
        return mean([self.read_at(texture, u + axis[0] * t, v + axis[1] * t, math.log2(long / taps), face)
                     for t in offsets])

    def read_at(self, texture: Texture, u: float, v: float, lod: float, face: int = 0) -> Vec:
        loaded = [level for _, level in texture.levels]
        lod = 0 if self.mip == "mipnone" else max(min(loaded), min(lod + self.bias, max(loaded)))
        if self.mip != "miplinear":
            return self._filtered(texture, face, round(lod), u, v)
        return mix(self._filtered(texture, face, math.floor(lod), u, v),
                   self._filtered(texture, face, math.ceil(lod), u, v), lod % 1)

    def _filtered(self, texture: Texture, face: int, level: int, u: float, v: float) -> Vec:
        image = texture.levels[face, level]

        def wrapped(axis: str, index: int, side: int) -> int:
            repeats = self.wrap == "repeat" or f"repeat_{axis}" in self.wrap
            return index % side if repeats else max(0, min(index, side - 1))

        def texel(x: int, y: int) -> Vec:
            if texture.cube and self.filter != "nearest" and self.seamless:
                return _cube_texel(texture, face, level, x, y)
            return image.texel(wrapped("u", x, image.width), wrapped("v", y, image.height))

        if self.filter == "nearest":
            return texel(math.floor(u * image.width), math.floor(v * image.height))
        (left, across), (top, down) = divmod(u * image.width - 0.5, 1), divmod(v * image.height - 0.5, 1)
        upper, lower = (mix(texel(int(left), y), texel(int(left) + 1, y), across)
                        for y in (int(top), int(top) + 1))
        return mix(upper, lower, down)
