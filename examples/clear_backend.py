#!/usr/bin/env python3
"""The smallest useful backend: it can clear and present, and says that all else is unsupported.

    s3dref conform --backend examples/clear_backend.py --filter clear/
"""

import json
import struct
import sys
import zlib
from pathlib import Path
from typing import Any

Message = dict[str, Any]


def flat_png(width: int, height: int, colour: bytes) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    rows = zlib.compress((b"\0" + colour * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + rows) + chunk(b"IEND")


def play(scene: Message, output: Path) -> Message:
    if "stage" in scene:
        return {"unsupported": "there are no layers"}
    frames: list[str] = []
    errors: list[Message] = []
    width, height, colour = 0, 0, bytes(3)
    for index, call in enumerate(scene["calls"]):
        name, args = call.get("call") or call["set"], call["args"]
        if name == "configureBackBuffer":
            width, height = args[:2]
            if min(width, height) < 32:
                errors.append({"call": index, "number": 3780 if width < 32 else 3781})
        elif name == "clear":
            if args[6] & 1:
                colour = bytes(int(255 * min(max(value, 0), 1)) for value in args[:3])
        elif name == "present":
            frames.append(f"{len(frames)}.png")
            (output / frames[-1]).write_bytes(flat_png(width, height, colour))
        elif name not in ("enableErrorChecking", "setProgramConstantsFromVector"):
            return {"unsupported": f"there is no {name}"}
    return {"frames": frames, "errors": errors}


def main() -> None:
    print(json.dumps({"protocol": 1, "name": "Clear only", "version": "1", "samples": [1]}), flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        scene = json.loads(Path(request["scene"]).read_text(encoding="utf-8"))
        print(json.dumps(play(scene, Path(request["output"]))), flush=True)


if __name__ == "__main__":
    main()
