"""Vertex formats, buffers, index ranges and instancing."""

import struct
from collections.abc import Iterator

from ..allowances import EXACT
from ..calls import byte_array, ref
from ..model.geometry import Vertex
from ..scene import Scene
from ..shapes import NIGHT, PALETTE, WHOLE, box, cells, ramps


def formats() -> Iterator[Scene]:
    corners = [vertex.data for vertex in box(WHOLE, ramps)]
    for length in (1, 2, 3, 4):
        scene = Scene(f"vertices/float{length}",
                      f"float{length} reads that many words from its offset; the rest come from (0, 0, 0, 1).")
        scene.stream(1, scene.vertex_buffer([(9, *corner, 9) for corner in corners]), 1, f"float{length}")
        scene.submit(box(WHOLE, ()))
        scene.expect([Vertex(v.position, v.data[:length] + (0, 0, 0, 1)[length:]) for v in box(WHOLE, ramps)])
        scene.show_alpha()
        yield scene

    scene = Scene("vertices/bytes4", "bytes4 gives x from the lowest byte to w from the highest, over 255.", EXACT)
    words = [bytes((255 - 17 * i, 37 * i % 256, 16 * i + 1, 255 - 5 * i)) for i in range(16)]
    buffer = scene.create("VertexBuffer", "bytes", 64, 1)
    scene.call("uploadFromByteArray", byte_array(b"".join(word * 4 for word in words)), 0, 0, 64, on=buffer)
    scene.stream(1, buffer, 0, "bytes4")
    scene.submit(*(box(cell, ()) for cell in cells(4, 4)))
    scene.expect(*(box(cell, tuple(byte / 255 for byte in word)) for cell, word in zip(cells(4, 4), words)))
    scene.show_alpha()
    yield scene


def buffers() -> Iterator[Scene]:
    boxes = list(map(box, cells(2, 2), PALETTE))
    for name, rule, args, drawn in (
            ("first_index", "firstIndex counts indices, and the draw runs to the end.", [12], boxes[2:]),
            ("triangle_count", "numTriangles counts triangles.", [6, 3], [boxes[1], boxes[2][:3]])):
        scene = Scene(f"vertices/{name}", rule, EXACT)
        scene.call("drawTriangles", scene.load(*boxes), *args)
        scene.expect(*drawn)
        yield scene

    scene = Scene("vertices/partial_upload", "An upload changes its own range, and only for later draws.", EXACT)
    colours = scene.vertex_buffer([colour for colour in PALETTE[:4] for _ in range(4)])
    scene.stream(1, colours, 0, "float4")
    scene.submit(*(box(cell, ()) for cell in cells(4, 2)[:4]))
    scene.call("uploadFromVector", PALETTE[6] * 4, 4, 4, on=colours)
    scene.submit(*(box(cell, ()) for cell in cells(4, 2)[4:]))
    scene.expect(*map(box, cells(4, 2), (PALETTE[i] for i in (0, 1, 2, 3, 0, 6, 2, 3))))
    yield scene

    scene = Scene("vertices/high_indices", "Indices are unsigned little-endian 16-bit numbers.")
    triangle = box(WHOLE, ramps)[:3]
    buffer = scene.create("VertexBuffer", "vertices", 40003, 8)
    scene.call("uploadFromByteArray", byte_array(struct.pack(
        "<24f", *(c for vertex in triangle for c in vertex.position + vertex.data))), 0, 40000, 3, on=buffer)
    indices = scene.create("IndexBuffer", "indices", 3)
    scene.call("uploadFromByteArray", byte_array(struct.pack("<3H", 40000, 40001, 40002)), 0, 0, 3, on=indices)
    scene.stream(0, buffer, 0, "float4")
    scene.stream(1, buffer, 4, "float4")
    scene.use()
    scene.call("drawTriangles", ref(indices))
    scene.expect(triangle)
    scene.open_topic = "partly uploaded buffers"
    scene.reading(box(WHOLE, NIGHT))
    yield scene


def instanced(name: str, rule: str, colour: str, per_element: int, step: float = 4) -> Scene:
    scene = Scene(f"instancing/{name}", rule, EXACT, profile="standardExtended")
    scene.constants("vertex", 4, (step, step, 0, 0), *PALETTE)
    scene.use(vertex=f"mov vt1, iid | mul vt0, vt1.x, vc4 | add vt0, vt0, va0 | m44 op, vt0, vc0 | mov v0, {colour}")
    scene.depth_test(False, "always")
    if per_element:
        scene.stream(1, scene.vertex_buffer(PALETTE, per_element), 0, "float4")
    scene.call("drawTrianglesInstanced", scene.load(box((0, 0, 8, 8), ())), 7)
    scene.expect(*(box((step * i, step * i, step * i + 8, step * i + 8), PALETTE[i // max(per_element, 1)])
                   for i in range(7)))
    return scene


def scenes() -> Iterator[Scene]:
    yield from formats()
    yield from buffers()
    yield instanced("iid", "iid counts instances from 0, and they are drawn in that order.", "vc[vt1.x+5]", 0)
    for count in (1, 2, 3):
        yield instanced(f"per_element_{count}",
                        f"An instance stream with instancesPerElement {count} moves on that often.", "va1", count)
