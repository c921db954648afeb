#!/bin/bash
# Sets up, builds, and runs the tests. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/scripts/setup.sh

configure "$@"
build all
ctest --test-dir "$build_dir" --output-on-failure --no-tests=error --timeout 600
