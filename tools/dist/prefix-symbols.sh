#!/usr/bin/env bash
# Gives the libraries that are compiled into a static library names of their own. A program can then
# have its own crc32, or link another FreeType. Usage: prefix-symbols.sh NM OBJCOPY ARCHIVE
set -euo pipefail

nm=$1 objcopy=$2 archive=$3
names=$(mktemp)
trap 'rm -f "$names"' EXIT

# Their objects are named LIBRARY-FILE.o. On macOS, every symbol starts with an underscore. Those
# with other signs in them are the compiler's, but MinGW's .refptr.NAME must follow its NAME.
"$nm" -A -P -g --defined-only "$archive" 2>/dev/null |
    sed -nE 's/^.*\[[a-z0-9]+-[^]]*\.o\]: ([A-Za-z0-9_]+) .*/\1/p' | sort -u |
    sed -E 's/^(_?)(.*)/& \1kwr_with_\2\n.refptr.& .refptr.\1kwr_with_\2/' >"$names"
[[ ! -s $names ]] || "$objcopy" --redefine-syms="$names" "$archive"
