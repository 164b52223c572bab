#!/usr/bin/env python3
"""boastful_backend.py S3DREF TIMES draws through `S3DREF serve`, and always gives TIMES as its `frame_ms`."""

import json
import subprocess
import sys

with subprocess.Popen([sys.argv[1], "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
    assert server.stdin and server.stdout
    print(server.stdout.readline().strip(), flush=True)
    for line in sys.stdin:
        if "time" in json.loads(line):
            print(f'{{"frame_ms": {sys.argv[2]}}}', flush=True)
        else:
            print(line.strip(), file=server.stdin, flush=True)
            print(server.stdout.readline().strip(), flush=True)
