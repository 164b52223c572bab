"""Resources that are uploaded again, bound again or disposed of between draws."""

import struct
from collections.abc import Iterator

from ..allowances import EXACT
from ..calls import agal, byte_array, ref
from ..model.geometry import Vec
from ..model.sampling import Image, Sampler, Texture
from ..scene import PASS_ON, PLACE, Scene
from ..shapes import BLUE, GREEN, PALETTE, RED, WHITE, YELLOW, box, cells, span
from ..textures import bitmap, create, holds, plain
from .sampling import facing

CLAMPED = "tex oc, v0, fs0 <2d,nearest,clamp>"
REPEATED = Sampler(wrap="repeat")
QUARTERS = cells(2, 2)


def tiles(first: int = 0, side: int = 2) -> Image:
    return Image(side, side, lambda x, y: PALETTE[(first + x + 2 * y) % len(PALETTE)])


def upload_bitmap(scene: Scene, texture: Texture, image: Image, level: int = 0, face: int = 0) -> None:
    scene.call("uploadFromBitmapData", bitmap(image), *([face] if texture.cube else []), level, on=texture.name)
    holds(scene, texture, image, level, face)


def bound(scene: Scene, image: Image, slot: int = 0) -> Texture:
    texture = create(scene, image.width, image.height)
    upload_bitmap(scene, texture, image)
    scene.call("setTextureAt", slot, ref(texture.name))
    return texture


class Quarters:
    """Four boxes that are loaded once, so that nothing but the calls under test comes between their draws."""

    def __init__(self, scene: Scene, fragment: str = "mov oc, v0") -> None:
        self.scene = scene
        textured = fragment.startswith("tex")
        self.boxes = [box(cell, span(0, 2) if textured else colour) for cell, colour in zip(QUARTERS, PALETTE)]
        self.program = scene.program(PASS_ON, fragment)
        scene.call("setProgram", ref(self.program))
        self.vertices = scene.vertex_buffer([v.position + v.data for each in self.boxes for v in each])
        self.indices = scene.index_buffer(indices_of(0, 1, 2, 3))
        scene.stream(0, self.vertices, 0, "float4")
        scene.stream(1, self.vertices, 4, "float4")

    def draw(self, quarter: int, colour: Vec | None = None) -> None:
        self.scene.call("drawTriangles", ref(self.indices), 6 * quarter, 2)
        self.scene.expect(box(QUARTERS[quarter], colour) if colour else self.boxes[quarter])

    def sample(self, quarter: int, texture: Texture, sampler: Sampler = Sampler()) -> None:
        self.scene.call("drawTriangles", ref(self.indices), 6 * quarter, 2)
        self.scene.expect(self.boxes[quarter], shader=lambda fragment: sampler.read(texture, fragment))


def indices_of(*boxes: int) -> tuple[int, ...]:
    return tuple(4 * each + corner for each in boxes for corner in (0, 1, 2, 0, 2, 3))


def index_uploads() -> Iterator[Scene]:
    right = indices_of(0, 1, 2, 3)
    for name, rule, first, count, surplus, draw in (
            ("start", "After an upload to its start, a draw with no count still takes the whole buffer.", 0, 6, 0, ()),
            ("middle", "An upload of indices changes its own range alone.", 6, 12, 0, (0, 8)),
            ("odd", "An upload of indices may start at an odd place.", 7, 4, 0, (0, 8)),
            ("surplus", "An upload takes `count` indices, however long the vector is.", 6, 6, 6, (0, 8)),
            ("bytes", "byteArrayOffset counts bytes of the source, and startOffset indices.", 6, 12, 0, (0, 8))):
        scene = Scene(f"uploading_again/indices_{name}", rule, EXACT)
        quarters = Quarters(scene)
        scene.call("uploadFromVector", right[:first] + (0,) * count + right[first + count:], 0, 24, on=quarters.indices)
        part = right[first:first + count] + (0,) * surplus
        if name == "bytes":
            data = byte_array(bytes(3) + struct.pack(f"<{count}H", *part))
            scene.call("uploadFromByteArray", data, 3, first, count, on=quarters.indices)
        else:
            scene.call("uploadFromVector", part, first, count, on=quarters.indices)
        scene.call("drawTriangles", ref(quarters.indices), *draw)
        scene.expect(*quarters.boxes)
        yield scene

    scene = Scene("uploading_again/indices_between_draws", "A draw uses the indices as they are when it is called.",
                  EXACT)
    quarters = Quarters(scene)
    for quarter in (3, 0, 1):
        scene.call("uploadFromVector", indices_of(quarter, 2, 2, 2), 0, 24, on=quarters.indices)
        scene.call("drawTriangles", ref(quarters.indices), 0, 2)
        scene.expect(quarters.boxes[quarter])
    yield scene


def vertex_uploads() -> Iterator[Scene]:
    def numbers(quarter: int, colour: Vec) -> list[float]:
        return [c for vertex in box(QUARTERS[quarter], colour) for c in vertex.position + vertex.data]

    scene = Scene("uploading_again/vertices_start", "An upload to the start of a bound buffer leaves the rest.", EXACT)
    quarters = Quarters(scene)
    quarters.draw(1)
    scene.call("uploadFromVector", numbers(0, WHITE), 0, 4, on=quarters.vertices)
    quarters.draw(0, WHITE)
    quarters.draw(3)
    yield scene

    scene = Scene("uploading_again/vertices_surplus", "An upload takes numVertices, however long the vector is.", EXACT)
    quarters = Quarters(scene)
    scene.call("uploadFromVector", numbers(0, WHITE) + numbers(1, RED), 0, 4, on=quarters.vertices)
    quarters.draw(0, WHITE)
    quarters.draw(1)
    yield scene

    scene = Scene("uploading_again/vertices_bytes",
                  "byteArrayOffset counts bytes of the source, and startVertex vertices.", EXACT)
    quarters = Quarters(scene)
    data = byte_array(bytes(5) + struct.pack("<32f", *numbers(2, WHITE)))
    scene.call("uploadFromByteArray", data, 5, 8, 4, on=quarters.vertices)
    for quarter in range(4):
        quarters.draw(quarter, WHITE if quarter == 2 else None)
    yield scene


def texture_uploads() -> Iterator[Scene]:
    scene = Scene("uploading_again/bound_texture", "An upload reaches a texture that is already bound.", EXACT)
    quarters, texture = Quarters(scene, CLAMPED), bound(scene, tiles())
    for quarter in range(3):
        quarters.sample(quarter, texture)
        upload_bitmap(scene, texture, tiles(quarter + 1))
    yield scene

    scene = Scene("uploading_again/smaller_bitmap", "A bitmap that is too small leaves zeros, not the old texels.",
                  EXACT)
    quarters, texture = Quarters(scene, "tex oc, v0, fs0 <2d,nearest,repeat>"), bound(scene, tiles(side=4))
    quarters.sample(0, texture, REPEATED)
    upload_bitmap(scene, texture, plain(2, 2, WHITE))
    holds(scene, texture, Image(4, 4, lambda x, y: WHITE if x < 2 and y < 2 else (0, 0, 0, 0)))
    quarters.sample(3, texture, REPEATED)
    yield scene

    scene = Scene("uploading_again/cube_face", "An upload to one face leaves the others.", EXACT, size=(48, 32))
    texture = create(scene, 1, 1, kind="CubeTexture")
    for face, colour in (*enumerate(PALETTE[:6]), (2, WHITE)):
        upload_bitmap(scene, texture, plain(1, 1, colour), face=face)
    scene.use("tex oc, v0, fs0 <cube,nearest,clamp>")
    scene.call("setTextureAt", 0, ref(texture.name))
    scene.draw(*(facing(face, cell) for face, cell in enumerate(cells(3, 2, (0, 0, 48, 32)))),
               shader=lambda fragment: Sampler().read(texture, fragment))
    yield scene


def program_uploads() -> Iterator[Scene]:
    for selected in (True, False):
        scene = Scene(f"uploading_again/{'selected' if selected else 'idle'}_program",
                      "A second upload replaces a program for later draws" + (", with no setProgram." if selected
                                                                              else ", once it is selected again."),
                      EXACT)
        quarters = Quarters(scene)
        quarters.draw(0)
        if not selected:
            scene.use("mov oc, v0.yxzw")
        scene.call("upload", *agal(PASS_ON, "mov oc, v0.zyxw", 1), on=quarters.program)
        if not selected:
            quarters.draw(1, (GREEN[1], GREEN[0], GREEN[2], 1))
            scene.call("setProgram", ref(quarters.program))
        quarters.draw(3, (*YELLOW[2::-1], 1))
        yield scene

    scene = Scene("uploading_again/some_constants", "Setting one constant leaves its neighbours.", EXACT)
    quarters = Quarters(scene, "mul ft0, v0, fc0 | add ft0, ft0, fc1 | add oc, ft0, fc2")
    scene.constants("fragment", 0, (0, 0, 0, 0), (1, 0, 0, 0), (0, 0, 0.6, 1))
    quarters.draw(0, (1, 0, 0.6, 1))
    scene.constants("fragment", 1, (0, 0.8, 0, 0))
    quarters.draw(3, (0, 0.8, 0.6, 1))
    yield scene


def stream_bindings() -> Iterator[Scene]:
    for name, rule, bindings in (
            ("buffer", "another buffer", ((0, 0, 4), (1, 0, 4), (0, 0, 4))),
            ("offset", "another offset in the same buffer", ((0, 0, 4), (0, 4, 4), (0, 1, 4))),
            ("format", "another format at the same offset", ((0, 0, 4), (0, 0, 1), (0, 0, 3)))):
        scene = Scene(f"rebinding/stream_{name}", f"Between draws, a stream can be given {rule}.", EXACT)
        quarters = Quarters(scene)
        rows = [BLUE + YELLOW, GREEN + RED]
        buffers = [scene.vertex_buffer([row] * 16) for row in rows]
        for quarter, (which, offset, length) in enumerate(bindings):
            scene.stream(1, buffers[which], offset, f"float{length}")
            quarters.draw(quarter, rows[which][offset:offset + length] + (0, 0, 0, 1)[length:])
        yield scene

    scene = Scene("rebinding/stream_off_and_on", "A stream can be unbound for one program and bound for the next.",
                  EXACT)
    quarters = Quarters(scene)
    quarters.draw(0)
    scene.call("setVertexBufferAt", 1, None)
    scene.use("mov oc, fc0", PLACE)
    scene.constants("fragment", 0, WHITE)
    quarters.draw(1, WHITE)
    scene.call("setProgram", ref(quarters.program))
    scene.stream(1, quarters.vertices, 4, "float4")
    quarters.draw(3)
    yield scene


def sampler_bindings() -> Iterator[Scene]:
    scene = Scene("rebinding/textures_swapped", "Two textures can change places between draws.", EXACT)
    quarters = Quarters(scene, "tex ft0, v0, fs0 <2d> | tex ft1, v0, fs1 <2d> | mov ft0.yz, ft1 | mov oc, ft0")
    textures = [bound(scene, plain(2, 2, colour), slot) for slot, colour in enumerate((RED, BLUE))]
    quarters.draw(0, (RED[0], *BLUE[1:]))
    for slot, texture in enumerate(reversed(textures)):
        scene.call("setTextureAt", slot, ref(texture.name))
    quarters.draw(3, (BLUE[0], *RED[1:]))
    yield scene

    scene = Scene("rebinding/sampler_state_stays", "Sampler state belongs to the slot, and outlasts setTextureAt.",
                  EXACT)
    quarters, texture = Quarters(scene, CLAMPED), bound(scene, tiles())
    scene.call("setSamplerStateAt", 0, "repeat", "nearest", "mipnone")
    quarters.sample(0, texture, REPEATED)
    quarters.sample(3, bound(scene, tiles(4)), REPEATED)
    yield scene

    for name, rule in (("same_program", "Selecting the selected program"),
                       ("upload", "An upload to the selected program")):
        scene = Scene(f"rebinding/sampler_state_{name}", f"{rule} loads its sampler state again.", EXACT)
        quarters, texture = Quarters(scene, CLAMPED), bound(scene, tiles())
        scene.call("setSamplerStateAt", 0, "repeat", "nearest", "mipnone")
        quarters.sample(0, texture, REPEATED)
        if name == "upload":
            scene.call("upload", *agal(PASS_ON, CLAMPED, 1), on=quarters.program)
        else:
            scene.call("setProgram", ref(quarters.program))
        quarters.sample(3, texture)
        yield scene


def disposals() -> Iterator[Scene]:
    scene = Scene("disposal/after_draw", "A draw outlasts its buffers, program and texture, and new ones are "
                  "unaffected.", EXACT)
    for quarter in (0, 3):
        quarters, texture = Quarters(scene, CLAMPED), bound(scene, tiles(quarter))
        quarters.sample(quarter, texture)
        for name in (quarters.vertices, quarters.indices, quarters.program, texture.name):
            scene.call("dispose", on=name)
    yield scene

    scene = Scene("disposal/later_uploads", "A disposed buffer or texture ignores an upload, and throws nothing.",
                  EXACT)
    old, texture = Quarters(scene), create(scene, 2, 2)
    for name in (old.vertices, old.indices, texture.name):
        scene.call("dispose", on=name)
    quarters = Quarters(scene)
    for name, place in ((old.vertices, [0, 4]), (old.indices, [0, 6]), (texture.name, [0])):
        scene.call("uploadFromByteArray", byte_array(bytes(128)), 0, *place, on=name)
    quarters.draw(0)
    quarters.draw(3)
    yield scene

    scene = Scene("disposal/texture_as_source", "Binding a disposed texture empties the slot, so the draw fails.",
                  EXACT)
    quarters, texture = Quarters(scene, CLAMPED), bound(scene, tiles())
    quarters.sample(0, texture)
    disposed = bound(scene, tiles(4))
    scene.call("setTextureAt", 0, ref(texture.name))
    scene.call("dispose", on=disposed.name)
    scene.call("setTextureAt", 0, ref(disposed.name))
    scene.call("drawTriangles", ref(quarters.indices), throws=3663)
    yield scene

    scene = Scene("disposal/texture_as_target", "Choosing a disposed texture as the target selects the back buffer.",
                  EXACT)
    quarters, texture = Quarters(scene), create(scene, 32, 32)
    quarters.draw(0)
    scene.call("dispose", on=texture.name)
    scene.call("setRenderToTexture", ref(texture.name))
    quarters.draw(3)
    yield scene


def scenes() -> Iterator[Scene]:
    for family in (index_uploads, vertex_uploads, texture_uploads, program_uploads, stream_bindings, sampler_bindings,
                   disposals):
        yield from family()
