#!/usr/bin/env python3
"""A backend that passes scenes on to `S3DREF serve`, with faults: unruly_backend.py S3DREF FAULT PID_FILE.

A scene's description can ask it to misbehave. FAULT is `none`, or any of `max-is-min`, `additive-is-opaque`,
`clear-needs-a-draw`, `wider`, `no-frames` and `frames-twice`, with commas between them.
"""

import base64
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

Message = dict[str, Any]
MIN, MAX = 6, 7


def with_min_for_max(bytecode: bytes) -> bytes:
    changed = bytearray(bytecode)
    for token in range(7, len(changed), 24):
        if changed[token] == MAX:
            changed[token] = MIN
    return bytes(changed)


def spoil(scene: Message, folder: Path, faults: list[str]) -> None:
    if "clear-needs-a-draw" in faults and not any(call.get("call") == "drawTriangles" for call in scene["calls"]):
        for call in scene["calls"]:
            if call.get("call") == "clear":
                call["args"][:3] = [1, 1, 1]
    for call in scene["calls"]:
        args = call["args"]
        if "additive-is-opaque" in faults and call.get("call") == "setBlendFactors" and args == ["one", "one"]:
            args[1] = "zero"
        if "wider" in faults and call.get("call") == "configureBackBuffer":
            args[0] += 1
        if "max-is-min" in faults and call.get("call") == "upload":
            given = args[1]
            if "file" in given:
                bytecode = (folder / given["file"]).read_bytes()[given["offset"]:][:given["length"]]
            else:
                bytecode = base64.b64decode(given["base64"])
            args[1] = {"base64": base64.b64encode(with_min_for_max(bytecode)).decode()}


def misbehave(wish: str) -> str | None:
    if wish == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if wish in ("hang", "kill the judge"):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        helper = subprocess.Popen(["sleep", "60"])
        Path(sys.argv[3]).write_text(f"{os.getpid()} {helper.pid}")
        if wish == "kill the judge":
            os.kill(os.getppid(), signal.SIGKILL)
        time.sleep(60)
    return {
        "babble": "Segmentation fault?",
        "lose the frame": '{"frames": ["absent.png"]}',
        "no frames": '{"frames": []}',
        "refuse": '{"unsupported": "not today"}',
        "give up": '{"failed": "lost the device"}',
        "wrong errors": '{"frames": [], "errors": [{"call": 0, "number": 2008}, {"call": 2, "number": 0}]}',
    }.get(wish)


def main() -> None:
    server = subprocess.Popen([sys.argv[1], "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert server.stdin and server.stdout
    server.stdout.readline()
    print('\ufeff{"protocol": 1, "name": "Unruly", "version": "2", "profile": "baselineExtended"}\r\n', flush=True)
    for line in sys.stdin:
        file = Path(json.loads(line)["scene"])
        scene = json.loads(file.read_text())
        reply = misbehave(scene.get("description", ""))
        if reply is None:
            faults = sys.argv[2].split(",")
            spoil(scene, file.parent, faults)
            file.write_text(json.dumps(scene))
            print(line.strip(), file=server.stdin, flush=True)
            answer = json.loads(server.stdout.readline())
            for fault, copies in (("no-frames", 0), ("frames-twice", 2)):
                if fault in faults:
                    answer["frames"] *= copies
            reply = json.dumps(answer)
        print(reply, flush=True)


if __name__ == "__main__":
    main()
