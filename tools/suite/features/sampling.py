"""Filters, wrapping, mipmaps, anisotropy, cubes, streaming and vertex textures."""

import math
from collections.abc import Iterator
from itertools import permutations, product
from operator import mul

from ..allowances import FILTERED, MIPMAPPED
from ..calls import ref
from ..model.geometry import Polygon, Rect, Vec, mean
from ..model.sampling import Image, Sampler, Texture, cube_direction
from ..scene import PLACE, Scene
from ..shapes import BLACK, PALETTE, WHITE, WHOLE, at, box, cells, span
from ..textures import chart, create, filled, from_rows, plain, show, upload

FILTERS = ("nearest", "linear")
WRAPS = ("clamp", "repeat", "clamp_u_repeat_v", "repeat_u_clamp_v")
SCALES = (0.5, 1, 1.25, 1.75, 2, 3.25, 7, 100)


def read_instead(scene: Scene, texture: Texture, sampler: Sampler, *polygons: Polygon) -> None:
    scene.reading(*polygons, shader=lambda fragment: sampler.read(texture, fragment))


def filters() -> Iterator[Scene]:
    for name, wrap in product(FILTERS, WRAPS):
        scene = Scene(f"sampling/{name}_{wrap}", f"A {name} filter with {wrap}, from -0.5 to 1.5.", FILTERED)
        show(scene, filled(scene, chart()), Sampler(name, wrap=wrap), box(WHOLE, span(-0.5, 1.5)))
        yield scene
    for name, (width, height) in product(FILTERS, ((8, 2), (1, 4))):
        scene = Scene(f"sampling/{name}_{width}x{height}", "u scales by the width and v by the height.", FILTERED)
        show(scene, filled(scene, chart(width, height)), Sampler(name, wrap="repeat"), box(WHOLE, span(-1, 1)))
        yield scene
    scene = Scene("sampling/texel_centres", "At one texel to a pixel, a linear filter mixes nothing.")
    show(scene, filled(scene, chart(8, 8)), Sampler("linear", wrap="repeat"), box(WHOLE, span(0, 4)))
    yield scene
    scene = Scene("sampling/perspective", "Coordinates on a receding floor allow for w.", FILTERED)
    show(scene, filled(scene, chart()), Sampler("linear", wrap="repeat"),
         [at(12, 2, (0, 0, 0, 1), w=4), at(20, 2, (1, 0, 0, 1), w=4), at(32, 32, (1, 1, 0, 1)),
          at(0, 32, (0, 1, 0, 1))])
    yield scene
    for name, rule, flags, first in (
            ("state_overrides", "setSamplerStateAt after setProgram overrides the program's flags.", "", False),
            ("ignoresampler", "With ignoresampler, setProgram leaves the sampler state.", ",ignoresampler", True)):
        scene = Scene(f"sampling/{name}", rule, FILTERED)
        texture = filled(scene, chart())
        scene.call("setTextureAt", 0, ref(texture.name))
        if first:
            scene.call("setSamplerStateAt", 0, "repeat", "linear", "mipnone")
        scene.use(f"tex oc, v0, fs0 <2d,nearest,clamp{flags}>")
        if not first:
            scene.call("setSamplerStateAt", 0, "repeat", "linear", "mipnone")
        draw_as(scene, texture, Sampler("linear", wrap="repeat"), box(WHOLE, span(-0.5, 1.5)))
        yield scene


def draw_as(scene: Scene, texture: Texture, sampler: Sampler, shape: Polygon) -> None:
    scene.draw(shape, shader=lambda fragment: sampler.read(texture, fragment))


def coloured_levels(scene: Scene, width: int = 16, height: int = 16, first: int = 0) -> Texture:
    texture = create(scene, width, height, streaming_levels=first)
    for level in reversed(range(first, max(width, height).bit_length())):
        upload(scene, texture, plain(max(width >> level, 1), max(height >> level, 1), PALETTE[level]), level)
    return texture


def shrunk(cell: Rect, across: float, down: float, shear: float = 0) -> Polygon:
    """A box in which a pixel spans that many sixteenths of the texture."""
    width, height = (cell[2] - cell[0]) / 16, (cell[3] - cell[1]) / 16
    return box(cell, lambda u, v: (u * width * across, v * height * down + u * width * shear, 0, 1))


def mipmaps() -> Iterator[Scene]:
    even = [shrunk(cell, scale, scale) for cell, scale in zip(cells(4, 2), SCALES)]
    for name, mip in product(FILTERS, ("mipnone", "mipnearest", "miplinear")):
        scene = Scene(f"mipmaps/{name}_{mip}", f"With {mip}, eight ever smaller copies show which of the "
                      "coloured levels are read.", MIPMAPPED)
        show(scene, coloured_levels(scene), Sampler(name, mip, "repeat"), *even)
        yield scene
    for mip, bias in product(("mipnearest", "miplinear"), (-2, -0.625, 1, 2.375)):
        scene = Scene(f"mipmaps/{mip}_bias_{bias}", f"A bias of {bias} is added before the level is limited.",
                      MIPMAPPED)
        show(scene, coloured_levels(scene), Sampler("linear", mip, "repeat", bias), *even)
        yield scene
    for name, rule, size, steps in (
            ("wide", "The level follows the step across, if that is longer.", (16, 16), (1, 0.25, 0)),
            ("tall", "The level follows the step down, if that is longer.", (16, 16), (0.25, 1, 0)),
            ("oblong", "Steps count in texels, and a short side stays at 1.", (4, 16), (2, 1, 0)),
            ("turned", "A step's length is Euclidean.", (16, 16), (0.8, 0, 0.6))):
        scene = Scene(f"mipmaps/{name}", rule, MIPMAPPED, open_topic="level of detail" if name == "turned" else "")
        texture = coloured_levels(scene, *size)
        boxes = [shrunk(cell, *(scale * step for step in steps)) for cell, scale in zip(cells(4, 2), SCALES)]
        show(scene, texture, Sampler("linear", "miplinear", "repeat"), *boxes)
        for length in (0.8, 1.2, 1.4) if scene.open_topic else ():  # from the largest component to their sum
            read_instead(scene, texture, Sampler("linear", "miplinear", "repeat", math.log2(length)), *boxes)
        yield scene
    for name in FILTERS:
        scene = Scene(f"mipmaps/{name}_addressing", "Each level is addressed by its own size.", FILTERED)
        texture = create(scene, 16, 16)
        for level in range(5):
            upload(scene, texture, chart(16 >> level, 16 >> level), level)
        for bias, cell in enumerate(cells(2, 2)):
            show(scene, texture, Sampler(name, "mipnearest", "repeat", bias), box(cell, span(0, 1)))
        yield scene
    for first, mip in product((1, 3), ("mipnearest", "miplinear")):
        scene = Scene(f"streaming/{mip}_from_{first}", f"Level {first}, the finest so far, stands in for those "
                      "that have not arrived.", MIPMAPPED)
        show(scene, coloured_levels(scene, first=first), Sampler("linear", mip, "repeat"), *even)
        yield scene
    scene = Scene("streaming/level_arrives", "A finer level is used from the next draw on.", MIPMAPPED)
    texture = coloured_levels(scene, first=2)
    for level, cell in zip((1, 0), cells(2)):
        show(scene, texture, Sampler("linear", "mipnearest"), shrunk(cell, 0.5, 0.5))
        upload(scene, texture, plain(16 >> level, 16 >> level, PALETTE[level]), level)
    yield scene


def anisotropy() -> Iterator[Scene]:
    def chequers(x: int, y: int) -> Vec:
        return WHITE if (x // 4 + y // 4) % 2 else BLACK

    for taps, upright in product((2, 4, 8, 16), (False, True)):
        scene = Scene(f"anisotropy/{taps}x_{'down' if upright else 'across'}", f"Up to {taps} taps along the longer "
                      "step keep a finer level.", MIPMAPPED, profile="standard", open_topic="anisotropy")
        texture = coloured_levels(scene)
        upload(scene, texture, Image(16, 16, chequers))
        boxes = [shrunk(cell, *((1, ratio) if upright else (ratio, 1)))
                 for cell, ratio in zip(cells(2, 2), (1.5, 3.5, 7.5, 15.5))]
        show(scene, texture, Sampler(f"anisotropic{taps}x", "miplinear", "repeat"), *boxes)
        read_instead(scene, texture, Sampler("linear", "miplinear", "repeat"), *boxes)
        # The finer of the two levels alone.
        read_instead(scene, texture, Sampler(f"anisotropic{taps}x", "mipnearest", "repeat", -0.5), *boxes)
        finest = Sampler("anisotropic16x", "mipnone", "repeat")
        # The finest level alone, under a kernel that is a texel wider all round, and one so wide that all is grey.
        spread = list(product((-1, 0, 0, 0, 1), repeat=2))
        soft = Image(16, 16, lambda x, y: mean([chequers(x + i, y + j) for i, j in spread]))
        read_instead(scene, Texture("soft", 16, 16, levels={(0, 0): soft}), finest, *boxes)
        scene.reading(*boxes, shader=lambda f: (0.5, 0.5, 0.5, 1))
        yield scene


def cube(scene: Scene) -> Texture:
    texture = create(scene, 4, 4, kind="CubeTexture")
    for face in range(6):
        marks = {(0, 0): WHITE, (1, 0): WHITE, (3, 2): BLACK}
        texels = [marks.get((x, y), PALETTE[face]) for y in range(4) for x in range(4)]
        upload(scene, texture, from_rows(4, texels), 0, face)
        for level in (1, 2):
            upload(scene, texture, plain(4 >> level, 4 >> level, PALETTE[(face + level) % 8]), level, face)
    return texture


def facing(face: int, cell: Rect, margin: float = 0, length: float = 1) -> Polygon:
    place = span(-margin, 1 + margin)
    return box(cell, lambda u, v: (*(length * c for c in cube_direction(face, *place(u, v)[:2])), 0))


def cubes() -> Iterator[Scene]:
    for face, axis in enumerate(("positive_x", "negative_x", "positive_y", "negative_y", "positive_z", "negative_z")):
        words = axis.replace("_", " ")
        scene = Scene(f"cubes/{axis}", f"Side {face} faces {words}, upright, at any length of the direction.")
        show(scene, cube(scene), Sampler(), facing(face, WHOLE, length=face + 0.5))
        yield scene
        scene = Scene(f"cubes/seams_{axis}", f"At the edges and corners of {words}, a linear filter mixes in the "
                      "neighbouring faces.", FILTERED, open_topic="cube seams")
        texture = cube(scene)
        show(scene, texture, Sampler("linear"), facing(face, WHOLE, 0.125))
        read_instead(scene, texture, Sampler("linear", seamless=False), facing(face, WHOLE, 0.125))
        yield scene
    scene = Scene("cubes/mipmaps", "A cube's level follows the step on its face.", MIPMAPPED)
    show(scene, cube(scene), Sampler("nearest", "mipnearest"),
         *(facing(face, (x, 4 + 16 * (face // 3), x + side, 4 + 16 * (face // 3) + side))
           for face, (x, side) in enumerate(((2, 8), (14, 2), (22, 1)) * 2)))
    yield scene
    scene = Scene("cubes/ties", "Between faces z wins over y, and y over x.", open_topic="cube ties")
    texture = cube(scene)
    ties = ((1, -1, 0.25, 0), (0.25, 1, 1, 0), (-1, 0.25, -1, 0), (1, -1, 1, 0))
    show(scene, texture, Sampler(), *map(box, cells(4), ties))
    for weights in list(permutations((1, 1.001, 1.002)))[1:]:  # each other order of the axes
        read_instead(scene, texture, Sampler(),
                     *(box(cell, (*map(mul, tie, weights), 0)) for cell, tie in zip(cells(4), ties)))
    yield scene


def vertex_texture(name: str, rule: str, sampler: Sampler) -> Scene:
    scene = Scene(f"vertex_textures/{name}", rule, FILTERED, profile="enhanced",
                  open_topic="vertex level of detail" if sampler.bias else "")
    texture = coloured_levels(scene) if sampler.bias else filled(scene, chart())
    scene.call("setTextureAt", 0, ref(texture.name))
    scene.use(vertex=f"{PLACE} | tld vt0, va1, vs0 {sampler.flags(texture)} | mov v0, vt0")
    scene.draw(*(box(cell, (cell[0] / 20 - 0.15, cell[1] / 20 - 0.1, 0, 0)) for cell in cells(4, 4)),
               shader=lambda f: sampler.read_at(texture, f.v[0], f.v[1], 0))
    if sampler.bias:
        scene.reading(box(WHOLE, PALETTE[0]))  # the finest level
    return scene


def scenes() -> Iterator[Scene]:
    for family in (filters, mipmaps, anisotropy, cubes):
        yield from family()
    for name, wrap in product(FILTERS, WRAPS[:2]):
        yield vertex_texture(f"{name}_{wrap}", f"tld reads with a {name} filter and {wrap}.", Sampler(name, wrap=wrap))
    yield vertex_texture("bias", "A vertex's level of detail is the bias.", Sampler("linear", "miplinear", bias=1.5))
