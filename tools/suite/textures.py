"""Making, binding and rendering into a scene's textures."""

import struct

from .calls import byte_array, ref
from .model.geometry import Polygon, Vec
from .model.pipeline import Surface, to_byte
from .model.sampling import Image, Sampler, Texture
from .scene import Scene

# Bits of blue, green, red and alpha, from the lowest.
CHANNEL_BITS = {"bgra": (8, 8, 8, 8), "bgraPacked4444": (4, 4, 4, 4), "bgrPacked565": (5, 6, 5, 0)}


def chart(width: int = 4, height: int = 4, blue: float = 1) -> Image:
    """Red grows across and green down, blue is a chequerboard, and alpha differs from all three."""
    return Image(width, height, lambda x, y: (
        x / max(width - 1, 1), y / max(height - 1, 1), blue * ((x + y) % 2), 1 - (x + 2 * y) % 5 / 5))


def plain(width: int, height: int, colour: Vec) -> Image:
    return Image(width, height, lambda x, y: colour)


def from_rows(width: int, texels: list[Vec]) -> Image:
    return Image(width, len(texels) // width, lambda x, y: texels[y * width + x])


def encoded(colour: Vec, form: str) -> tuple[bytes, Vec]:
    """A texel's bytes, and the colour that they stand for."""
    if form == "rgbaHalfFloat":
        data = struct.pack("<4e", *colour)
        return data, struct.unpack("<4e", data)
    word, shift, values = 0, 0, []
    for channel, bits in zip((2, 1, 0, 3), CHANNEL_BITS[form]):
        code = to_byte(colour[channel]) >> 8 - bits
        values.append(code / (2 ** bits - 1) if bits else 1)
        word |= code << shift
        shift += bits
    return word.to_bytes(shift // 8, "little"), (values[2], values[1], values[0], values[3])


def create(scene: Scene, width: int, height: int, form: str = "bgra", kind: str = "Texture",
           streaming_levels: int = 0) -> Texture:
    sides = [width] if kind == "CubeTexture" else [width, height]
    name = scene.create(kind, "texture", *sides, form, False, *([streaming_levels] if streaming_levels else []))
    return Texture(name, width, height, form, kind)


def holds(scene: Scene, texture: Texture, image: Image, level: int = 0, face: int = 0) -> None:
    """Tells the model what a level contains from now on."""
    scene.steps.append(lambda: texture.levels.update({(face, level): image}))


def bitmap(image: Image) -> object:
    data = b"".join(encoded(texel, "bgra")[0] for texel in image.texels())
    return {"width": image.width, "height": image.height, "bitmap": byte_array(data)}


def upload(scene: Scene, texture: Texture, image: Image, level: int = 0, face: int = 0) -> None:
    data, colours = zip(*(encoded(texel, texture.format) for texel in image.texels()))
    place = {"Texture": [level], "CubeTexture": [face, level]}.get(texture.kind, [])
    scene.call("uploadFromByteArray", byte_array(b"".join(data)), 0, *place, on=texture.name)
    holds(scene, texture, from_rows(image.width, list(colours)), level, face)


def filled(scene: Scene, image: Image, form: str = "bgra", kind: str = "Texture") -> Texture:
    texture = create(scene, image.width, image.height, form, kind)
    upload(scene, texture, image)
    return texture


def show(scene: Scene, texture: Texture, sampler: Sampler, *polygons: Polygon, gain: float = 1) -> None:
    if gain == 1:
        scene.use(f"tex oc, v0, fs0 {sampler.flags(texture)}")
    else:
        scene.constants("fragment", 0, (gain,) * 4)
        scene.use(f"tex ft0, v0, fs0 {sampler.flags(texture)} | mul oc, ft0, fc0")
    scene.call("setTextureAt", 0, ref(texture.name))
    scene.draw(*polygons, shader=lambda fragment: tuple(c * gain for c in sampler.read(texture, fragment)))
    scene.call("setTextureAt", 0, None)


def render_into(scene: Scene, texture: Texture, has_depth: bool = False, samples: int = 1, face: int = 0,
                output: int = 0) -> Surface:
    scene.call("setRenderToTexture", ref(texture.name), has_depth, samples if samples > 1 else 0, face, output)
    if samples not in (1, 4):
        scene.gl_lacks = f"{samples} samples"
    surface = Surface(texture.width, texture.height, samples, has_depth, texture.format == "rgbaHalfFloat")
    scene.aim_at(surface)
    image = Image(surface.width, surface.height, surface.resolved)
    for level in range(min(texture.width, texture.height).bit_length()):
        holds(scene, texture, image, level, face)
        image = image.halved()
    return surface


def render_into_back_buffer(scene: Scene) -> None:
    scene.call("setRenderToBackBuffer")
    scene.aim_at(scene.back_buffer)
    scene.clear()
