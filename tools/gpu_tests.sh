#!/bin/bash
# Runs everything that needs a GPU, with binaries that may have been built on another machine.
#
#   tools/gpu_tests.sh BINARIES DESIGNS [STEP...]
#
# BINARIES is a folder with mikami, cuda_tests and e2e_tests. DESIGNS is the folder of designs.tsv.
# The steps are tests, bytes, bytes_large, technologies, verify, grids, memcheck, racecheck and
# time; by default, all. Each is stopped after MIKAMI_STEP_SECONDS (default 120).
set -euo pipefail

if (($# < 2)); then
  sed -n '2,8s/^# \?//p' "$0" >&2
  exit 2
fi
root=$(dirname "$0")/..
binaries=$1
designs=$2
shift 2
source "$root/tools/scripts/steps.sh"

limit=${MIKAMI_STEP_SECONDS:-120}
cores=$(nproc)
# The sanitizers slow kernels down by orders of magnitude.
sanitized_nets=20
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

bench() {
  timeout "$limit" python3 "$root/benchmarks/bench.py" --mikami "$binaries/mikami" \
    --designs "$designs" "$@"
}

# GoogleTest exits 0 if its tests skip, or if there are none.
run_gpu_tests() {
  timeout "$limit" "$@" --gtest_brief=1 2>&1 | tee "$scratch/tests.log"
  if grep -q SKIPPED "$scratch/tests.log" || ! grep -q 'PASSED  \] [1-9]' "$scratch/tests.log"; then
    echo "$1 did not run its GPU tests." >&2
    return 1
  fi
}

sanitize() {
  "$binaries/mikami" generate --nets "$sanitized_nets" -o "$scratch"
  timeout "$limit" compute-sanitizer --tool "$1" --error-exitcode 1 --print-limit 10 \
    "$binaries/mikami" route --quiet --backend cuda --lef "$scratch/tech.lef" \
    --lef "$scratch/cells.lef" --def "$scratch/placed.def" -o "$scratch/routed.def" 2>&1 |
    tee "$scratch/sanitizer.log"
  # Hazards that are only warnings leave the exit code at 0.
  grep -q 'SUMMARY: 0 ' "$scratch/sanitizer.log"
}

step_tests() {
  run_gpu_tests "$binaries/cuda_tests"
  run_gpu_tests "$binaries/e2e_tests" '--gtest_filter=Gpu*'
}

step_bytes() {
  bench ng45_gcd ng45_gcd_dense ispd18_test1 ispd18_test1:no-guide --repeats 2 \
    --on cuda:2 "cuda:$cores" cpu:2 "cpu:$cores"
}

step_bytes_large() { bench ng45_aes --on cuda:2 "cuda:$cores" "cpu:$cores"; }

step_technologies() {
  bench ispd19_sample4 sky130hd_gcd gf180_pll ihp_counter_ndr asap7_gcd osu018_spimemio \
    --on cuda:2 "cpu:$cores"
}

step_verify() { bench ng45_gcd_dense ispd18_test1 --on cuda --verify; }

# The profile fails if any strategy of its sweep differs from the serial routers.
step_grids() {
  local grid=(--quiet --backend cuda --grid "$scratch/maze.grid" --netlist "$scratch/maze.nl")
  "$binaries/mikami" generate --grid 1000x700 --nets 100 -o "$scratch"
  for search in cheapest mikami; do
    timeout "$limit" "$binaries/mikami" route "${grid[@]}" --search "$search" --verify \
      -o "$scratch/maze.route"
  done
  timeout "$limit" "$binaries/mikami" profile "${grid[@]}" --searches 100 --repeats 1
}

step_memcheck() { sanitize memcheck; }

step_racecheck() { sanitize racecheck; }

step_time() { bench ng45_aes --on cuda:2 --repeats 3 --stages; }

if (($# == 0)); then set -- tests bytes bytes_large technologies verify grids memcheck racecheck time; fi
run_steps "$@"
