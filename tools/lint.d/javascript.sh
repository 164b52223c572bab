#!/usr/bin/env bash
# Lints the JavaScript and checks its JSDoc types.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=tools/javascript
$tools/install.sh $tools
$tools/node_modules/.bin/eslint --config $tools/eslint.config.mjs --max-warnings 0 \
  harness/report/page tests/players tests/record tests/report bench/diff backends/web packaging/npm \
  --ignore-pattern backends/web/built
$tools/node_modules/.bin/tsc --project $tools
$tools/node_modules/.bin/tsc --project backends/web
