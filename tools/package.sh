#!/bin/bash
# Sets up, builds, and makes a .deb and a tarball in build/packages. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/scripts/setup.sh

install_packages dpkg-dev file
configure "$@"
build mikami
cpack --config "$build_dir/CPackConfig.cmake" -B "$build_dir/packages"
