"""What each profile refuses, with Flash's error numbers. These scenes have no frame."""

from collections.abc import Iterator

from ..calls import agal, byte_array, ref
from ..script import AGAL_VERSIONS, Script

PROFILES = list(AGAL_VERSIONS)
VERTEX, FRAGMENT = "mov op, va0", "mov oc, fc0"

# The number, the vertex program and the fragment program.
BAD_PROGRAMS = [
    (3625, VERTEX, "add oc, fc0, fc1"),
    (3632, VERTEX, "mov oc, v0"),
    (3633, VERTEX + " | mov v0.xy, va0", FRAGMENT),
    (3647, VERTEX, "mov oc, ft0"),
    (3648, VERTEX, "mov ft0.x, fc0 | mov oc, ft0"),
]


def attempt(script: Script, since: str, error: int, method: str, *args: object) -> None:
    """A call that fails in the profiles before `since`, and succeeds from there on."""
    script.call(method, *args, throws=error if PROFILES.index(script.profile) < PROFILES.index(since) else 0)


def texture_limits(profile: str) -> Script:
    script = Script(f"errors/{profile}_textures", f"The texture sizes, classes and formats of {profile}.", profile)
    script.call("createTexture", 2048, 1, "bgra", False)
    attempt(script, "baselineExtended", 3683, "createTexture", 4096, 1, "bgra", False)
    script.call("createTexture", 8192, 1, "bgra", False, throws=3683)
    script.call("createTexture", 3, 4, "bgra", False, throws=3682)
    script.call("createTexture", 0, 4, "bgra", False, throws=3681)
    script.call("createCubeTexture", 2048, "bgra", False, throws=3705)
    attempt(script, "baseline", 3782, "createRectangleTexture", 3, 5, "bgra", False)
    attempt(script, "standardConstrained", 3759, "createTexture", 4, 4, "rgbaHalfFloat", False)
    return script


def feature_limits(profile: str) -> Script:
    script = Script(f"errors/{profile}_features", f"Buffer sizes, instancing and colour targets in {profile}.", profile)
    script.call("configureBackBuffer", 16, 32, 0, throws=3780)
    script.call("configureBackBuffer", 32, 16, 0, throws=3781)
    script.call("createVertexBuffer", 0, 4, throws=3671)
    script.call("createVertexBuffer", 4, 65, throws=3670)
    attempt(script, "standardExtended", 3787, "createVertexBufferForInstances", 4, 4, 1)
    texture = ref(script.create("Texture", "texture", 4, 4, "bgra", True))
    attempt(script, "standard", 3779, "setRenderToTexture", texture, False, 0, 0, 1)
    script.call("setRenderToTexture", texture, False, 0, 1, throws=3771)
    return script


def program_limits(profile: str) -> Script:
    script = Script(f"errors/{profile}_programs", f"The AGAL versions that {profile} takes, and programs that it "
                    "refuses.", profile)
    program = script.create("Program", "program")
    for version in (1, 2, 3, 4):
        script.call("upload", *agal(VERTEX, FRAGMENT, version), on=program,
                    throws=3725 if version > AGAL_VERSIONS[profile] else 0)
    script.call("upload", *agal(VERTEX, "mov ft7, fc0 | mov oc, ft7", 1), on=program,
                throws=3661 if profile == "baselineConstrained" else 0)
    for error, vertex, fragment in BAD_PROGRAMS:
        script.call("upload", *agal(vertex, fragment, AGAL_VERSIONS[profile]), on=program, throws=error)
    return script


def draw_checks(profile: str) -> Script:
    script = Script(f"errors/{profile}_draws", f"In {profile}, a draw names each missing thing until all are there.",
                    profile)
    indices = ref(script.index_buffer((0, 1, 2)))

    def draw(error: int, *args: int) -> None:
        script.call("drawTriangles", indices, *args, throws=error)

    draw(3698)
    script.call("configureBackBuffer", 32, 32, 0)
    draw(3692)
    script.call("clear")
    draw(3600)
    script.call("setProgram", ref(script.program(VERTEX, FRAGMENT)))
    draw(3611)
    script.stream(0, script.vertex_buffer([(0, 0)] * 2), 0, "float2")
    draw(3609)
    vertices = script.vertex_buffer([(0, 0)] * 3)
    script.stream(0, vertices, 1, "float2")
    draw(3610)
    script.stream(0, vertices, 0, "float2")
    draw(3603, 0, 2)
    draw(0)
    texture = script.create("Texture", "texture", 2, 2, "bgra", False)
    script.call("uploadFromByteArray", byte_array(bytes(16)), 0, on=texture)
    script.call("setTextureAt", 0, ref(texture))
    draw(3697)
    for error, flags in ((3754, "cube"), (3763, "2d,dxt1"), (3700, "2d,miplinear"), (0, "2d")):
        script.call("setProgram", ref(script.program(VERTEX + " | mov v0, va0", f"tex oc, v0, fs0 <{flags}>")))
        draw(error)
    script.call("setTextureAt", 0, None)
    draw(3663)
    script.call("dispose")
    script.call("clear", throws=3694)
    return script


def scenes() -> Iterator[Script]:
    for profile in PROFILES:
        yield from (family(profile) for family in (texture_limits, feature_limits, program_limits, draw_checks))
