"""Renders goldens, and stores those that agree with the derived answer and with llvmpipe."""

import hashlib
import json
import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .catalogue import CHECKS, SUITE
from .scene import Scene, picture_of
from .script import Script

COLUMNS = ("scene", "open", "allowance", "derived", "gl", "fingerprint")
# Version 22.3 has a short cut for rectangles that gets some swizzles wrong.
LLVMPIPE = {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe", "LP_PERF": "no_rast_linear",
            "LP_NUM_THREADS": "0"}


class Disagreement(Exception):
    pass


def fingerprint(script: Script) -> str:
    """Of a scene and its stored goldens, so that a change to either shows that a new check is due."""
    goldens = (SUITE / (script.name + ending) for ending in script.golden_endings())
    data = script.text().encode() + b"".join(path.read_bytes() for path in goldens if path.exists())
    return hashlib.sha256(data).hexdigest()[:12]


def read_checks() -> dict[str, list[str]]:
    lines = CHECKS.read_text().splitlines()[1:] if CHECKS.exists() else []
    return {line.split("\t")[0]: line.split("\t") for line in lines}


def unchecked(scripts: list[Script]) -> list[Script]:
    checks = read_checks()
    return [script for script in scripts if checks.get(script.name, [""])[-1] != fingerprint(script)]


def _run(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | LLVMPIPE, check=False)
    if result.returncode != 0:
        raise Disagreement((result.stdout + result.stderr).strip())
    return result.stdout


def _require_llvmpipe(program: Path) -> None:
    """Another vendor's driver ignores Mesa's variables."""
    drivers = [backend.get("driver", "") for backend in json.loads(_run(program, "info", "--json"))["backends"]]
    if not any(driver.startswith("llvmpipe") for driver in drivers):
        raise SystemExit("the gl backend does not run on llvmpipe; docs/backends.md says how to choose it")


def _largest_difference(program: Path, first: Path, second: Path) -> int:
    return int(json.loads(_run(program, "diff", first, second, "--tolerance", "255", "--json"))["max_difference"])


def _check_frames(program: Path, scene: Scene, file: Path) -> list[str]:
    goldens = [file.with_suffix(ending) for ending in scene.golden_endings()[:-1]]
    from_derived = from_gl = 0
    for frame, (golden, surface) in enumerate(zip(goldens, scene.derived_frames(), strict=True)):
        derived = file.with_suffix(f".derived.{frame}.png")
        derived.write_bytes(picture_of(surface))
        from_derived = max(from_derived, _largest_difference(program, derived, golden))
    if from_derived > scene.allowance.derived:
        raise Disagreement(f"{from_derived} levels from the derived answer")
    if scene.gl_lacks:
        return [scene.allowance.name, str(from_derived), f"lacks {scene.gl_lacks}"]
    for frame, golden in enumerate(goldens):
        peer = file.with_suffix(f".gl.{frame}.png")
        _run(program, "render", file, "--backend", "gl", "--frame", str(frame), "-o", peer)
        from_gl = max(from_gl, _largest_difference(program, peer, golden))
    if from_gl > scene.allowance.gl and not scene.open_topic:
        raise Disagreement(f"{from_gl} levels from llvmpipe")
    return [scene.allowance.name, str(from_derived), "differs" if from_gl > scene.allowance.gl else str(from_gl)]


def _check_and_store(program: Path, script: Script, scratch: Path) -> list[str]:
    file = scratch / f"{script.name}.json"
    file.parent.mkdir(exist_ok=True)
    file.write_text(script.text())
    for name, data in script.reading_files().items():
        file.with_name(name).write_bytes(data)
    _run(program, "test", file, "--update", "--engine", "reference")
    figures = _check_frames(program, script, file) if isinstance(script, Scene) else ["-", "error numbers", "-"]
    for ending in script.golden_endings():
        shutil.copyfile(file.with_suffix(ending), SUITE / (script.name + ending))
    return [script.name, script.open_topic or "-", *figures, fingerprint(script)]


def verify(program: Path, scripts: list[Script], chosen: list[Script]) -> bool:
    _require_llvmpipe(program)
    checks = read_checks()
    scratch = Path(tempfile.mkdtemp(prefix="s3dref-suite-"))
    failures = 0
    with ThreadPoolExecutor() as pool:
        rows_to_come = [pool.submit(_check_and_store, program, script, scratch) for script in chosen]
        for script, row_to_come in zip(chosen, rows_to_come):
            try:
                checks[script.name] = row_to_come.result()
            except Disagreement as error:
                print(f"{script.name}: {error}", flush=True)
                checks.pop(script.name, None)
                failures += 1
    rows = [COLUMNS, *sorted(checks[script.name] for script in scripts if script.name in checks)]
    CHECKS.write_text("".join("\t".join(row) + "\n" for row in rows))
    print(f"{len(chosen) - failures} of {len(chosen)} scenes agree, and are stored")
    if failures:
        print(f"the pictures are in {scratch}")
    else:
        shutil.rmtree(scratch)
    return failures == 0
