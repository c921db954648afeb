#!/bin/bash
# Runs the four fuzzers side by side, from the seeds beside this script and a fixed random seed.
#
#   tests/fuzz/run.sh BINARIES OUT LIMIT...    LIMIT is libFuzzer's: -runs=N or -max_total_time=S
#
# OUT gets a log for each, and any input that fails. Give that input to the fuzzer to repeat it.
set -euo pipefail
here=$(dirname "$0")
binaries=$1
out=$2
shift 2
mkdir -p "$out"
corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT

# A few words may stand for as many shapes as docs/limits.md allows, which takes this long and this
# much memory under the sanitizers.
limits=(-timeout=120 -rss_limit_mb=12000)

declare -A pids
for reader in lef def guide grid; do
  mkdir "$corpus/$reader"
  # Every word of the seeds is a word of the dictionary.
  cat "$here/seeds/$reader"/* | tr -s '[:space:]' '\n' | LC_ALL=C grep -x '[]!#-[^-~]\{1,40\}' |
    sort -u | sed 's/.*/" & "/' >"$corpus/$reader.dict"
  OMP_NUM_THREADS=1 "$binaries/fuzz_$reader" -seed=1 -max_len=8192 "${limits[@]}" "$@" \
    -dict="$corpus/$reader.dict" -artifact_prefix="$out/$reader-" \
    "$corpus/$reader" "$here/seeds/$reader" >"$out/$reader.log" 2>&1 &
  pids[$reader]=$!
done

status=0
for reader in "${!pids[@]}"; do
  if wait "${pids[$reader]}"; then
    echo "$reader: $(grep '^Done' "$out/$reader.log")"
  else
    status=1
    echo "$reader: FAILED"
    tail -n 40 "$out/$reader.log"
  fi
done
exit "$status"
