#!/usr/bin/env bash
# install.sh FOLDER installs the npm packages of FOLDER/package-lock.json, unless they are there already.
set -euo pipefail

[[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && exit
# Node.js from other sources than Debian brings its own npm, which Debian's package would conflict with.
command -v npm >/dev/null || {
  echo "npm is needed: on Debian, apt-get install npm" >&2
  exit 1
}
npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund >&2
