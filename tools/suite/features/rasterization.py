"""The fill rule, interpolation, clipping, culling, the scissor and wireframe."""

import math
from collections.abc import Iterator
from itertools import pairwise

from ..allowances import BLENDED, EXACT
from ..model.geometry import Polygon, Rect, Vertex
from ..scene import Scene
from ..shapes import BLUE, GREEN, PALETTE, RED, WHITE, WHOLE, YELLOW, at, box, cells, polygon, ramps

RIM = [(2.5, 2.5), (16.5, 2.5), (30.5, 2.5), (30.5, 16.5), (30.5, 30.5), (16.5, 30.5), (2.5, 30.5), (2.5, 16.5)]
WHEEL = [polygon(colour, 16.5, 16.5, *a, *b) for colour, (a, b) in zip(PALETTE, pairwise(RIM + RIM[:1]))]


def drawn(scene: Scene, *polygons: Polygon) -> Scene:
    scene.draw(*polygons)
    return scene


def fill_rule() -> Iterator[Scene]:
    cases: dict[str, tuple[str, list[Polygon]]] = {
        "whole_pixels": ("A box on pixel boundaries covers just the pixels inside.", [box((3, 5, 27, 20), GREEN)]),
        "top_left": ("Centres on a top or left edge are covered, and those on a bottom or right edge are not.",
                     [box((x + 0.5, y + 0.5, x + 2.5, y + 2.5), GREEN) for x, y, _, _ in cells(4, 4)]),
        "diamond": ("A sloping edge owns its centres if the inside is to its right.",
                    [polygon(YELLOW, 16.5, 2.5, 29.5, 15.5, 16.5, 28.5, 3.5, 15.5)]),
        "wheel": ("Each centre on an edge or vertex that triangles share goes to one of them.", WHEEL),
        "wheel_reversed": ("The rule is the same for anticlockwise triangles.", [spoke[::-1] for spoke in WHEEL]),
        "slivers": ("A thin triangle covers only the centres inside it, and may break into dots.",
                    [polygon(PALETTE[i], 1, 1 + 4 * i, 31, 3 + 4 * i, 31, 3.25 + 4.125 * i) for i in range(7)]),
        "tiny": ("A triangle smaller than a pixel is drawn only if it holds a centre.",
                 [polygon(WHITE, x, y, x + 0.625, y, x, y + 0.625) for x, y in
                  ((2 + 8.125 * (i % 4), 2 + 8.125 * (i // 4)) for i in range(16))]),
        "degenerate": ("Triangles with no area draw nothing, even along pixel centres.",
                       [polygon(RED, 2.5, 2.5, 29.5, 2.5, 9.5, 2.5), polygon(RED, 4.5, 4.5, 9.5, 9.5, 20.5, 20.5),
                        polygon(RED, *[8.5] * 6), box((4, 24, 28, 28), GREEN)]),
    }
    for name, (rule, polygons) in cases.items():
        yield drawn(Scene(f"fill_rule/{name}", rule, EXACT), *polygons)

    scene = Scene("fill_rule/watertight", "Added together, a mesh's triangles touch each pixel once.", BLENDED)
    scene.depth_test(False, "always")
    scene.blend("one", "one")
    yield drawn(scene, *([Vertex(v.position, (0.4, 0.4, 0, 0)) for v in spoke] for spoke in WHEEL))

    yield drawn(Scene("fill_rule/snapping", "Vertices go to the nearest 256th of a pixel.", EXACT,
                      open_topic="subpixel precision"),
                *(box((8.5 + nudge / 1024, cell[1], 20.5 + nudge / 1024, cell[3]), GREEN)
                  for cell, nudge in zip(cells(1, 8), (-5, -3, -1, 0, 1, 3, 5, 17))))
    yield drawn(Scene("fill_rule/odd_size", "A target with odd sides is filled to its last row and column.", EXACT,
                      size=(37, 33)), box((0, 0, 37, 33), BLUE, 0.75), box((1, 1, 36, 32), YELLOW))


def triangle(z: tuple[float, ...] = (0.5,) * 3, w: tuple[float, ...] = (1,) * 3,
             points: tuple[float, ...] = (15, 1, 31, 27, 1, 30)) -> Polygon:
    return [at(points[2 * i], points[2 * i + 1], PALETTE[i], z[i], w[i]) for i in range(3)]


def interpolation() -> Iterator[Scene]:
    yield drawn(Scene("interpolation/affine", "With equal w, a varying is linear on the screen."), triangle())
    for i in range(3):
        yield drawn(Scene(f"interpolation/far_vertex_{i}", f"Varyings allow for a large w at vertex {i}."),
                    triangle(w=tuple(8 if j == i else 1 + j for j in range(3))))
    yield drawn(Scene("interpolation/pixel_centres", "Varyings are taken at pixel centres."),
                *(box(cell, ramps) for cell in cells(2, 2, (12, 12, 20, 20))))
    yield drawn(Scene("interpolation/not_clamped", "Varyings may leave 0 to 1; only the output is limited."),
                box(WHOLE, lambda u, v: (4 * u - 2, 3 - 4 * v, 0.25, 1)))
    yield drawn(Scene("interpolation/depth", "Depth is linear on the screen, whatever w is."),
                triangle((0.1, 0.9, 0.8), (1, 8, 2)), box(WHOLE, YELLOW, 0.55))


def clipping() -> Iterator[Scene]:
    cases = {
        "near": ("What has z below 0 is cut off.", triangle((-0.43, 0.5, 0.7))),
        "far": ("What has z above w is cut off.", triangle((0.5, 1.61, 0.3))),
        "near_and_far": ("Both planes can cut one triangle.", triangle((-0.53, 1.71, 0.4))),
        "two_outside": ("One vertex inside leaves a smaller triangle.", triangle((0.63, -0.5, -0.3))),
        "perspective": ("Cutting does not bend the varyings.", triangle((-0.43, 0.5, 1.37), (1, 4, 2))),
        "behind_eye": ("A vertex with negative w stretches the triangle away from where it projects.",
                       triangle((2, 0.5, 0.5), (-0.25, 1, 1), (15, -9, 23, 9, 7, 11))),
        "all_behind_eye": ("A triangle with negative w throughout is not drawn.", triangle(w=(-1, -1, -2))),
        "sides": ("A triangle may cross every side of the view.", triangle(points=(15, -12, 48, 36, -14, 27))),
        "huge": ("Vertices a million pixels away leave the edge and the varyings in place.",
                 triangle(points=(4, 4, 4 + 2 ** 20, 4, 4, 28))),
        "left": ("A triangle may cross the left side.", triangle(points=(-25, 3, 25, 12, 9, 30))),
        "right": ("A triangle may cross the right side.", triangle(points=(7, 2, 61, 17, 12, 29))),
        "top": ("A triangle may cross the top.", triangle(points=(19, -31, 29, 21, 2, 27))),
        "bottom": ("A triangle may cross the bottom.", triangle(points=(3, 4, 30, 9, 12, 68))),
    }
    for name, (rule, shape) in cases.items():
        scene = Scene(f"clipping/{name}", rule)
        scene.depth_test(False, "always")
        yield drawn(scene, shape, box((0, 0, 2, 2), WHITE))
    scene = Scene("clipping/on_the_planes", "z of exactly 0 or w is kept, and a little beyond is not.", EXACT)
    scene.depth_test(False, "always")
    yield drawn(scene, *map(box, cells(4), PALETTE, (-0.001, 0, 1, 1.001)))


def culling() -> Iterator[Scene]:
    for face in ("none", "back", "front", "frontAndBack"):
        scene = Scene(f"culling/{face}", f"Culling {face}: the clockwise green triangle is a front, the red a back.",
                      EXACT)
        scene.draw(box((0, 28, 32, 32), BLUE))
        scene.culling(face)
        yield drawn(scene, polygon(GREEN, 8, 2, 15, 25, 1, 25), polygon(RED, 24, 2, 17, 25, 31, 25))
    scene = Scene("culling/behind_eye", "A triangle that passes the eye faces the way its visible part does.")
    scene.culling("front")
    shape = triangle((2, 0.5, 0.5), (-0.25, 1, 1), (15, -9, 23, 9, 7, 11))
    yield drawn(scene, [Vertex(v.position, RED) for v in shape[::-1]], shape)


def scissors() -> Iterator[Scene]:
    cases: dict[str, tuple[str, Rect]] = {
        "inside": ("The scissor counts from the top left, and leaves out its right and bottom.", (4, 2, 20, 12)),
        "odd_edges": ("The scissor may split 2x2 quads.", (5, 7, 27, 21)),
        "one_pixel": ("The scissor may be one pixel.", (13, 9, 14, 10)),
        "overhanging": ("A scissor is cut to the target.", (-8, 20, 12, 50)),
        "fractional": ("Each edge of a scissor is rounded to the nearest pixel.", (3.4, 4.6, 20.6, 25.4)),
    }
    for name, (rule, rect) in cases.items():
        scene = Scene(f"scissor/{name}", rule)
        scene.scissor(rect)
        yield drawn(scene, box(WHOLE, ramps))
    scene = Scene("scissor/depth", "Depth outside the scissor is untouched, and null lifts the scissor.", EXACT)
    scene.scissor((4, 4, 20, 20))
    scene.draw(box(WHOLE, RED, 0.25))
    scene.scissor(None)
    yield drawn(scene, box((12, 12, 32, 32), GREEN))
    scene = Scene("scissor/clear", "clear ignores the scissor.", EXACT)
    scene.scissor((4, 4, 20, 20))
    scene.clear(BLUE)
    yield drawn(scene, box(WHOLE, YELLOW))


def line_pixels(a: Vertex, b: Vertex) -> Iterator[Polygon]:
    """The pixel that the line passes through, at each centre along its longer axis."""
    major = int(abs(b.position[1] - a.position[1]) > abs(b.position[0] - a.position[0]))
    (start, beside_start), (end, beside_end) = sorted((v.position[major], v.position[1 - major]) for v in (a, b))
    for along in range(math.ceil(start - 0.5), math.ceil(end - 0.5)):
        beside = math.floor(beside_start + (beside_end - beside_start) * (along + 0.5 - start) / (end - start))
        x, y = (beside, along) if major else (along, beside)
        yield box((x, y, x + 1, y + 1), a.data)


def wireframes() -> Iterator[Scene]:
    front = polygon(GREEN, 3.25, 2.25, 29.25, 9.25, 10.25, 29.25)
    square = polygon(YELLOW, 4.25, 4.25, 27.25, 4.25, 4.25, 26.25)
    for name, rule, face, shapes in (
            ("slopes", "An edge covers one pixel of each column, or each row if it is steep.", "none", [front]),
            ("level", "Level and upright edges are one pixel wide.", "none", [square]),
            ("culled", "Culling applies to outlines too.", "back", [front, square[::-1]])):
        scene = Scene(f"wireframe/{name}", rule, EXACT, profile="standard", open_topic="line ends")
        scene.call("setFillMode", "wireframe")
        scene.culling(face)
        scene.submit(*shapes)
        scene.expect(*(pixel for a, b in pairwise(shapes[0] + shapes[0][:1]) for pixel in line_pixels(a, b)))
        if face != "none":
            scene.gl_lacks = "culled outlines"
        yield scene


def scenes() -> Iterator[Scene]:
    for family in (fill_rule, interpolation, clipping, culling, scissors, wireframes):
        yield from family()
