"""Each texture format and class."""

import struct
from collections.abc import Iterator
from itertools import product

from ..allowances import FILTERED, ROUNDED
from ..calls import byte_array
from ..model.geometry import Vec, mix
from ..model.sampling import Image, Sampler, Texture
from ..scene import Scene
from ..shapes import WHOLE, box, cells, span
from ..textures import bitmap, chart, create, encoded, filled, from_rows, holds, show, upload

LAYOUTS = {"bgra": "a byte each of blue, green, red and alpha", "bgraPacked4444": "4 bits a channel, blue lowest",
           "bgrPacked565": "5, 6 and 5 bits, blue lowest, and is opaque", "rgbaHalfFloat": "four half floats"}
ORANGE, AZURE = (1, 0.5, 0, 1), (0, 0.25, 1, 1)
COLOUR_INDICES = [(x + y) % 4 for y in range(4) for x in range(4)]


def shown(scene: Scene, texture: Texture, filter_name: str = "nearest") -> Scene:
    show(scene, texture, Sampler(filter_name), box(WHOLE, span(0, 1)))
    scene.show_alpha()
    return scene


def packed(indices: list[int], bits: int) -> bytes:
    return sum(index << bits * i for i, index in enumerate(indices)).to_bytes(2 * bits, "little")


def colour_block(first: Vec, second: Vec, four_colours: bool) -> tuple[bytes, list[Vec]]:
    (first_bytes, a), (second_bytes, b) = encoded(first, "bgrPacked565"), encoded(second, "bgrPacked565")
    between = [mix(a, b, 1 / 3), mix(a, b, 2 / 3)] if four_colours else [mix(a, b, 0.5), (0, 0, 0, 0)]
    return first_bytes + second_bytes + packed(COLOUR_INDICES, 2), [[a, b, *between][i] for i in COLOUR_INDICES]


def alpha_block(first: int, second: int) -> tuple[bytes, list[Vec]]:
    steps = 7 if first > second else 5
    alphas = [first, second, *(first + (second - first) * i / steps for i in range(1, steps)), 0, 255]
    indices = [3 * i % 8 for i in range(16)]
    data, colours = colour_block(AZURE, ORANGE, True)
    return (bytes((first, second)) + packed(indices, 3) + data,
            [(*colour[:3], alphas[i] / 255) for colour, i in zip(colours, indices)])


def compressed(name: str, rule: str, block: tuple[bytes, list[Vec]]) -> Scene:
    """A 4x4 ATF file of version 0, with a DXT block and empty records for the other two encodings."""
    scene = Scene(f"texture_formats/{name}", rule, FILTERED, open_topic="block rounding")
    data, texels = block
    has_alpha = len(data) == 16
    body = struct.pack("4B", 5 if has_alpha else 3, 2, 2, 1) + len(data).to_bytes(3, "big") + data + bytes(6)
    texture = create(scene, 4, 4, "compressedAlpha" if has_alpha else "compressed")
    scene.call("uploadCompressedTextureFromByteArray", byte_array(b"ATF" + len(body).to_bytes(3, "big") + body), 0,
               on=texture.name)
    holds(scene, texture, from_rows(4, texels))
    copies = cells(1, 2, (0, 16, 32, 32)) + [(0, 0, 32, 16)]  # a whole one lies where alpha is shown
    show(scene, texture, Sampler(), *(box(cell, span(0, 1)) for cell in copies))
    scene.show_alpha()
    return scene


def scenes() -> Iterator[Scene]:
    for (form, layout), name in product(LAYOUTS.items(), ("nearest", "linear")):
        scene = Scene(f"texture_formats/{form}_{name}", f"{form} holds {layout}; the filter is {name}.",
                      FILTERED if name == "linear" else ROUNDED, profile="standard")
        yield shown(scene, filled(scene, chart(8, 8, 0.7), form), name)
    for name in ("nearest", "linear"):
        scene = Scene(f"texture_formats/rectangle_{name}", "A rectangle texture may have any size, and its "
                      "coordinates still run from 0 to 1.", FILTERED)
        yield shown(scene, filled(scene, chart(5, 3), kind="RectangleTexture"), name)

    scene = Scene("texture_formats/bitmap", "A bitmap's premultiplied bytes are stored as they are, top row first.")
    texture = create(scene, 4, 4)
    image = from_rows(4, [(r * a, g * a, b * a, a) for r, g, b, a in chart().texels()])
    scene.call("uploadFromBitmapData", bitmap(image), on=texture.name)
    holds(scene, texture, image)
    yield shown(scene, texture)

    scene = Scene("texture_formats/video", "A video texture shows its latest frame.")
    texture = Texture(scene.create("VideoTexture", "video"), 6, 4, kind="VideoTexture")
    image = from_rows(6, [(*texel[:3], 1) for texel in chart(6, 4).texels()])
    scene.call("uploadFrame", bitmap(image), on=texture.name)
    holds(scene, texture, image)
    yield shown(scene, texture)

    scene = Scene("texture_formats/second_upload", "An upload changes later draws only.")
    texture = create(scene, 4, 4)
    for cell, blue in zip(cells(2), (0, 1)):
        upload(scene, texture, chart(blue=blue))
        show(scene, texture, Sampler(), box(cell, span(0, 1)))
    yield scene

    for name, rule, scale in (("large", "may be negative, or far above 1", -4096),
                              ("denormal", "may be denormal", 2 ** -15)):
        yield scaled_halves(name, rule, scale)
    yield compressed("dxt1_four_colours", "A DXT1 block whose first colour is greater has two colours between.",
                     colour_block(ORANGE, AZURE, True))
    yield compressed("dxt1_three_colours", "Otherwise a DXT1 block has one colour between, and transparent black.",
                     colour_block(AZURE, ORANGE, False))
    yield compressed("dxt5_eight_alphas", "A DXT5 block whose first alpha is greater has six alphas between.",
                     alpha_block(240, 30))
    yield compressed("dxt5_six_alphas", "Otherwise a DXT5 block has four alphas between, 0 and 255.",
                     alpha_block(50, 200))


def scaled_halves(name: str, rule: str, scale: float) -> Scene:
    scene = Scene(f"texture_formats/half_{name}", f"Half floats {rule}.", profile="standard")
    texture = filled(scene, Image(4, 4, lambda x, y: tuple(c * scale for c in chart().texel(x, y))), "rgbaHalfFloat")
    show(scene, texture, Sampler(), box(WHOLE, span(0, 1)), gain=1 / scale)
    return scene
