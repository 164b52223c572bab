"""The generated part of docs/suite.md."""

import html
from collections import defaultdict

from .allowances import ALLOWANCES
from .catalogue import ROOT
from .scene import Scene
from .script import Script

PAGE = ROOT / "docs/suite.md"
MARK = "<!-- The rest of this page is generated. -->\n"


def _entry(script: Script) -> str:
    path = f"../reference_images/{script.name}"
    picture = f'<img src="{path}.golden.png" height="64" alt="">' if isinstance(script, Scene) else ""
    mark = f" *Open: {script.open_topic}.*" if script.open_topic else ""
    rule = html.escape(script.rule, quote=False)
    return f"| {picture} | [`{script.name.split('/')[1]}`]({path}.json) | {rule}{mark} |"


def page_text(scripts: list[Script]) -> str:
    folders: dict[str, list[Script]] = defaultdict(list)
    for script in scripts:
        folders[script.name.split("/")[0]].append(script)
    lines = ["", "## Allowances", "", "In levels of 255, for every channel of every pixel.", "",
             "| Name | From the derived answer | From llvmpipe | Why |", "| --- | ---: | ---: | --- |"]
    lines += [f"| {each.name} | {each.derived} | {each.gl} | {each.reason} |" for each in ALLOWANCES]
    lines += ["", "## Gallery", "", f"There are {len(scripts)} scenes, of which "
              f"{sum(bool(script.open_topic) for script in scripts)} rest on open behaviour.", ""]
    lines += [f"- [{folder}](#{folder}): {len(members)}" for folder, members in folders.items()]
    for folder, members in folders.items():
        lines += ["", f"### {folder}", "", "| Golden | Scene | Rule |", "| --- | --- | --- |", *map(_entry, members)]
    return PAGE.read_text().partition(MARK)[0] + MARK + "\n".join(lines) + "\n"
