"""A scene with frames. Each step is written as Stage3D calls, and queued for the model."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import astuple, replace

from .allowances import ROUNDED, Allowance
from .calls import Call, ref
from .model.geometry import Fragment, Polygon, Rect, Vec, fan
from .model.pipeline import Shader, State, StencilFace, Surface
from .model.sampling import Image
from .png import png_bytes
from .script import Script
from .shapes import BLACK, NIGHT, WHITE, WHOLE, box

PLACE = "m44 op, va0, vc0"  # from pixels to clip space
PASS_ON = PLACE + " | mov v0, va1"
BIT_LEVELS = (144 / 255, 72 / 255, 36 / 255)


def varying(fragment: Fragment) -> Vec:
    return fragment.v


def picture_of(frame: Surface) -> bytes:
    return png_bytes(Image(frame.width, frame.height, lambda x, y: (*frame.resolved(x, y)[:3], 1)))


class Scene(Script):
    def __init__(self, name: str, rule: str, allowance: Allowance = ROUNDED, *, profile: str = "baseline",
                 open_topic: str = "", size: tuple[int, int] = (32, 32), samples: int = 1,
                 has_depth: bool = True, order: str = "documented") -> None:
        super().__init__(name, rule, profile, open_topic)
        self.allowance = allowance
        self.order = order
        self.gl_lacks = "" if samples in (1, 4) else f"{samples} samples"
        self.state = State(order)
        self.steps: list[Callable[[], None]] = []
        self._frame_count = 1
        self._frames: list[Surface] = []
        self._readings: list[bytes] = []
        self._programs: dict[tuple[str, str], str] = {}
        self._index_buffers: dict[tuple[int, ...], str] = {}
        self._program_is_set = False
        self.configure(size, samples, has_depth)
        self.clear()

    def configure(self, size: tuple[int, int], samples: int = 1, has_depth: bool = True) -> None:
        self.call("configureBackBuffer", *size, samples if samples > 1 else 0, has_depth)
        self.back_buffer = Surface(*size, samples, has_depth)
        self.aim_at(self.back_buffer)

    def next_frame(self) -> None:
        self.call("present")
        self._frame_count += 1
        self.target = shown = self.back_buffer
        self.steps.append(lambda: self._frames.append(deepcopy(shown)))

    def closing_calls(self) -> list[Call]:
        return [{"call": "present"}]

    def golden_endings(self) -> list[str]:
        return [".golden.png", *(f".golden.{frame}.png" for frame in range(1, self._frame_count)), ".golden.hashes"]

    def derived_frames(self) -> list[Surface]:
        self._frames = []
        for step in self.steps:
            step()
        return [*self._frames, self.back_buffer]

    def reading(self, *polygons: Polygon, shader: Shader = varying) -> None:
        """What a GPU that reads the open behaviour otherwise may show: the frame so far, under these polygons."""
        self.derived_frames()
        self.back_buffer.draw(State(self.order, depth_compare="always"), list(polygons), shader)
        self._readings.append(picture_of(self.back_buffer))

    def reading_files(self) -> dict[str, bytes]:
        return {f"{self.name.split('/')[-1]}.reading.{i + 1}.png": data for i, data in enumerate(self._readings)}

    def aim_at(self, target: Surface) -> None:
        self.target = target
        self.constants("vertex", 0, (2 / target.width, 0, 0, -1), (0, -2 / target.height, 0, 1), (0, 0, 1, 0),
                       (0, 0, 0, 1))

    def clear(self, colour: Vec = NIGHT, depth: float = 1, stencil: int = 0, mask: int = 7) -> None:
        self.call("clear", *colour, depth, stencil, mask)
        target = self.target
        self.steps.append(lambda: target.clear(colour, depth, stencil, mask))

    def use(self, fragment: str = "mov oc, v0", vertex: str = PASS_ON) -> None:
        if (vertex, fragment) not in self._programs:
            self._programs[vertex, fragment] = self.program(vertex, fragment)
        self.call("setProgram", ref(self._programs[vertex, fragment]))
        self._program_is_set = True

    def load(self, *polygons: Polygon) -> object:
        """Binds positions to va0 and data to va1, and gives the index buffer."""
        if not self._program_is_set:
            self.use()
        vertices = [vertex for polygon in polygons for vertex in polygon]
        length = 3 if all(vertex.position[3] == 1 for vertex in vertices) else 4
        buffer = self.vertex_buffer([vertex.position[:length] + vertex.data for vertex in vertices])
        self.stream(0, buffer, 0, f"float{length}")
        if vertices[0].data:
            self.stream(1, buffer, length, "float4")
        indices: tuple[int, ...] = ()
        first = 0
        for polygon in polygons:
            indices += tuple(first + i for corners in fan(len(polygon)) for i in corners)
            first += len(polygon)
        if indices not in self._index_buffers:
            self._index_buffers[indices] = self.index_buffer(indices)
        return ref(self._index_buffers[indices])

    def submit(self, *polygons: Polygon) -> None:
        """Draws in the scene alone. `expect` tells the model what comes of it."""
        self.call("drawTriangles", self.load(*polygons))

    def expect(self, *polygons: Polygon, shader: Shader = varying) -> None:
        target, state = self.target, self.state
        self.steps.append(lambda: target.draw(state, list(polygons), shader))

    def draw(self, *polygons: Polygon, shader: Shader = varying) -> None:
        self.submit(*polygons)
        self.expect(*polygons, shader=shader)

    def culling(self, face: str) -> None:
        self.call("setCulling", face)
        self.state = replace(self.state, culling=face)

    def scissor(self, rect: Rect | None) -> None:
        self.call("setScissorRectangle", rect and {"rect": (*rect[:2], rect[2] - rect[0], rect[3] - rect[1])})
        self.state = replace(self.state, scissor=rect)

    def depth_test(self, mask: bool, compare: str) -> None:
        self.call("setDepthTest", mask, compare)
        self.state = replace(self.state, depth_mask=mask, depth_compare=compare)

    def stencil_actions(self, actions: StencilFace, face: str = "frontAndBack") -> None:
        self.call("setStencilActions", face, *astuple(actions))
        self.state = replace(self.state, front=self.state.front if face == "back" else actions,
                             back=self.state.back if face == "front" else actions)

    def stencil_reference(self, value: int, read_mask: int = 255, write_mask: int = 255) -> None:
        self.call("setStencilReferenceValue", value, read_mask, write_mask)
        self.state = replace(self.state, reference=value, read_mask=read_mask, write_mask=write_mask)

    def blend(self, source: str, destination: str) -> None:
        self.call("setBlendFactors", source, destination)
        self.state = replace(self.state, blend=(source, destination))

    def colour_mask(self, channels: str) -> None:
        mask = tuple(channel in channels for channel in "rgba")
        self.call("setColorMask", *mask)
        self.state = replace(self.state, colour_mask=mask)

    def _begin_showing(self, note: str) -> None:
        self.depth_test(False, "always")
        noted: Call = {"note": note}
        self.calls[-1] = noted | self.calls[-1]
        self.use()

    def show_alpha(self) -> None:
        self._begin_showing("The bottom quarter shows the stored alpha as grey.")
        self.blend("destinationAlpha", "zero")
        self.draw(box((0, self.target.height * 0.75, self.target.width, self.target.height), WHITE))

    def show_stencil(self) -> None:
        self._begin_showing("Each bit of the stencil adds a colour of its own, the lowest bits the brightest.")
        self.clear(BLACK, mask=1)
        self.blend("one", "one")
        self.stencil_actions(StencilFace("equal"))
        planes = [box(WHOLE, (*(BIT_LEVELS[bit // 3] * (c == bit % 3) for c in range(3)), 0))
                  for bit in range(8)]
        indices = self.load(*planes)
        for bit, plane in enumerate(planes):
            self.stencil_reference(255, 1 << bit)
            self.call("drawTriangles", indices, 6 * bit, 2)
            self.expect(plane)
