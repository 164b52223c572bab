"""What outlasts a present, a new back buffer and a change of target."""

from collections.abc import Callable, Iterator
from functools import partial

from ..allowances import EXACT
from ..calls import ref
from ..model.pipeline import StencilFace, Surface
from ..model.sampling import Sampler, Texture
from ..scene import Scene
from ..shapes import BLUE, GREEN, PALETTE, RED, WHITE, WHOLE, YELLOW, box, cells, span
from ..textures import create, render_into, render_into_back_buffer, show
from .order import CLAMPED, QUARTERS, REPEATED, Quarters, bound, tiles, upload_bitmap
from .sampling import facing
from .targets import displayed

UPRIGHT, LEVEL = (10, 2, 22, 30), (2, 10, 30, 22)


def aim_again(scene: Scene, texture: Texture, surface: Surface, has_depth: bool = False) -> None:
    scene.call("setRenderToTexture", ref(texture.name), has_depth)
    scene.target = surface


def back_again(scene: Scene) -> None:
    scene.call("setRenderToBackBuffer")
    scene.target = scene.back_buffer


def begun(scene: Scene, has_depth: bool = False) -> tuple[Texture, Surface]:
    """The size is the back buffer's, so the same constants serve both."""
    texture = create(scene, 32, 32)
    surface = render_into(scene, texture, has_depth)
    scene.clear(BLUE)
    return texture, surface


def new_frame(scene: Scene) -> None:
    scene.next_frame()
    scene.clear()


def resized(scene: Scene, size: tuple[int, int] = (64, 48), samples: int = 1, has_depth: bool = True) -> None:
    scene.next_frame()
    scene.configure(size, samples, has_depth)
    scene.clear()


def outlasting(folder: str, event: str, make: Callable[[Scene], None]) -> Iterator[Scene]:
    scene = Scene(f"{folder}/bindings", f"The program, streams, textures and constants outlast {event}.", EXACT)
    quarters, texture = Quarters(scene, "tex ft0, v0, fs0 <2d> | mul oc, ft0, fc0"), bound(scene, tiles())
    scene.constants("fragment", 0, WHITE)
    quarters.sample(0, texture)
    make(scene)
    quarters.sample(3, texture)
    yield scene

    scene = Scene(f"{folder}/sampler_state", f"Sampler state outlasts {event}.", EXACT)
    quarters, texture = Quarters(scene, CLAMPED), bound(scene, tiles())
    scene.call("setSamplerStateAt", 0, "repeat", "nearest", "mipnone")
    quarters.sample(0, texture, REPEATED)
    make(scene)
    scene.stream(0, quarters.vertices, 0, "float4")
    scene.stream(1, quarters.vertices, 4, "float4")
    quarters.sample(3, texture, REPEATED)
    yield scene

    scene = Scene(f"{folder}/settings", f"Culling, scissor, tests, blending and colour mask outlast {event}.", EXACT)
    scene.culling("back")
    scene.scissor((4, 0, 32, 28))
    scene.depth_test(False, "always")
    scene.stencil_reference(2)
    scene.stencil_actions(StencilFace("notEqual", "incrementWrap"))
    scene.blend("one", "one")
    scene.colour_mask("gba")
    cross = box(WHOLE, WHITE)[::-1], box(UPRIGHT, (1, 0.4, 0, 1), 0.25), box(LEVEL, (1, 0, 0.6, 1), 0.75)
    scene.draw(*cross)
    make(scene)
    scene.draw(*cross, box((6, 6, 16, 16), GREEN))
    yield scene


def frames() -> Iterator[Scene]:
    yield from outlasting("frames", "present", new_frame)

    scene = Scene("frames/target_reset", "present makes the back buffer the target.", EXACT)
    scene.draw(box(UPRIGHT, RED))
    texture, _ = begun(scene)
    scene.draw(box(LEVEL, YELLOW))
    new_frame(scene)
    show(scene, texture, Sampler(), box(QUARTERS[1], span(0, 0.5)))
    yield scene

    scene = Scene("frames/trail", "A texture keeps its colours across present, and needs no second clear.", EXACT)
    texture, surface = begun(scene)
    for frame in range(3):
        if frame > 0:
            scene.next_frame()
            aim_again(scene, texture, surface)
            scene.use()
        scene.draw(box(QUARTERS[frame], PALETTE[frame + 3]))
        displayed(scene, texture)
    yield scene


def resizing() -> Iterator[Scene]:
    yield from outlasting("resizing", "a new size", resized)

    scene = Scene("resizing/larger_and_smaller", "Each frame has the size last configured, and fills it.", EXACT)
    for size in ((32, 32), (64, 48), (40, 36)):
        if size != (32, 32):
            resized(scene, size)
        scene.draw(*map(box, cells(2, 2, (2, 2, size[0] - 2, size[1] - 2)), PALETTE))
    yield scene

    scene = Scene("resizing/same_arguments", "Repeating configureBackBuffer keeps colour and depth, and needs no "
                  "clear.", EXACT)
    scene.draw(box(UPRIGHT, RED, 0.25))
    scene.call("configureBackBuffer", 32, 32, 0, True)
    scene.draw(box(LEVEL, GREEN))
    yield scene

    for name, rule, changes in (("depth", "Depth is tested only while the back buffer has it", ((1, False), (1, True))),
                                ("anti_alias", "antiAlias can be turned on and off", ((4, True), (1, True)))):
        scene = Scene(f"resizing/{name}", f"{rule}, from frame to frame.", EXACT)
        scene.draw(box(UPRIGHT, RED, 0.25), box(LEVEL, GREEN))
        for (samples, has_depth), side, colour in zip(changes, (40, 48), (YELLOW, WHITE)):
            resized(scene, (side, side), samples, has_depth)
            scene.draw(box(UPRIGHT, RED, 0.25), box(LEVEL, colour))
        yield scene


def kept_buffers(of_texture: bool, plane: str) -> Scene:
    owner = "texture" if of_texture else "back buffer"
    scene = Scene(f"changing_targets/{owner.replace(' ', '_')}_{plane}",
                  f"A {owner} keeps its {plane} while another target is cleared and drawn to.", EXACT)
    kept = begun(scene, plane != "colour") if of_texture else None
    if plane == "stencil":
        scene.depth_test(False, "always")
        scene.stencil_reference(1)
        scene.stencil_actions(StencilFace("notEqual", "set"))
    scene.draw(box(UPRIGHT, RED, 0.25))
    other, _ = begun(scene, plane != "colour")
    scene.draw(box((0, 0, 16, 16), YELLOW, 0.125))
    if kept:
        aim_again(scene, *kept, plane != "colour")
    else:
        back_again(scene)
    scene.draw(box(LEVEL, GREEN, 0.125 if plane == "colour" else 0.5))
    scene.stencil_actions(StencilFace())
    scene.depth_test(False, "always")
    if kept:
        displayed(scene, kept[0])
    show(scene, other, Sampler(), box((24, 24, 32, 32), span(0.375, 0.625)))
    return scene


def texture_depths() -> Iterator[Scene]:
    scene = Scene("changing_targets/depth_set_aside", "A binding without depth neither tests nor loses it.", EXACT)
    texture, surface = begun(scene, True)
    scene.draw(box(UPRIGHT, RED, 0.25))
    for has_depth, rect, colour in ((False, (2, 4, 30, 8), YELLOW), (True, LEVEL, GREEN)):
        aim_again(scene, texture, surface, has_depth)
        scene.steps.append(partial(setattr, surface, "has_depth", has_depth))
        scene.draw(box(rect, colour))
    yield displayed(scene, texture)

    scene = Scene("changing_targets/cube_depth", "The faces of a cube share one depth buffer.", EXACT, size=(64, 32))
    cube = create(scene, 32, 32, kind="CubeTexture")
    faces = []
    for face in range(6):
        faces.append(render_into(scene, cube, True, face=face))
        scene.clear(BLUE)
        scene.draw(box(UPRIGHT if face == 5 else (0, 0, 4, 4), RED, 0.25))
    scene.call("setRenderToTexture", ref(cube.name), True, 0, 0)
    scene.target = faces[0]
    scene.steps.append(lambda: setattr(faces[0], "depths", faces[5].depths))
    scene.draw(box(LEVEL, GREEN))
    render_into_back_buffer(scene)
    show(scene, cube, Sampler(), facing(0, WHOLE), facing(5, (32, 0, 64, 32)))
    yield scene


def target_changes() -> Iterator[Scene]:
    scene = Scene("changing_targets/clear_stays", "A clear fills the target of the moment, though no draw follows "
                  "there.", EXACT)
    scene.draw(box(UPRIGHT, RED))
    texture, _ = begun(scene)
    back_again(scene)
    show(scene, texture, Sampler(), box(LEVEL, span(0, 1), 0.25))
    yield scene

    scene = Scene("changing_targets/scissor_stays", "The scissor stays as set when the target changes.", EXACT)
    scene.scissor((4, 4, 28, 16))
    scene.draw(box(WHOLE, RED))
    texture, _ = begun(scene)
    scene.draw(box(UPRIGHT, YELLOW))
    back_again(scene)
    show(scene, texture, Sampler(), box((8, 0, 40, 32), span(0, 1), 0.25))
    scene.scissor(None)
    show(scene, texture, Sampler(), box((0, 18, 32, 32), lambda u, v: (u, (10 + 14 * v) / 32, 0, 1)))
    yield scene

    scene = Scene("changing_targets/binding_stays", "A texture stays bound to its sampler while it is the target.",
                  EXACT)
    quarters, texture = Quarters(scene, CLAMPED), bound(scene, tiles())
    quarters.sample(0, texture)
    scene.call("setRenderToTexture", ref(texture.name))
    scene.call("setRenderToBackBuffer")
    quarters.sample(3, texture)
    yield scene

    scene = Scene("changing_targets/read_between", "A draw reads a target as it was then, not as it is later.", EXACT)
    scene.draw(box(WHOLE, WHITE, 0.75))
    texture, surface = begun(scene)
    for half, rect, colour in zip(cells(2), (UPRIGHT, LEVEL), (RED, GREEN)):
        aim_again(scene, texture, surface)
        scene.use()
        scene.draw(box(rect, colour))
        back_again(scene)
        show(scene, texture, Sampler(), box(half, lambda u, v: (u / 2, v, 0, 1)))
    yield scene

    scene = Scene("changing_targets/upload_then_draw", "An uploaded texture can be drawn over with no clear.", EXACT)
    texture, image = create(scene, 8, 8), tiles(side=8)
    upload_bitmap(scene, texture, image)
    uploaded = render_into(scene, texture)
    scene.steps.append(lambda: setattr(uploaded, "colours", image.texels()))
    scene.draw(box((2, 2, 6, 6), WHITE))
    yield displayed(scene, texture)

    scene = Scene("changing_targets/draw_then_upload", "An upload replaces what was drawn into a texture.", EXACT)
    texture = create(scene, 8, 8)
    render_into(scene, texture)
    scene.clear(BLUE)
    scene.draw(box((2, 2, 6, 6), WHITE))
    render_into_back_buffer(scene)
    show(scene, texture, Sampler(), box(QUARTERS[0], span(0, 1)))
    upload_bitmap(scene, texture, tiles(side=8))
    show(scene, texture, Sampler(), box(QUARTERS[3], span(0, 1)))
    yield scene


def scenes() -> Iterator[Scene]:
    yield from frames()
    yield from resizing()
    yield from (kept_buffers(of_texture, plane) for of_texture in (False, True)
                for plane in ("colour", "depth", "stencil"))
    yield from texture_depths()
    yield from target_changes()
