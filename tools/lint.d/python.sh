#!/usr/bin/env bash
# Lints the Python and checks its types.
set -euo pipefail
cd "$(dirname "$0")/../.."

flake8 --max-line-length 120 tools/scoreboard tools/suite examples/bindings examples/clear_backend.py tests/cli bench/oracle
mypy --strict --python-version 3.11 --cache-dir build/mypy --package tools.scoreboard --package tools.suite
mypy --strict --python-version 3.11 --cache-dir build/mypy examples/bindings examples/clear_backend.py tests/cli bench/oracle
