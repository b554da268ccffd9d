#!/usr/bin/env bash
# Joins two builds for macOS into one, whose libraries have the code of both.
# Usage: tools/dist/universal.sh OUT FOLDER FOLDER
set -euo pipefail
# shellcheck source=tools/dist/llvm.sh
source "$(dirname "$0")/llvm.sh"

rm -rf "$1"
mkdir -p "$(dirname "$1")"
cp -r "$2" "$1"
for file in "$1"/*.dylib "$1"/lib/*.a; do
    llvm lipo -create "$2${file#"$1"}" "$3${file#"$1"}" -output "$file"
done
