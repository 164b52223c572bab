"""Each kind of register, swizzles, write masks, and the ways of setting constants."""

import struct
from collections.abc import Iterator

from ..allowances import EXACT
from ..calls import byte_array, ref
from ..model.geometry import Vec
from ..model.sampling import Image, Sampler
from ..scene import PASS_ON, PLACE, Scene
from ..shapes import BLACK, BLUE, GREEN, PALETTE, RED, WHOLE, YELLOW, box, cells, ramps, span
from ..textures import filled, plain

# Attributes, vertex constants, fragment constants, temporaries, varyings, samplers.
COUNTS = {"baseline": (8, 128, 28, 8, 8, 8), "standard": (8, 250, 64, 26, 10, 16),
          "standardExtended": (16, 250, 200, 26, 10, 16)}
INNER = (4, 4, 28, 28)


def highest_registers(profile: str) -> Iterator[Scene]:
    va, vc, fc, t, v, fs = (count - 1 for count in COUNTS[profile])

    def start(register: str, vertex: str, fragment: str) -> Scene:
        scene = Scene(f"registers/{profile}_{register}", f"{register} is a register of its own in {profile}.",
                      profile=profile)
        scene.use(fragment, vertex)
        return scene

    scene = start(f"va{va}", f"{PLACE} | mul v0, va1, va{va}", "mov oc, v0")
    scene.stream(va, scene.vertex_buffer([YELLOW] * 4), 0, "float4")
    tinted = [scene, start(f"vc{vc}", f"{PLACE} | mul v0, va1, vc{vc}", "mov oc, v0")]
    tinted[-1].constants("vertex", vc - 1, BLUE, YELLOW)
    tinted.append(start(f"fc{fc}", PASS_ON, f"mul oc, v0, fc{fc}"))
    tinted[-1].constants("fragment", fc - 1, BLUE, YELLOW)
    for scene in (start(f"vt{t}", f"{PLACE} | mov vt{t}, va1 | mov vt0, vc4 | mul v0, vt0, vt{t}", "mov oc, v0"),
                  start(f"v{v}", f"{PASS_ON} | mov v{v}, vc4", f"mul oc, v0, v{v}")):
        scene.constants("vertex", 4, YELLOW)
        tinted.append(scene)
    tinted.append(start(f"ft{t}", PASS_ON, f"mov ft{t}, v0 | mov ft0, fc0 | mul oc, ft0, ft{t}"))
    tinted[-1].constants("fragment", 0, YELLOW)
    scene = start(f"fs{fs}", PASS_ON, f"tex ft0, v0, fs{fs} <2d> | mul oc, ft0, v0")
    scene.call("setTextureAt", fs, ref(filled(scene, plain(1, 1, YELLOW)).name))
    for scene in tinted + [scene]:
        scene.draw(box(INNER, ramps), shader=lambda f: tuple(a * b for a, b in zip(f.v, YELLOW)))
        yield scene


def rearranged(name: str, rule: str, code: str, order: str) -> Scene:
    scene = Scene(f"registers/{name}", rule)
    scene.use(code)
    scene.draw(box(WHOLE, ramps), shader=lambda f: tuple((*f.v, 0)["xyzw0".index(c)] for c in order))
    scene.show_alpha()
    return scene


def indirect(name: str, rule: str, code: str, cases: list[tuple[float, Vec]], *readings: list[Vec]) -> Scene:
    scene = Scene(f"registers/indirect_{name}", rule, EXACT, open_topic="indirect reads" if readings else "")
    scene.constants("vertex", 8, *PALETTE)
    scene.constants("vertex", 127, YELLOW)
    scene.use(vertex=f"{PLACE} | {code}")
    scene.submit(*(box(cell, (0, 0, index, 1)) for cell, (index, _) in zip(cells(4), cases)))
    scene.expect(*(box(cell, colour) for cell, (_, colour) in zip(cells(4), cases)))
    for colours in readings:
        scene.reading(*map(box, cells(4), colours))
    return scene


def constant_setters() -> Iterator[Scene]:
    rows: list[Vec] = [RED, GREEN, BLUE, YELLOW]
    numbers = [c for row in rows for c in row]
    ways: dict[str, tuple[str, str, list[object], list[Vec]]] = {
        "matrix": ("Matrix", "A matrix fills four registers in the order of rawData.",
                   [{"matrix": numbers}, False], rows),
        "transposed": ("Matrix", "Transposed, each register takes every fourth number of rawData.",
                       [{"matrix": numbers}, True], list(zip(*rows))),
        "bytes": ("ByteArray", "Constants are little-endian floats from the given byte offset.",
                  [4, byte_array(struct.pack("<17f", 9, *numbers)), 4], rows),
        "count": ("Vector", "numRegisters limits how many registers are set.", [numbers, 2],
                  [RED, GREEN, BLACK, BLACK]),
    }
    for name, (source, rule, args, colours) in ways.items():
        scene = Scene(f"registers/constants_{name}", rule, EXACT)
        scene.constants("vertex", 8, *[BLACK] * 4)
        scene.call(f"setProgramConstantsFrom{source}", "vertex", 8, *args)
        scene.use(vertex=f"{PLACE} | mov v0, vc[va1.x+8]")
        scene.submit(*(box(cell, (i, 0, 0, 0)) for i, cell in enumerate(cells(4))))
        scene.expect(*map(box, cells(4), colours))
        yield scene


def constants_per_draw() -> Scene:
    scene = Scene("registers/constants_per_draw", "A draw uses the constants as they are when it is called.", EXACT)
    scene.use("mul oc, v0, fc0")
    for cell, colour in zip(cells(4), PALETTE):
        scene.constants("fragment", 0, colour)
        scene.submit(box(cell, (1, 1, 1, 1)))
        scene.expect(box(cell, colour))
    return scene


def dependent_read() -> Scene:
    scene = Scene("registers/dependent_read", "One texture's colour can be another's coordinates.")
    first = filled(scene, plain(2, 2, (0.8, 0.2, 0, 1)))
    second = filled(scene, Image(2, 2, lambda x, y: PALETTE[2 * y + x]))
    scene.call("setTextureAt", 0, ref(first.name))
    scene.call("setTextureAt", 1, ref(second.name))
    scene.use("tex ft0, v0, fs0 <2d> | mul ft0, ft0, v0 | tex oc, ft0, fs1 <2d>")
    scene.draw(box(WHOLE, span(0, 4)), shader=lambda f: Sampler().read_at(second, f.v[0] * 0.8, f.v[1] * 0.2, 0))
    return scene


def scenes() -> Iterator[Scene]:
    for profile in COUNTS:
        yield from highest_registers(profile)
    for swizzle in ("wzyx", "yzwx", "zzxx", "y", "zx"):
        order = swizzle.ljust(4, swizzle[-1])
        yield rearranged(f"swizzle_{swizzle}", f"The swizzle .{swizzle} reads {', '.join(order)}.",
                         f"mov oc, v0.{swizzle}", order)
    for mask in ("x", "y", "z", "w", "xz", "yzw"):
        yield rearranged(f"mask_{mask}", f"The mask .{mask} writes those components alone, and moves none.",
                         f"sub ft0, v0, v0 | mov ft0.{mask}, v0 | mov oc, ft0",
                         "".join(c if c in mask else "0" for c in "xyzw"))
    yield rearranged("source_is_destination", "An instruction reads all of its source before it writes.",
                     "mov ft0, v0 | mov ft0, ft0.yzwx | mov oc, ft0", "yzwx")
    read = "mov v0, vc[va1.z+8]"
    whole_indices: list[tuple[float, Vec]] = [(i, PALETTE[i]) for i in (3, 0, 5, 2)]
    yield indirect("attribute", "An indirect read adds its offset to the chosen component.", read, whole_indices)
    yield indirect("temporary", "A temporary can be the index.", "mov vt1, va1.zzxx | mov v0, vc[vt1.y+8]",
                   whole_indices)
    yield indirect("matrix", "A matrix's rows follow an indirect register.",
                   "mov vt0, vc0.y | mov vt0.x, va1.w | m44 v0, vt0, vc[va1.z+8]",
                   [(i, tuple(row[0] for row in PALETTE[i:i + 4])) for i in (0, 1, 2, 4)])
    yield indirect("fraction", "A fractional index goes to the nearest register, the even one on a tie.", read,
                   [(0.4, RED), (0.6, GREEN), (1.5, BLUE), (2.5, BLUE)],
                   [RED, RED, GREEN, BLUE], [RED, GREEN, BLUE, YELLOW])  # floored, and with halves rounded up
    yield indirect("out_of_range", "An index outside the constants reads zeros.", read,
                   [(-9, BLACK), (119, YELLOW), (5000, BLACK), (0, RED)],
                   [(1 / 16, 0, 0, 1), YELLOW, YELLOW, RED],  # the index limited to vc0 to vc127
                   [RED, YELLOW, YELLOW, RED])  # and to 0 before the offset is added
    yield from constant_setters()
    yield constants_per_draw()
    yield dependent_read()
