"""The generated part of docs/scoreboard.md."""

import html
import re
from collections import Counter
from collections.abc import Iterable

from .faults import NO_EVIDENCE, Fault, wrong_scenes
from .runs import ROOT, Run

PAGE = ROOT / "docs/scoreboard.md"
MARK = "<!-- The rest of this page is generated. -->\n"

# What a backend says when a scene is unsupported, and what it then lacks.
LACKS = {
    "Version must be 1": "AGAL 2 and later",
    "ForInstances|Instanced": "instancing",
    "profile enhanced": "the `enhanced` profile",
    "streamingLevels": "streaming textures",
    "setFillMode": "wireframe",
    "wireframe with culling": "culled wireframe",
    "uploadFrame": "a way to feed video (our player's limit)",
}


def _table(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> list[str]:
    cells = [[str(cell) for cell in row] for row in (heads, *rows)]
    cells.insert(1, ["---"] * len(cells[0]))
    return ["", *("| " + " | ".join(row) + " |" for row in cells)]


def _score(run: Run, folder: str) -> str:
    passed, wrong, unsupported = (sum(name.startswith(folder) for name in names) for names in (
        run.scenes_that_are("passed"), wrong_scenes(run), run.scenes_that_are("unsupported")))
    return f"{passed} / {f'**{wrong}**' if wrong else 0} / {unsupported}"


def _lack_in(message: str) -> str:
    return next((lack for pattern, lack in LACKS.items() if re.search(pattern, message)), html.escape(message))


def _lacks(run: Run) -> str:
    counts = Counter(_lack_in(run.messages[name]) for name in run.scenes_that_are("unsupported"))
    return ", ".join(f"{lack}: {count}" for lack, count in counts.most_common())


def _fault_cells(fault: Fault, suite: Run) -> list[object]:
    return [f"[`{fault.scene}`](faults/{fault.scene}.json)", fault.what, len(fault.scenes_in(suite))]


def page_text(faults: list[Fault], suites: dict[str, Run]) -> str:
    lines = ["", "## Results"]
    lines += _table(["Backend", "Version", "Pixels judged", "Failed open scenes", "Unsupported for lack of"], (
        [backend, html.escape(run.version), f"{run.judged_share:.1%}", len(run.scenes_that_are("open")), _lacks(run)]
        for backend, run in suites.items()))

    features = sorted({name.split("/")[0] for run in suites.values() for name in run.statuses})
    rows = [["**All**", *(_score(run, "") for run in suites.values())]]
    rows += [[f"[{feature}](suite.md#{feature})", *(_score(run, feature + "/") for run in suites.values())]
             for feature in features]
    lines += ["", "Each cell is passed / **failed** / unsupported.", *_table(["Feature", *suites], rows)]

    for backend, suite in suites.items():
        lines += ["", f"## Faults of {backend}"]
        lines += _table(["Scene", "What is wrong", "Suite scenes", "Evidence"], (
            [*_fault_cells(fault, suite), fault.evidence]
            for fault in faults if fault.backend == backend and fault.evidence != NO_EVIDENCE))

    lines += ["", "## Differences with no Flash evidence", "",
              "Here s3dref's rule is a choice, so the backend need not be wrong."]
    lines += _table(["Backend", "Scene", "What differs", "Suite scenes"], (
        [fault.backend, *_fault_cells(fault, suites[fault.backend])]
        for fault in faults if fault.evidence == NO_EVIDENCE))
    return PAGE.read_text().partition(MARK)[0] + MARK + "\n".join(lines) + "\n"
