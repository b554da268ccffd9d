#!/usr/bin/env bash
# Prints C source that holds files, as an array of kwr_memory_file that ends with a NULL path.
# Usage: tools/embed.sh HEADER ARRAY NAME=FILE...
set -euo pipefail

header=$1 array=$2
shift 2
echo "#include \"$header\""
index=0
for entry in "$@"; do
    echo "static const unsigned char ${array}_$((index++))[] = {"
    od -An -v -tu1 "${entry#*=}" | sed -E 's/ *([0-9]+)/\1,/g'
    echo '0};'
done
echo "const kwr_memory_file ${array}[] = {"
index=0
for entry in "$@"; do
    echo "{\"${entry%%=*}\", ${array}_$index, sizeof ${array}_$index - 1},"
    index=$((index + 1))
done
echo '{0}};'
