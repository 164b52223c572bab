"""The generated part of docs/scoreboard.md."""

import html
import re
from collections import Counter
from collections.abc import Iterable

from .faults import NO_EVIDENCE, Fault, wrong_scenes
from .runs import BACKENDS, ROOT, Run

PAGE = ROOT / "docs/scoreboard.md"
MARK = "<!-- The rest of this page is generated. -->\n"
SPEED = "\n## Speed\n"  # the last section, which speed.py writes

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


def table(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> list[str]:
    cells = [[str(cell) for cell in row] for row in (heads, *rows)]
    cells.insert(1, ["---"] * len(cells[0]))
    return ["", *("| " + " | ".join(row) + " |" for row in cells)]


def _wrong_features(run: Run) -> str:
    counts = Counter(name.split("/")[0] for name in wrong_scenes(run))
    return ", ".join(f"[{feature}](suite.md#{feature}): {count}" for feature, count in sorted(counts.items())) or "none"


def _lack_in(message: str) -> str:
    return next((lack for pattern, lack in LACKS.items() if re.search(pattern, message)), html.escape(message))


def _lacks(run: Run) -> str:
    counts = Counter(_lack_in(run.messages[name]) for name in run.scenes_that_are("unsupported"))
    return ", ".join(f"{lack}: {count}" for lack, count in counts.most_common())


def _item(fault: Fault, suite: Run) -> str:
    evidence = "" if fault.evidence == NO_EVIDENCE else f", {fault.evidence}"
    link = f"[`{fault.scene.split('/')[-1]}`](faults/{fault.scene}.json)"
    return f"{link}: {fault.what} ({len(fault.scenes_in(suite))}{evidence})"


def page_text(faults: list[Fault], suites: dict[str, Run]) -> str:
    lines = table(["Backend", "Version", "Passed", "Failed", "Unsupported", "Pixels judged"], (
        [backend, html.escape(run.version), len(run.scenes_that_are("passed")), len(wrong_scenes(run)),
         len(run.scenes_that_are("unsupported")), f"{run.judged_share:.1%}"] for backend, run in suites.items()))
    if absent := [backend for backend in BACKENDS if backend not in suites]:
        lines += ["", f"Not run: {', '.join(absent)}."]

    for backend, suite in suites.items():
        if not _lacks(suite) and all(fault.backend != backend for fault in faults):
            continue
        unsupported = f" Unsupported for lack of {_lacks(suite)}." if _lacks(suite) else ""
        lines += ["", f"## Faults of {backend}", "", f"Failed scenes: {_wrong_features(suite)}.{unsupported}", ""]
        lines += [f"- {_item(fault, suite)}"
                  for fault in faults if fault.backend == backend and fault.evidence != NO_EVIDENCE]

    lines += ["", "## Differences with no Flash evidence", "",
              "Here s3dref's rule is a choice, so the backend need not be wrong.", ""]
    lines += [f"- {fault.backend}, {_item(fault, suites[fault.backend])}"
              for fault in faults if fault.evidence == NO_EVIDENCE]
    old = PAGE.read_text()
    return old.partition(MARK)[0] + MARK + "\n".join(lines) + "\n" + "".join(old.partition(SPEED)[1:])
