#!/usr/bin/env bash
# Lints the GitHub workflows, and their use of the Action. Debian lacks actionlint; conda-forge has it.
set -euo pipefail
cd "$(dirname "$0")/../.."

PATH=$PATH:$PWD/build/actionlint/bin
if ! command -v actionlint >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "The workflows were not linted: that needs actionlint, or micromamba to install it." >&2
    exit 0
  fi
  micromamba create --yes --quiet --prefix "$PWD/build/actionlint" --channel conda-forge actionlint >&2
fi
actionlint .github/workflows/*.yml
