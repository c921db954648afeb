#!/bin/bash
# Takes a Verilog design through qflow, with Mikami in the place of qrouter.
#
#   MIKAMI=build/mikami tests/flows/qflow_test.sh
set -Eeuo pipefail
here=$(realpath "$(dirname "$0")")
MIKAMI=$(realpath "$MIKAMI")
hook=$(realpath "$here/../../tools/flows/qflow")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "Line $LINENO failed." >&2; tail -n 30 qflow.log >&2' ERR
cd "$work"

flow() { qflow -T osu018 "$@" blinker >qflow.log 2>&1; }
refute() { if "$@"; then return 1; fi; }
routed_nets() { sed -n '/^NETS/,/^END NETS/p' layout/blinker.def; }

mkdir source synthesis layout log
cp "$here/blinker.v" source
# The line that docs/flows.md gives, but for the folder.
grep '^if .*bindir=' "$here/../../docs/flows.md" |
  sed "s|bindir=.*|bindir=$hook|" >project_vars.sh

echo "-- From Verilog to a layout that passes DRC and LVS"
flow synthesize place route backanno migrate drc lvs
grep 'Mikami: the result is clean' log/route.log
grep -x 'drc = 0' log/drc.log
grep 'Circuits match uniquely' log/lvs.log
grep -x 'Total errors = 0' log/lvs.log

echo "-- The timing step has a wire delay from the RC file for every pin that is driven"
grep 'maximum clock frequency' log/post_sta.log
receivers=$(($(routed_nets | grep -c '^ *( ') - $(routed_nets | grep -c '^- ')))
delays=$(awk 'NF == 0 { line = 0 } NF > 0 && ++line > 2 && $2 > 0' synthesis/blinker.dly | wc -l)
echo "$receivers pins, $delays delays"
((receivers > 0 && delays == receivers))

echo "-- The script's layer count and obstructions are kept to"
cp layout/blinker.cfg original.cfg
grep -q 'metal4 ( [0-9 ]*) (' <(routed_nets)
for edit in 's/{layers 6}/{layers 3}/' 's/^read_def/obstruction -9 -9 999 999 metal4\n&/'; do
  sed "$edit" original.cfg >layout/blinker.cfg
  flow route
  grep 'Mikami: the result is clean' log/route.log
  refute grep 'metal4 ( [0-9 ]*) (' <(routed_nets)
done

echo "-- A result that is not clean stops the flow, and so does a script that cannot be followed"
sed 's/{layers 6}/{layers 1}/' original.cfg >layout/blinker.cfg
MIKAMI_OPTIONS='--time-limit 1' flow route || true
grep 'Not all nets were routed' log/route.log
grep -q 'violation type' layout/failed.out
sed 's/^read_def/ignore clock\n&/' original.cfg >layout/blinker.cfg
flow route || true
grep 'Mikami failed: .*ignore' log/route.log
grep 'stopped due to error' log/route.log
