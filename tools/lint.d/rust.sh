#!/usr/bin/env bash
# Checks the crate's format and types, and lints it.
set -euo pipefail
cd "$(dirname "$0")/../../packaging/rust"

PATH=/usr/bin:$PATH # Debian's version, since each release of clippy has new opinions
export CARGO_HOME=$PWD/../../build/cargo CARGO_TARGET_DIR=../../build/rust DOCS_RS=1 # the last: link nothing
cargo fmt --check
cargo clippy --quiet --offline --all-targets -- --deny warnings
