"""Runs `s3dref conform` on each backend, and reads the results back."""

import json
import os
import platform
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = {"suite": ROOT / "reference_images", "faults": ROOT / "docs/faults"}

BACKENDS = ("Ruffle", "OpenFL", "llvmpipe", "softpipe", "zink", "ANGLE")


def gl_drivers(angle: Path) -> dict[str, dict[str, str]]:
    """The environment that chooses each, as in docs/backends.md."""
    drivers = {name: {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": name}
               for name in ("llvmpipe", "softpipe", "zink")}
    drivers["zink"]["VK_ICD_FILENAMES"] = f"/usr/share/vulkan/icd.d/lvp_icd.{platform.machine()}.json"
    drivers["ANGLE"] = {"LD_LIBRARY_PATH": str(angle / "usr/lib/chromium"), "ANGLE_DEFAULT_PLATFORM": "swiftshader"}
    return drivers


@dataclass(frozen=True)
class Run:
    version: str
    judged_share: float
    statuses: dict[str, str]  # by the scene's name, without .json
    messages: dict[str, str]  # the first of each

    def scenes_that_are(self, *statuses: str) -> list[str]:
        return [name for name, status in self.statuses.items() if status in statuses]


def _file(results: Path, backend: str, folder: str) -> Path:
    return results / f"{backend}-{folder}.json"


def is_present(program: Path, driver: str, environment: dict[str, str]) -> bool:
    """Where it is absent, EGL falls back on another or on none."""
    info = subprocess.run([program, "info", "--json"], capture_output=True, env=os.environ | environment, check=True)
    return any(backend.get("driver", "").startswith(driver) for backend in json.loads(info.stdout)["backends"])


def judge(program: Path, backend: str, environment: dict[str, str], results: Path) -> None:
    """A backend with an environment is a driver of `gl`."""
    results.mkdir(parents=True, exist_ok=True)
    for folder, path in FOLDERS.items():
        command = [str(program), "conform", str(path), "--backend", "gl" if environment else backend.lower()]
        process = subprocess.run([*command, "--no-diagnosis", "--json"], stdout=subprocess.PIPE,
                                 env=os.environ | environment, check=False)
        if process.returncode != 1:  # which only says that a scene did not pass
            process.check_returncode()
        _file(results, backend, folder).write_bytes(process.stdout)


def has_results(backend: str, results: Path) -> bool:
    return all(_file(results, backend, folder).exists() for folder in FOLDERS)


def read_run(backend: str, folder: str, results: Path) -> Run:
    report = json.loads(_file(results, backend, folder).read_text())
    cases = {case["name"].removesuffix(".json"): case for case in report["results"]}
    return Run(report["backend"], report["judged_share"], {name: case["status"] for name, case in cases.items()},
               {name: case["messages"][0] for name, case in cases.items() if case.get("messages")})
