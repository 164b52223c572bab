"""Every pair of blend factors, and the colour mask."""

from collections.abc import Iterator
from itertools import product

from ..allowances import BLENDED, EXACT, Allowance
from ..model.pipeline import BLEND_FACTORS
from ..scene import Scene
from ..shapes import GREEN, PALETTE, WHOLE, box, cells


def over_backdrop(name: str, rule: str, allowance: Allowance = BLENDED) -> Scene:
    """Stripes whose four channels all differ, so that no two factors agree."""
    scene = Scene(name, rule, allowance, has_depth=False)
    scene.draw(*map(box, cells(4), ((0.2, 0.6, 0.8, 0.4), (0.8, 0.4, 0, 0.2), (0, 0.2, 0.4, 1), (0.6, 1, 0.2, 0))))
    return scene


def cover(scene: Scene) -> None:
    scene.draw(box((0, 4, 32, 32), lambda u, v: (0.9 - 0.7 * v, 0.1 + 0.4 * v, 0.3 + 0.4 * u, 0.85 - 0.5 * v)))


def scenes() -> Iterator[Scene]:
    for source, destination in product(BLEND_FACTORS, repeat=2):
        scene = over_backdrop(f"blend_factors/{source}-{destination}",
                              f"The result is the source times {source} plus the destination times {destination}.")
        scene.blend(source, destination)
        cover(scene)
        scene.show_alpha()
        yield scene

    for channels in ("r", "g", "b", "a", "rb", "rgb", ""):
        scene = over_backdrop(f"colour_mask/{channels or 'none'}",
                              f"The mask lets {', '.join(channels) or 'nothing'} through, after blending.")
        scene.blend("sourceAlpha", "oneMinusSourceAlpha")
        scene.colour_mask(channels)
        cover(scene)
        scene.colour_mask("rgba")
        scene.show_alpha()
        yield scene
    scene = Scene("colour_mask/depth_only", "A draw with no colour still writes depth.", EXACT)
    scene.colour_mask("")
    scene.draw(box((8, 8, 24, 24), PALETTE[0], 0.25))
    scene.colour_mask("rgba")
    scene.draw(box(WHOLE, GREEN))
    yield scene

    scene = over_backdrop("blending/source_clamped", "The source is limited to 0 to 1 before it is blended.")
    scene.blend("destinationColor", "sourceAlpha")
    scene.draw(box((0, 4, 32, 16), (3, -2, 1.5, -1)), box((0, 16, 32, 28), (-1, 0.2, -3, 2)))
    yield scene
    scene = Scene("blending/triangle_order", "The triangles of one draw blend in order.", BLENDED, has_depth=False)
    scene.blend("sourceAlpha", "oneMinusSourceAlpha")
    scene.draw(*(box((2 + 6 * i, 2 + 5 * i, 18 + 6 * i, 20 + 5 * i), (*PALETTE[i][:3], 0.8)) for i in range(3)))
    yield scene
    scene = Scene("blending/rounding", "A colour goes to the nearest of 256 levels; each is shown 64 times as "
                  "bright.", EXACT, has_depth=False)
    scene.draw(*(box(cell, (level / 255,) * 4) for cell, level in zip(cells(4), (0.4, 0.6, 1.4, 2.6))))
    scene.blend("destinationColor", "one")
    scene.draw(*[box(WHOLE, (1, 1, 1, 1))] * 6)
    yield scene
