#!/usr/bin/env bash
# Runs libFuzzer on each target in turn, and adds a line to BUILD/runs.tsv: the target, its CPU
# seconds and its executions. Usage: run.sh BUILD SECONDS [TARGET...]
set -u
build=$1 seconds=$2
shift 2
(($#)) || mapfile -t all < <("$build/fuzzer")

# libFuzzer's entropic schedule takes half the time of targets that reach as much code as these.
failures=0
TIMEFORMAT='cpu: %U %S'
for target in "$@" "${all[@]}"; do
    corpus=$build/corpus/$target log=$build/$target.log
    mkdir -p "$corpus" "$build/finds"
    if ! { time TARGET=$target UBSAN_OPTIONS=print_stacktrace=1 "$build/fuzzer" "$corpus" \
        "$build/tests/fuzz-seeds/$target" -max_total_time="$seconds" -max_len=8192 \
        -timeout="${TIMEOUT:-20}" -entropic=0 -print_final_stats=1 \
        -artifact_prefix="$build/finds/$target-"; } 2>"$log"; then
        grep -E 'broken:|runtime error|SUMMARY|written to' "$log"
        failures=$((failures + 1))
    fi
    awk -v OFS='\t' -v target="$target" '/^stat::number_of_executed_units/ { runs = $2 }
        /^cpu: / { print target, $2 + $3, runs + 0 }' "$log" | tee -a "$build/runs.tsv"
done
((failures == 0))
