#!/usr/bin/env bash
# Fills a folder with Kawara's licence and those of the libraries that are built into it.
# Usage: tools/dist/licences.sh FOLDER NAME=FILE...
set -euo pipefail

folder=$1
shift
rm -rf "$folder"
mkdir -p "$folder"

cp LICENSE "$folder/LICENSE.kawara.txt"
for entry in "$@"; do
    # Lua has its licence at the end of a header.
    [[ $entry == *.h ]] && first='/^\* Copyright (C)/' || first=1
    sed -n "$first,\$p" "${entry#*=}" >"$folder/LICENSE.${entry%%=*}.txt"
    [[ -s $folder/LICENSE.${entry%%=*}.txt ]]
done
