#!/usr/bin/env bash
# Checks the Rust example's format and types, and lints it.
set -euo pipefail
cd "$(dirname "$0")/../.."

PATH=/usr/bin:$PATH # Debian's version, since each release of clippy has new opinions
mkdir -p build
rustfmt --check --edition 2021 examples/bindings/frame_hashes.rs
clippy-driver --edition 2021 --emit metadata --out-dir build --deny warnings examples/bindings/frame_hashes.rs
