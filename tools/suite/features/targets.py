"""Rendering into textures, several targets at once, and multisampling."""

import math
from collections.abc import Iterator
from functools import partial

from ..allowances import BLENDED, EXACT, FILTERED
from ..model.geometry import Polygon, mix
from ..model.pipeline import StencilFace
from ..model.sampling import Sampler, Texture
from ..scene import Scene
from ..shapes import BLACK, BLUE, GREEN, NIGHT, PALETTE, RED, WHITE, WHOLE, YELLOW, box, cells, polygon, ramps, span
from ..textures import chart, create, filled, render_into, render_into_back_buffer, show
from .sampling import facing

PENNANT = polygon(YELLOW, 1, 1, 15, 4, 3, 13)


def displayed(scene: Scene, texture: Texture, gain: float = 1) -> Scene:
    render_into_back_buffer(scene)
    show(scene, texture, Sampler(), box(WHOLE, span(0, 1)), gain=gain)
    return scene


def begin(scene: Scene, form: str = "bgra", has_depth: bool = False, samples: int = 1) -> Texture:
    texture = create(scene, 16, 16, form)
    render_into(scene, texture, has_depth, samples)
    scene.clear(BLUE)
    return texture


def textures() -> Iterator[Scene]:
    for kind, size in (("Texture", (16, 16)), ("RectangleTexture", (20, 12))):
        scene = Scene(f"render_targets/{kind[0].lower() + kind[1:]}", f"The top of a rendered {kind} is at v = 0.",
                      EXACT)
        texture = create(scene, *size, kind=kind)
        render_into(scene, texture)
        scene.clear(BLUE)
        scene.draw(PENNANT)
        yield displayed(scene, texture)
    for has_depth in (True, False):
        scene = Scene(f"render_targets/depth_{'on' if has_depth else 'off'}",
                      "A texture has a depth test only if enableDepthAndStencil is set.", EXACT)
        texture = begin(scene, has_depth=has_depth)
        scene.draw(PENNANT, box((6, 2, 14, 14), RED, 0.75))
        yield displayed(scene, texture)

    scene = Scene("render_targets/scissor_and_culling", "The scissor and winding mean the same in a texture.", EXACT)
    texture = begin(scene)
    scene.culling("back")
    scene.scissor((2, 2, 12, 8))
    scene.draw(PENNANT, box(WHOLE, RED)[::-1])
    scene.scissor(None)
    yield displayed(scene, texture)

    scene = Scene("render_targets/ping_pong", "A texture that was drawn into can be drawn into another.")
    source = filled(scene, chart())
    for _ in range(2):
        target = begin(scene)
        show(scene, source, Sampler(), box((0, 0, 8, 16), lambda u, v: (v + 1 / 64, u + 1 / 64, 0, 1)))
        source = target
    yield displayed(scene, source)

    scene = Scene("render_targets/mipmaps", "Rendering remakes the smaller levels with a box filter.", FILTERED,
                  open_topic="generated mipmaps")
    texture = begin(scene)
    scene.draw(PENNANT)
    render_into_back_buffer(scene)
    for bias, cell in enumerate(cells(2, 2)):
        show(scene, texture, Sampler("nearest", "mipnearest", bias=bias), box(cell, span(0, 1)))
    yield scene

    scene = Scene("render_targets/cube", "surfaceSelector picks the face of a cube.", EXACT, size=(64, 32))
    texture = create(scene, 16, 16, kind="CubeTexture")
    for face in range(6):
        render_into(scene, texture, face=face)
        scene.clear(PALETTE[face])
        scene.draw(polygon(BLACK, 1, 1, 15, 4, 3, 13))
    render_into_back_buffer(scene)
    show(scene, texture, Sampler(), *(facing(i, cell) for i, cell in enumerate(cells(3, 2, (8, 0, 56, 32)))))
    yield scene


def half_floats() -> Iterator[Scene]:
    scene = Scene("render_targets/half_range", "A half-float target keeps values above 1.", profile="standard")
    texture = begin(scene, "rgbaHalfFloat")
    scene.draw(box((2, 2, 14, 14), span(0, 8)))
    yield displayed(scene, texture, 1 / 8)

    scene = Scene("render_targets/half_blending", "Blending into half floats limits neither source nor sum.",
                  profile="standard")
    texture = begin(scene, "rgbaHalfFloat")
    scene.blend("one", "one")
    scene.draw(box((0, 0, 12, 12), (3, 2, 1, 0)), box((4, 4, 16, 16), (-2, 1.5, 2, 0)))
    scene.blend("one", "zero")
    yield displayed(scene, texture, 1 / 4)

    scene = Scene("render_targets/half_rounding", "Half floats are rounded toward zero; 1 is taken off to show it.",
                  profile="standard", open_topic="half-float rounding")
    texture = begin(scene, "rgbaHalfFloat")
    excess = (0.25, 0.75, 1.75, 3)
    scene.draw(*(box(cell, (1 + steps / 1024,) * 4) for cell, steps in zip(cells(4, 1, (0, 0, 16, 16)), excess)))
    scene.blend("one", "one")
    scene.draw(box((0, 0, 16, 16), (-1, -1, -1, 0)))
    scene.blend("one", "zero")
    displayed(scene, texture, 256)
    for rounded in ([round(steps) for steps in excess], [math.ceil(steps) for steps in excess]):
        scene.reading(*(box(cell, (steps / 4,) * 4) for cell, steps in zip(cells(4), rounded)))
    yield scene


def several_targets(count: int, blended: bool) -> Scene:
    rule = "Each target blends with its own contents." if blended else f"oc0 to oc{count - 1} go to their own targets."
    scene = Scene(f"multiple_targets/{count}{'_blended' if blended else ''}", rule, BLENDED, profile="standard")
    targets = [create(scene, 16, 16) for _ in range(count)]
    surfaces = [render_into(scene, texture, output=i) for i, texture in enumerate(targets)]
    scene.clear(BLUE)
    scene.steps += [partial(surface.clear, BLUE, 1, 0, 7) for surface in surfaces]
    scene.constants("fragment", 0, *PALETTE[:count])
    scene.use(" | ".join(f"mul oc{i}, v0, fc{i}" for i in range(count)))
    if blended:
        scene.blend("sourceAlpha", "oneMinusSourceAlpha")
    rects = [(1, 1, 11, 11), (5, 5, 15, 15)]
    scene.submit(*(box(rect, (1, 1, 1, 0.6)) for rect in rects))
    for scene.target, colour in zip(surfaces, PALETTE):
        scene.expect(*(box(rect, (*colour[:3], 0.6)) for rect in rects))
    scene.blend("one", "zero")
    for i in range(1, count):
        scene.call("setRenderToTexture", None, False, 0, 0, i)
    render_into_back_buffer(scene)
    for texture, cell in zip(targets, cells(2, 2)):
        show(scene, texture, Sampler(), box(cell, span(0, 1)))
    return scene


def multisampled(count: int) -> Iterator[Scene]:
    def start(name: str, rule: str) -> Scene:
        return Scene(f"multisampling/{count}x_{name}", rule, samples=count, open_topic="sample positions")

    shapes: dict[str, tuple[str, list[Polygon]]] = {
        "edges": ("A pixel is the mean of its samples.", [polygon(WHITE, 2, 3, 30, 7, 11, 29)]),
        "pattern": ("Lines a sixteenth of a pixel wide, at each offset, find the sample positions.",
                    [box((2 * i + i / 16, 0, 2 * i + (i + 1) / 16, 14), WHITE) for i in range(16)]
                    + [box((0, 16 + i + i / 16, 32, 16 + i + (i + 1) / 16), YELLOW) for i in range(16)]),
        "depth": ("Depth is tested at each sample, which smooths a crossing.",
                  [box((0, 2, 32, 22), RED, (0, 1)), box((0, 10, 32, 30), GREEN, (0.77, 0.26))]),
        "shading": ("A varying is taken once, at the centre, even if that is outside.",
                    [box((x + 0.625, 4.25, x + 3.375, 27.75), ramps) for x in range(0, 32, 4)]),
    }
    for name, (rule, polygons) in shapes.items():
        scene = start(name, rule)
        scene.draw(*polygons)
        if name == "pattern":  # any line may hold a sample
            scene.reading(*(box((2 * i, 0, 2 * i + 1, 14), mix(NIGHT, WHITE, 1 / count)) for i in range(16)),
                          box((0, 16, 32, 32), mix(NIGHT, YELLOW, 1 / count)))
        yield scene

    scene = start("stencil", "Each sample has its own stencil value.")
    scene.depth_test(False, "always")
    scene.stencil_actions(StencilFace("equal", "invert"))
    scene.draw(polygon(RED, 2, 3, 30, 7, 11, 29), box(WHOLE, GREEN))
    yield scene

    scene = Scene(f"multisampling/{count}x_texture", "A multisampled texture is resolved before it is read.",
                  open_topic="sample positions")
    texture = begin(scene, samples=count)
    scene.draw(PENNANT)
    yield displayed(scene, texture)


def half_covered() -> Scene:
    scene = Scene("multisampling/half_covered", "An edge through a pixel's centre has half of the samples on "
                  "each side.", samples=4)
    scene.draw(box((4.5, 4, 13.5, 28), WHITE), box((18, 4.5, 28, 27.5), YELLOW))
    return scene


def scenes() -> Iterator[Scene]:
    yield from textures()
    yield from half_floats()
    yield from (several_targets(count, False) for count in (2, 3, 4))
    yield several_targets(4, True)
    for count in (2, 4, 8, 16):
        yield from multisampled(count)
    yield half_covered()
