#!/usr/bin/env bash
# Puts one device's folder and archive together.
# Usage: tools/dist/assemble.sh DIST DEVICE VERSION 'FILE...' 'ROM...' 'NAME=LICENCE...'
set -euo pipefail

dist=$1 device=$2 version=$3
read -ra files <<<"$4"
read -ra roms <<<"$5"
read -ra licences <<<"$6"
here=$(dirname "$0") folder=$dist/$device

rm -rf "$folder"
mkdir -p "$folder"/{roms,licenses}
cp "${files[@]}" "$folder"
((${#roms[@]} == 0)) || cp "${roms[@]}" "$folder/roms"
cp -r "$here"/{controls,muos,onion} "$folder"
sed "s/@VERSION@/$version/; s/@DEVICE@/$device/" "$here/README.txt" >"$folder/README.txt"

cp LICENSE "$folder/licenses/LICENSE.kawara.txt"
for entry in "${licences[@]}"; do
    # Lua has its licence at the end of a header.
    [[ $entry == *.h ]] && first='/^\* Copyright (C)/' || first=1
    sed -n "$first,\$p" "${entry#*=}" >"$folder/licenses/LICENSE.${entry%%=*}.txt"
    [[ -s $folder/licenses/LICENSE.${entry%%=*}.txt ]]
done

name=kawara-$version-$device
tar -C "$dist" --sort=name --owner=0 --group=0 --numeric-owner --transform "s/^$device/$name/" \
    -czf "$dist/$name.tar.gz" "$device"
echo "  DIST $folder"
