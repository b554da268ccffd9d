#!/usr/bin/env bash
# Runs Criterion programs and prints one total. Usage: [FILTER=PATTERN] tests/run.sh PROGRAM...
set -u

passed=0 failed=0
for program in "$@"; do
    report=$program.tap
    rm -f "$report"
    "$program" --timeout 120 --tap="$report" ${FILTER:+--filter "$FILTER"}
    status=$?
    good=$(grep '^ok' "$report" | grep -vc '# SKIP')
    bad=$(grep -c '^not ok' "$report")
    # A program that fails outside its tests, or runs none, counts as one failure.
    if ((bad == 0)) && { ((status != 0)) || [[ $good == 0 && -z ${FILTER:-} ]]; }; then
        echo "$program: exit status $status after $good tests" >&2
        bad=1
    fi
    passed=$((passed + good)) failed=$((failed + bad))
done
echo "$passed passed, $failed failed"
((failed == 0 && passed > 0))
