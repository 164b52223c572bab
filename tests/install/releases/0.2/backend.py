#!/usr/bin/env python3
"""A backend of protocol 1 that gives its own times, shows one picture for every frame, and refuses draws."""

import json
import shutil
import sys
from pathlib import Path

print(json.dumps({"protocol": 1, "name": "One picture", "samples": [1], "frame_times": True}), flush=True)
for line in sys.stdin:
    request = json.loads(line)
    scene = json.loads(Path(request.get("time") or request["scene"]).read_text(encoding="utf-8"))
    names = [call.get("call") for call in scene["calls"]]
    frames = [f"{index}.png" for index in range(names.count("present"))]
    if "drawTriangles" in names:
        print(json.dumps({"unsupported": "it cannot draw"}), flush=True)
    elif "time" in request:
        print(json.dumps({"frame_ms": [float(sys.argv[2])] * len(frames)}), flush=True)
    else:
        for frame in frames:
            shutil.copy(sys.argv[1], Path(request["output"], frame))
        print(json.dumps({"frames": frames}), flush=True)
