#!/usr/bin/env bash
# install.sh FOLDER installs the npm packages of FOLDER/package-lock.json, unless they are there already.
set -euo pipefail

[[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && exit
# Node.js from other sources than Debian brings its own npm, which Debian's package would conflict with.
if ! command -v npm >/dev/null; then
  # shellcheck source=tools/packages.sh
  source "$(dirname "${BASH_SOURCE[0]}")/../packages.sh"
  require_packages npm
fi
npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund >&2
