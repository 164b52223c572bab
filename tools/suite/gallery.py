"""The generated part of docs/suite.md."""

from collections import defaultdict

from .catalogue import ROOT
from .script import Script

PAGE = ROOT / "docs/suite.md"
MARK = "<!-- The rest of this page is generated. -->\n"


def _entry(script: Script) -> str:
    path, name = f"../reference_images/{script.name}", script.name.split("/")[1]
    pictures = script.golden_endings()[:-1]
    label = f"![{name}]({path}{pictures[-1]})" if pictures else f"`{name}`"
    return f"[{label}]({path}.json)"


def page_text(scripts: list[Script]) -> str:
    folders: dict[str, list[Script]] = defaultdict(list)
    for script in scripts:
        folders[script.name.split("/")[0]].append(script)
    open_scenes = sum(bool(script.open_topic) for script in scripts)
    lines = ["", "## Gallery", "", f"There are {len(scripts)} scenes, of which {open_scenes} rest on open behaviour. "
             "Each last frame links to its scene."]
    for folder, members in folders.items():
        lines += ["", f"### {folder}", "", *map(_entry, members)]
    return PAGE.read_text().partition(MARK)[0] + MARK + "\n".join(lines) + "\n"
