#!/bin/bash
# Sets up, builds, and routes a generated design. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/scripts/setup.sh

configure "$@"
build mikami

example=$build_dir/example
"$build_dir/mikami" generate --nets 3000 -o "$example"
"$build_dir/mikami" route --lef "$example/tech.lef" --lef "$example/cells.lef" \
  --def "$example/placed.def" -o "$example/routed.def" --report "$example/report.json" \
  --view "$example/routed.html"
