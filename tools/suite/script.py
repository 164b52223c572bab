"""A scene file as a list of calls."""

import re

from .calls import Call, agal, ref, scene_text

AGAL_VERSIONS = {"baselineConstrained": 1, "baseline": 1, "baselineExtended": 1, "standardConstrained": 2,
                 "standard": 2, "standardExtended": 3, "enhanced": 4}


class Script:
    """`open_topic` names the behaviour that GPUs leave open, if the scene rests on any."""

    def __init__(self, name: str, rule: str, profile: str = "baseline", open_topic: str = "") -> None:
        self.name = re.sub("([A-Z])", r"_\1", name).lower()
        self.rule = rule
        self.profile = profile
        self.open_topic = open_topic
        self.order = "documented"
        self.calls: list[Call] = [{"set": "enableErrorChecking", "args": [True]}]
        self._counts: dict[str, int] = {}

    def call(self, method: str, *args: object, on: str = "", throws: int = 0, note: str = "") -> None:
        keys: Call = {"note": note, "on": on, "call": method, "args": args, "throws": throws}
        self.calls.append({key: value for key, value in keys.items() if value})

    def create(self, kind: str, stem: str, *args: object) -> str:
        self._counts[stem] = self._counts.get(stem, 0) + 1
        name = f"{stem}{self._counts[stem]}"
        self.call("create" + kind, *args)
        self.calls[-1]["id"] = name
        return name

    def vertex_buffer(self, rows: list[tuple[float, ...]], instances_per_element: int = 0) -> str:
        shape = (len(rows), len(rows[0]))
        name = (self.create("VertexBufferForInstances", "instances", *shape, instances_per_element)
                if instances_per_element else self.create("VertexBuffer", "vertices", *shape))
        self.call("uploadFromVector", [number for row in rows for number in row], 0, len(rows), on=name)
        return name

    def index_buffer(self, indices: tuple[int, ...]) -> str:
        name = self.create("IndexBuffer", "indices", len(indices))
        self.call("uploadFromVector", indices, 0, len(indices), on=name)
        return name

    def program(self, vertex: str, fragment: str) -> str:
        name = self.create("Program", "program")
        self.call("upload", *agal(vertex, fragment, AGAL_VERSIONS[self.profile]), on=name)
        return name

    def stream(self, index: int, buffer: str, offset: int, form: str) -> None:
        self.call("setVertexBufferAt", index, ref(buffer), offset, form)

    def constants(self, stage: str, first: int, *registers: tuple[float, ...]) -> None:
        self.call("setProgramConstantsFromVector", stage, first, [c for row in registers for c in row])

    def closing_calls(self) -> list[Call]:
        return []

    def golden_endings(self) -> list[str]:
        """Each frame's picture in turn, then their hashes."""
        return []

    def reading_files(self) -> dict[str, bytes]:
        """PNG files, by their names in the scene's folder."""
        return {}

    def text(self) -> str:
        mark = f"[open: {self.open_topic}] " if self.open_topic else ""
        header = {"stage3d": 1, "description": mark + self.rule, "profile": self.profile, "order": self.order}
        if self.reading_files():
            header["readings"] = [{"image": name} for name in self.reading_files()]
        return scene_text(header, self.calls + self.closing_calls())
