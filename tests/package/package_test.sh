#!/bin/bash
# Uses the packages and the library as a stranger would, outside the checkout.
#
#   tests/package/package_test.sh PACKAGES    PACKAGES is the folder that tools/package.sh fills
set -euo pipefail
packages=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export CMAKE_GENERATOR=Ninja

route_example() {
  "$1/bin/mikami" generate --nets 300 -o .
  "$1/bin/mikami" route -q --lef tech.lef --lef cells.lef --def placed.def -o "$2" >/dev/null
}

# Builds the program in the folder, and expects the command's own result of it.
run_consumer() {
  cmake --build "$1" --parallel "$(nproc)" >"$1/build.log" || { cat "$1/build.log"; return 1; }
  rm -f routed.def
  "$1/route_it"
  cmp routed.def by_tarball.def
}

echo "-- The tarball and the .deb route the example"
mkdir tarball
tar -xzf "$packages"/mikami-*.tar.gz -C tarball --strip-components=1
route_example tarball by_tarball.def
dpkg-deb --extract "$packages"/mikami_*.deb deb
dpkg-deb --field "$packages"/mikami_*.deb Depends | grep libgomp
route_example deb/usr by_deb.def
cmp by_deb.def by_tarball.def
if grep -rlF "$root" --include='*.cmake' tarball deb; then exit 1; fi

echo "-- The installed hook finds the installed program"
printf '%s\n' 'read_lef tech.lef' 'read_lef cells.lef' 'read_def placed.def' write_def >placed.cfg
env -u MIKAMI tarball/share/mikami/qflow/qrouter -s placed.cfg >/dev/null
cmp placed_route.def by_tarball.def

echo "-- The program in docs/library.md, against the package"
mkdir consumer
cp "$root/tests/package/consumer/CMakeLists.txt" consumer
awk '/^```/ { if (inside) exit; inside = /cpp/; next } inside' "$root/docs/library.md" \
  >consumer/route_it.cpp
cmake -S consumer -B from_package --log-level=WARNING -DCMAKE_PREFIX_PATH="$work/tarball"
run_consumer from_package

echo "-- The same, from a git URL"
git init -q -b main origin
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar -C "$root" --null --ignore-failed-read -T - -c | tar -C origin -x
git -C origin add .
git -C origin -c user.name=test -c user.email= commit -q -m Snapshot
# The first run clones. A build folder inside the clone then has the checkout's relative paths, so
# that ccache has every object already.
from_git=fetched/mikami-src/build
for folder in cloning "$from_git"; do
  cmake -S consumer -B "$folder" --log-level=WARNING -DMIKAMI_URL="file://$work/origin" \
    -DFETCHCONTENT_BASE_DIR="$work/fetched" -DMIKAMI_CUDA=OFF -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
done
run_consumer "$from_git"
