"""python3 -m tools.scoreboard; see docs/scoreboard.md."""

import argparse
import subprocess
import sys
from pathlib import Path

from .faults import contradictions, read_faults
from .page import PAGE, page_text
from .runs import BACKENDS, FOLDERS, ROOT, gl_drivers, has_results, is_present, judge, read_run


def main() -> str | None:
    parser = argparse.ArgumentParser(prog="python3 -m tools.scoreboard", description="Writes docs/scoreboard.md.")
    parser.add_argument("--run", nargs="*", choices=BACKENDS, default=list(BACKENDS), metavar="BACKEND",
                        help=f"judge only these of {', '.join(BACKENDS)}, and keep the others' last results")
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/bin/s3dref")
    parser.add_argument("--results", type=Path, default=ROOT / "build/scoreboard", help="where the JSON is kept")
    parser.add_argument("--angle", type=Path, default=ROOT / "build/angle", help="where Chromium's package is unpacked")
    options = parser.parse_args()
    program, drivers = options.program.resolve(), gl_drivers(options.angle.resolve())

    try:
        for backend in options.run:
            if backend in drivers and not is_present(program, backend, drivers[backend]):
                print(f"skipping {backend}, which is absent; docs/backends.md says how to get it", file=sys.stderr)
            else:
                judge(program, backend, drivers.get(backend, {}), options.results)
        judged = [backend for backend in BACKENDS if has_results(backend, options.results)]
        suites, trials = ({backend: read_run(backend, folder, options.results) for backend in judged}
                          for folder in FOLDERS)
    except (OSError, subprocess.CalledProcessError) as error:
        return str(error)
    if not judged:
        return f"{options.results} has no results"
    faults = read_faults()
    if problems := list(contradictions(faults, suites, trials)):
        return "\n".join([*problems, "correct tools/scoreboard/faults.toml, then run again with an empty --run"])
    PAGE.write_text(page_text([fault for fault in faults if fault.backend in judged], suites))
    return None


if __name__ == "__main__":
    sys.exit(main())
