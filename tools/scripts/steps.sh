# shellcheck shell=bash

# Runs the function step_NAME for each name, then prints a table. A step ends at its first failing
# command, and the next one runs all the same. Call it outside any condition, where bash would
# ignore `set -e`.
run_steps() {
  local name started result table='' status=0
  for name in "$@"; do
    if ! declare -F "step_$name" >/dev/null; then
      echo "There is no step '$name'." >&2
      return 2
    fi
  done
  set +e
  for name in "$@"; do
    echo "== $name"
    started=$SECONDS
    (
      set -eo pipefail
      "step_$name"
    )
    case $? in
      0) result=ok ;;
      "$skipped") result=skipped ;;
      124) result='TIMED OUT' status=1 ;;
      *) result=FAILED status=1 ;;
    esac
    table+=$(printf '\n%-12s %-10s %4d s' "$name" "$result" $((SECONDS - started)))
  done
  echo "$table"
  return "$status"
}

# What a step returns if it could not run; the code is Automake's.
readonly skipped=77
