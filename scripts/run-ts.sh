#!/usr/bin/env bash
# Runs a TypeScript file in Node, from the root of the repository. The bundle lies two folders down, as the tests do.
set -euo pipefail
bundle=target/scripts/$(basename "$1" .ts).mjs
npx esbuild "$1" --bundle --platform=node --format=esm --packages=external --log-level=warning --outfile="$bundle"
exec node "$bundle" "${@:2}"
