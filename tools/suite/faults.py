"""Builds the reference engine once, with every fault behind a switch, and runs the suite against each."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from .catalogue import ROOT, SUITE

ENGINE_SOURCES = ("rasterizer/reference/*.cpp", "rasterizer/rules/clipping.cpp", "rasterizer/rules/texel_lookup.cpp",
                  "rasterizer/rules/texture_store.cpp", "rasterizer/engines/make_engine.cpp",
                  "agal_vm/interpreter.cpp")
SWITCH = """#include <cstdlib>
static const int kChosenFault = std::atoi(std::getenv("S3DREF_FAULT"));
#define FAULT(number) (!__builtin_is_constant_evaluated() && kChosenFault == (number))
"""


@dataclass(frozen=True)
class Fault:
    number: int  # 0 is kept for no fault
    name: str
    file: str
    right: str
    wrong: str
    folder: str


def read_faults() -> list[Fault]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["fault"]
    return [Fault(number, **entry) for number, entry in enumerate(entries, 1)]


def faulted_sources(faults: list[Fault]) -> dict[str, str]:
    sources = {fault.file: (ROOT / fault.file).read_text() for fault in faults}
    for fault in faults:
        count = sources[fault.file].count(fault.right)
        if count != 1:
            raise SystemExit(f"faults.toml: '{fault.name}' needs '{fault.right}' once in {fault.file}, "
                             f"where it is {count} times")
        guarded = f"(FAULT({fault.number}) ? ({fault.wrong}) : ({fault.right}))"
        sources[fault.file] = sources[fault.file].replace(fault.right, guarded)
    return sources


def build_faulty_program(faults: list[Fault], build: Path, scratch: Path) -> Path:
    for folder in ("agal_vm", "rasterizer"):
        shutil.copytree(ROOT / folder, scratch / folder)
    for file, text in faulted_sources(faults).items():
        (scratch / file).write_text(text)
    includes = [f'#include "{path}"\n' for pattern in ENGINE_SOURCES for path in sorted(scratch.glob(pattern))]
    (scratch / "engine.cpp").write_text(SWITCH + "".join(includes))

    commands = subprocess.check_output(["ninja", "-t", "commands", "-s", "bin/s3dref"], cwd=build, text=True)
    compiler, *link = next(shlex.split(part) for part in commands.split("&&") if "-o bin/s3dref" in part)
    subprocess.run([compiler, "-std=c++20", "-O1", "-ffp-contract=off", "-fno-math-errno", "-I.",
                    "-Iagal_vm/include", "-Irasterizer/include", "-c", "engine.cpp"], cwd=scratch, check=True)
    # A unity build's engine cannot be left out of its library, but this object comes first and so wins.
    program = scratch / "s3dref"
    link[link.index("-o") + 1] = str(program)
    subprocess.run([compiler, "-Wl,-z,muldefs", str(scratch / "engine.o"), *link], cwd=build, check=True)
    return program


def failing_scenes(program: Path, fault_number: int, folder: Path) -> list[str]:
    """A crash or an unreadable scene is an error of the run, and never counts as a catch."""
    result = subprocess.run([str(program), "test", str(folder), "--engine", "reference", "--json"], text=True,
                            capture_output=True, env=os.environ | {"S3DREF_FAULT": str(fault_number)})
    if result.returncode not in (0, 1) or json.loads(result.stdout)["counts"].get("error"):
        raise SystemExit(f"the run with fault {fault_number} broke down:\n{result.stderr}")
    return [case["name"] for case in json.loads(result.stdout)["results"] if case["status"] == "failed"]


def all_are_caught(build: Path) -> bool:
    if not (build / "bin/s3dref").is_file():
        raise SystemExit(f"{build} has no program; run ./dev build")
    faults = read_faults()
    caught = 0
    with tempfile.TemporaryDirectory(prefix="s3dref-faults-") as scratch:
        program = build_faulty_program(faults, build, Path(scratch))
        if failures := failing_scenes(program, 0, SUITE):
            raise SystemExit(f"with no fault, these fail: {', '.join(failures)}")
        for fault in faults:
            failures = (failing_scenes(program, fault.number, SUITE / fault.folder)
                        or failing_scenes(program, fault.number, SUITE))
            caught += bool(failures)
            verdict = f"caught by {len(failures)}, first {failures[0]}" if failures else "SURVIVED"
            print(f"{fault.name}: {verdict}", flush=True)
    print(f"{caught} of {len(faults)} faults are caught")
    return caught == len(faults)
