"""The depth and stencil tests, their order, the depth output and masked clears."""

from collections.abc import Iterator
from itertools import product

from ..allowances import EXACT
from ..model.pipeline import COMPARISONS, STENCIL_ACTIONS, StencilFace
from ..scene import Scene
from ..shapes import BLUE, GREEN, PALETTE, RED, WHITE, WHOLE, YELLOW, box, cells, span

STENCIL_VALUES = (0, 1, 0x59, 0x5A, 0x5B, 0x80, 254, 255)
MIDDLE = (0, 8, 32, 24)


def depth() -> Iterator[Scene]:
    for mode in COMPARISONS:
        scene = Scene(f"depth/{mode}", f"With {mode}, bars that are nearer than, level with and farther than the "
                      "stored depth pass or fail.", EXACT)
        scene.draw(box(WHOLE, BLUE))
        scene.depth_test(True, mode)
        scene.draw(*map(box, cells(3, 1, (1, 4, 31, 28)), (GREEN, YELLOW, RED), (0.25, 0.5, 0.75)))
        yield scene
    for mask in (True, False):
        scene = Scene(f"depth/mask_{'on' if mask else 'off'}", "A near red box hides a later green one only if "
                      "depthMask let it write.", EXACT)
        scene.depth_test(mask, "less")
        scene.draw(box((2, 2, 22, 22), RED, 0.25), box((10, 10, 30, 30), GREEN, 0.75))
        yield scene
    cases = {
        "default": ("The test starts as less, with writes on.", map(box, cells(1) * 3, PALETTE, (0.5, 0.5, 0.75))),
        "crossing": ("Two slopes meet where their depths do.",
                     [box((0, 2, 32, 22), RED, (0, 1)), box((0, 10, 32, 30), GREEN, (0.75, 0.25))]),
        "precision": ("Depths 2^-22 apart are told apart, which takes more than 16 bits.",
                      [box(WHOLE, RED, 0.25), box(MIDDLE, GREEN, 0.25 - 2 ** -22)]),
    }
    for name, (rule, polygons) in cases.items():
        scene = Scene(f"depth/{name}", rule, EXACT, open_topic="depth precision" if name == "precision" else "")
        scene.draw(*polygons)
        if scene.open_topic:
            scene.reading(box(WHOLE, RED))
        yield scene
    scene = Scene("depth/no_buffer", "Without depth and stencil buffers, every pixel passes.", EXACT, has_depth=False)
    scene.depth_test(True, "never")
    scene.stencil_actions(StencilFace("never"))
    scene.draw(box(MIDDLE, GREEN))
    yield scene


def depth_output() -> Iterator[Scene]:
    for name, rule, mode, low, high, other in (
            ("replaces", "od takes the place of the triangle's depth.", "less", 0, 1, 0.5),
            ("clamped", "od is limited to 0 to 1, so it equals the far plane beyond 1.", "equal", -1, 3, 1)):
        scene = Scene(f"depth/output_{name}", rule, profile="standard")
        scene.depth_test(True, "always")
        scene.use("mov od.x, v0.x | mov oc, v0")
        scene.draw(box(WHOLE, span(low, high), 0.125), shader=lambda f: (*f.v, f.v[0]))
        scene.use()
        scene.depth_test(True, mode)
        scene.draw(box(MIDDLE, BLUE, other))
        yield scene


def striped(name: str, rule: str) -> Scene:
    """A scene whose stencil starts as eight upright stripes."""
    scene = Scene(f"stencil/{name}", rule, EXACT)
    scene.depth_test(False, "always")
    scene.stencil_actions(StencilFace(both_pass="set"))
    stripes = [box(cell, BLUE) for cell in cells(8)]
    indices = scene.load(*stripes)
    for i, value in enumerate(STENCIL_VALUES):
        scene.stencil_reference(value)
        scene.call("drawTriangles", indices, 6 * i, 2)
        scene.expect(stripes[i])
    scene.stencil_reference(0x5A)
    return scene


def stencil() -> Iterator[Scene]:
    for mode in COMPARISONS:
        scene = striped(f"compare_{mode}", f"{mode} has the reference on its left and the stored value on its right.")
        scene.stencil_actions(StencilFace(mode))
        scene.draw(box(MIDDLE, YELLOW))
        yield scene
    outcomes = {"both_pass": "both tests pass", "depth_fail": "depth fails", "stencil_fail": "only stencil fails"}
    for action, (outcome, when) in product(STENCIL_ACTIONS, outcomes.items()):
        scene = striped(f"{outcome}_{action}", f"{action} is applied to the middle band, where {when}.")
        actions = {key: action if key == outcome else "zero" if action == "invert" else "invert" for key in outcomes}
        scene.stencil_actions(StencilFace("never" if outcome == "stencil_fail" else "always", **actions))
        scene.depth_test(False, "never" if outcome == "depth_fail" else "always")
        scene.draw(box(MIDDLE, YELLOW))
        scene.show_stencil()
        yield scene

    scene = striped("read_mask", "The read mask applies to the reference and to the stored value.")
    scene.stencil_reference(0xF1, 0x03)
    scene.stencil_actions(StencilFace("equal"))
    scene.draw(box(MIDDLE, YELLOW))
    yield scene
    for action in ("set", "invert", "incrementWrap"):
        scene = striped(f"write_mask_{action}", f"{action} works on all 8 bits, whatever the read mask, and the "
                        "write mask picks those to store.")
        scene.stencil_reference(0xA5, 0xF0, 0x36)
        scene.stencil_actions(StencilFace(both_pass=action))
        scene.draw(box(MIDDLE, YELLOW))
        scene.show_stencil()
        yield scene
    scene = striped("two_sided", "Fronts, above, and backs, below, have their own actions.")
    scene.stencil_actions(StencilFace(both_pass="incrementWrap"), "front")
    scene.stencil_actions(StencilFace(both_pass="decrementWrap"), "back")
    scene.draw(box((0, 4, 32, 14), WHITE), box((0, 18, 32, 28), WHITE)[::-1])
    scene.show_stencil()
    yield scene


def test_order(order: str) -> Iterator[Scene]:
    first = "depth" if order == "documented" else "stencil"
    scene = Scene(f"test_order/{order}_both_fail", f"Where both tests fail, the {first} test's action is taken.",
                  EXACT, order=order)
    scene.stencil_reference(1)
    scene.stencil_actions(StencilFace("never", "zero", "set", "invert"))
    scene.depth_test(True, "never")
    scene.draw(box(MIDDLE, RED))
    scene.show_stencil()
    writes = Scene(f"test_order/{order}_depth_write", f"A pixel that fails only the stencil test "
                   f"{'still writes' if first == 'depth' else 'does not write'} its depth.", EXACT, order=order)
    writes.stencil_actions(StencilFace("never"))
    writes.draw(box(MIDDLE, RED, 0.25))
    writes.stencil_actions(StencilFace())
    writes.draw(box((8, 0, 24, 32), GREEN))
    for each in (scene, writes):
        each.gl_lacks = "the documented order" if order == "documented" else ""
        yield each


def clears() -> Iterator[Scene]:
    for mask in range(1, 8):
        planes = [plane for bit, plane in enumerate(("colour", "depth", "stencil")) if mask >> bit & 1]
        scene = Scene(f"clear/{'_'.join(planes)}", f"Mask {mask} clears {' and '.join(planes)}: blue shows new "
                      "colour, green new depth and yellow new stencil.", EXACT)
        scene.clear(RED, 0.25, 3)
        scene.clear(BLUE, 0.75, 200, mask)
        scene.draw(box((4, 4, 28, 14), GREEN))
        scene.depth_test(False, "always")
        scene.stencil_reference(200)
        scene.stencil_actions(StencilFace("equal"))
        scene.draw(box((4, 18, 28, 28), YELLOW))
        yield scene
    scene = Scene("clear/ignores_masks", "clear ignores the colour, depth and stencil write masks.", EXACT)
    scene.colour_mask("")
    scene.depth_test(False, "greater")
    scene.stencil_reference(7, 255, 0)
    scene.clear(BLUE, 0.25, 7)
    scene.colour_mask("rgba")
    scene.stencil_actions(StencilFace("equal"))
    scene.draw(box(MIDDLE, GREEN))
    yield scene
    scene = Scene("clear/alpha", "clear stores its alpha, and does not multiply the colour by it.", EXACT)
    scene.clear((1, 0.2, 0.2, 0.4))
    scene.show_alpha()
    yield scene
    scene = Scene("clear/truncates", "A clear colour is truncated to 8 bits, where a drawn one is rounded; "
                  "both are shown 64 times as bright.", EXACT, open_topic="clear rounding", has_depth=False)
    faint = (0.7 / 255, 1.7 / 255, 2.7 / 255, 1)
    scene.clear(faint)
    scene.draw(box(MIDDLE, faint))
    scene.blend("destinationColor", "one")
    scene.draw(*[box(WHOLE, WHITE)] * 6)
    yield scene


def clears_alone() -> Iterator[Scene]:
    """With no draw, so that a new renderer can pass them first."""
    scene = Scene("clear/alone", "A frame with no draw has the last clear's colour in every pixel.", EXACT,
                  size=(45, 33))
    scene.clear((0.2, 0.6, 0.8, 1))
    yield scene
    scene = Scene("clear/alone_clamped", "A clear colour is limited to 0 to 1.", EXACT)
    scene.clear((2, 0.4, -1, 1))
    yield scene
    scene = Scene("clear/alone_masked", "A clear of depth and stencil leaves the colour.", EXACT)
    scene.clear(GREEN)
    scene.clear(RED, 0.5, 1, mask=6)
    yield scene
    scene = Scene("clear/alone_transparent", "present shows the colour whatever its alpha.", EXACT)
    scene.clear((0.8, 0.2, 0.6, 0))
    yield scene


def scenes() -> Iterator[Scene]:
    for family in (depth(), depth_output(), stencil(), test_order("documented"), test_order("gpu"), clears(),
                   clears_alone()):
        yield from family
