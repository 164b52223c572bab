"""The list of faults, and the checks that keep it true to the results."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from .runs import FOLDERS, Run

NO_EVIDENCE = "none"


@dataclass(frozen=True)
class Fault:
    backend: str
    scene: str  # with its folder
    evidence: str
    what: str
    explains: list[str] = field(default_factory=list)

    def scenes_in(self, suite: Run) -> list[str]:
        return [name for name in wrong_scenes(suite) if any(fnmatchcase(name, each) for each in self.explains)]


def wrong_scenes(run: Run) -> list[str]:
    return [name for name, status in run.statuses.items() if status not in ("passed", "unsupported")]


def read_faults() -> list[Fault]:
    tables = tomllib.loads(Path(__file__).with_name("faults.toml").read_text())
    scenes = {path.stem: f"{path.parent.name}/{path.stem}" for path in FOLDERS["faults"].glob("*/*.json")}
    return [Fault(backend, scenes.get(stem, stem), **entry)
            for backend, table in tables.items() for stem, entry in table.items()]


def contradictions(faults: list[Fault], suites: dict[str, Run], trials: dict[str, Run]) -> Iterator[str]:
    """`trials` are the runs of the faults' own scenes."""
    wrong_on_llvmpipe = {fault.scene for fault in faults if fault.backend == "llvmpipe"}
    for fault in faults:
        if fault.backend not in suites:
            continue
        control = "softpipe" if fault.scene in wrong_on_llvmpipe else "llvmpipe"
        for backend, wanted in ((fault.backend, "failed"), (control, "passed")):
            if backend in trials and (status := trials[backend].statuses.get(fault.scene, "not run")) != wanted:
                yield f"{fault.scene} should have {wanted} on {backend}, but its result is '{status}'"
        wrong = wrong_scenes(suites[fault.backend])
        for pattern in fault.explains:
            if not any(fnmatchcase(name, pattern) for name in wrong):
                yield f"{fault.scene} claims {pattern}, but no such scene is wrong on {fault.backend}"
    for backend, suite in suites.items():
        own = [fault for fault in faults if fault.backend == backend]
        explained = {name for fault in own for name in fault.scenes_in(suite)}
        for name in wrong_scenes(suite):
            if name not in explained:
                yield f"no fault of {backend} explains {name}"
    listed = {fault.scene for fault in faults}
    for name in sorted({name for trial in trials.values() for name in trial.statuses} - listed):
        yield f"the scene {name} belongs to no fault"
