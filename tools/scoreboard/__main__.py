"""python3 -m tools.scoreboard; see docs/scoreboard.md."""

import argparse
import subprocess
import sys
from pathlib import Path

from .faults import contradictions, read_faults
from .page import PAGE, page_text
from .runs import BACKENDS, FOLDERS, ROOT, judge, read_run


def main() -> str | None:
    parser = argparse.ArgumentParser(prog="python3 -m tools.scoreboard", description="Writes docs/scoreboard.md.")
    parser.add_argument("--run", nargs="*", choices=BACKENDS, default=list(BACKENDS), metavar="BACKEND",
                        help=f"judge only these of {', '.join(BACKENDS)}, and keep the others' last results")
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/bin/s3dref")
    parser.add_argument("--results", type=Path, default=ROOT / "build/scoreboard", help="where the JSON is kept")
    options = parser.parse_args()

    try:
        for backend in options.run:
            for folder in FOLDERS:
                judge(options.program.resolve(), backend, folder, options.results)
        suites, trials = ({backend: read_run(backend, folder, options.results) for backend in BACKENDS}
                          for folder in FOLDERS)
    except (OSError, subprocess.CalledProcessError) as error:
        return str(error)
    faults = read_faults()
    if problems := list(contradictions(faults, suites, trials)):
        return "\n".join([*problems, "correct tools/scoreboard/faults.toml, then run again with an empty --run"])
    PAGE.write_text(page_text(faults, suites))
    return None


if __name__ == "__main__":
    sys.exit(main())
