"""python3 -m tools.suite COMMAND; see docs/suite.md."""

import argparse
import sys
from pathlib import Path

from . import depth_stencil, faults, gallery
from .catalogue import ROOT, SUITE, all_scenes
from .png import pixel_rows
from .script import Script
from .verify import unchecked, verify


def generated_files(scripts: list[Script]) -> dict[Path, str]:
    files = {SUITE / f"{script.name}.json": script.text() for script in scripts}
    return files | {gallery.PAGE: gallery.page_text(scripts)}


def reading_files(scripts: list[Script]) -> dict[Path, bytes]:
    return {(SUITE / script.name).parent / name: data
            for script in scripts for name, data in script.reading_files().items()}


def strays(scripts: list[Script]) -> list[Path]:
    known = {SUITE / (script.name + ending) for script in scripts for ending in (".json", *script.golden_endings())}
    return sorted(set(SUITE.glob("*/*")) - known - set(reading_files(scripts)))


def generate(scripts: list[Script]) -> None:
    for path, text in generated_files(scripts).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    for path, data in reading_files(scripts).items():
        path.write_bytes(data)
    for path in strays(scripts):
        path.unlink()


def is_current(scripts: list[Script]) -> bool:
    problems = [f"{path} is not what the generator writes" for path, text in generated_files(scripts).items()
                if not path.exists() or path.read_text() != text]
    problems += [f"{path} is not what the generator draws" for path, data in reading_files(scripts).items()
                 if not path.exists() or pixel_rows(path.read_bytes()) != pixel_rows(data)]
    problems += [f"{path} belongs to no generated scene" for path in strays(scripts)]
    problems += [f"{script.name} or its golden has changed since it was checked" for script in unchecked(scripts)]
    print("\n".join([*problems, "run: python3 -m tools.suite update"]) if problems else "the suite is current")
    return not problems


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python3 -m tools.suite", description="Keeps reference_images/.")
    commands = parser.add_subparsers(dest="command", required=True)
    update = commands.add_parser("update", help="write the scenes and the gallery; check and store new goldens")
    update.add_argument("--program", type=Path, default=ROOT / "build/release/bin/s3dref")
    update.add_argument("--all", action="store_true", help="also check the scenes that have not changed")
    commands.add_parser("current", help="fail unless all is as generated and checked")
    buffers = commands.add_parser("depth-stencil", help="fail unless depth and stencil are as derived")
    buffers.add_argument("printer", type=Path, help="a build's bin/print_depth_stencil")
    inject = commands.add_parser("faults", help="fail unless the suite catches every fault")
    inject.add_argument("--build", type=Path, default=ROOT / "build/release", help="a build made with Ninja")
    commands.add_parser("faults-apply", help="fail unless every fault still fits the source")
    options = parser.parse_args()

    if options.command == "faults":
        return faults.all_are_caught(options.build.resolve())
    if options.command == "faults-apply":
        print(f"faults fit {len(faults.faulted_sources(faults.read_faults()))} files")
        return True
    scripts = all_scenes()
    if options.command == "current":
        return is_current(scripts)
    if options.command == "depth-stencil":
        return depth_stencil.all_agree(options.printer.resolve(), scripts)
    if not options.program.is_file():
        parser.error(f"{options.program} is missing; run ./dev build, or give --program")
    generate(scripts)
    return verify(options.program.resolve(), scripts, scripts if options.all else unchecked(scripts))


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
