#!/usr/bin/env bash
# compare_paths.sh PROGRAM FOLDER: fails unless every path of the folder's .scen files has its
# published length, to within 0.02.
set -euo pipefail

for scenario in "$2"/*.map.scen; do
    "$1" paths "${scenario%.scen}" "$scenario" | paste - <(tail -n +2 "$scenario") |
        awk -F '\t' -v name="${scenario##*/}" '
            { off = $1 - $NF; if (off < 0) off = -off; if (off > worst) worst = off }
            $1 == "" || NF < 2 || off > 0.02 {
                wrong++
                printf "%s:%d: got %s, published %s\n", name, NR + 1, $1, $NF
            }
            END {
                printf "paths: %s: %d of %d optimal, at most %.4f off\n", name, NR - wrong, NR, worst
                exit wrong || !NR
            }'
done
