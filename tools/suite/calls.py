"""Calls and their arguments as a scene file spells them."""

import base64
import json
import textwrap

Call = dict[str, object]
LINE = 110


def ref(name: str) -> object:
    return {"ref": name}


def byte_array(data: bytes) -> object:
    return {"base64": base64.b64encode(data).decode()}


def agal(vertex: str, fragment: str, version: int) -> list[object]:
    """The arguments of Program3D.upload. Instructions are separated by '|'."""
    programs: list[object] = []
    for kind, text in (("vertex", vertex), ("fragment", fragment)):
        program: dict[str, object] = {"type": kind, "version": version} if version > 1 else {"type": kind}
        program["agal"] = [line.strip() for line in text.split("|")]
        programs.append(program)
    return programs


def _tidy(value: object) -> object:
    if isinstance(value, dict):
        return {key: _tidy(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_tidy(item) for item in value]
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, 12)
    return value


def _call_text(call: Call) -> str:
    text = "    " + json.dumps(_tidy(call))
    if call.get("call") == "upload":
        return text.replace('{"type"', '\n      {"type"').replace(" \n", "\n")
    if call.get("call") == "uploadFromVector":
        return textwrap.fill(text, LINE, subsequent_indent=" " * 6, break_on_hyphens=False)
    return text


def scene_text(header: dict[str, object], calls: list[Call]) -> str:
    keys = "".join(f"  {json.dumps(key)}: {json.dumps(value)},\n" for key, value in header.items())
    return "{\n" + keys + '  "calls": [\n' + ",\n".join(map(_call_text, calls)) + "\n  ]\n}\n"
