#!/usr/bin/env bash
# Checks the Rust example's format and types, and lints it.
set -euo pipefail
cd "$(dirname "$0")/../.."

PATH=/usr/bin:$PATH # Debian's version, since each release of clippy has new opinions
mkdir -p build
for example in examples/bindings/*.rs; do
  rustfmt --check --edition 2021 "$example"
  clippy-driver --edition 2021 --emit metadata --out-dir build --deny warnings "$example"
done
