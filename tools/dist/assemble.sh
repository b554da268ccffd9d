#!/usr/bin/env bash
# Puts one device's folder and archive together, from what its build left in stage/.
# Usage: tools/dist/assemble.sh BUILD DEVICE VERSION 'ROM...' [PLAYERS]
set -euo pipefail

build=$1 device=$2 version=$3 players=${5:-}
read -ra roms <<<"$4"
here=$(dirname "$0") dist=$build/dist
folder=$dist/$device name=kawara-$version-$device

rm -rf "$folder"
mkdir -p "$dist"
cp -r "$build/cross/$device/stage" "$folder"
mkdir "$folder"/{roms,include}
((${#roms[@]} == 0)) || cp "${roms[@]}" "$folder/roms"
cp -r core/include/kawara "$folder/include"
[[ -z $players ]] || cp -r "$players" "$folder/players"

[[ $device == windows || $device == macos ]] && system=$device || system=linux

# People copy roms/ to their frontends, in which the menu could launch nothing.
if [[ -e $folder/roms/menu.kawara ]]; then mv "$folder/roms/menu.kawara" "$folder"; fi
[[ $system != macos ]] || rm -f "$folder/menu.kawara"

sed "s/@VERSION@/$version/; s/@DEVICE@/$device/" "$here/README-$system.txt" >"$folder/README.txt"

if [[ $system == linux ]]; then
    cp -r "$here"/{controls,muos,onion} "$folder"
    cp libretro/link.T "$folder/lib"
    mkdir -p "$folder/lib/cmake/kawara"
    cp "$build"/kawaraConfig*.cmake "$folder/lib/cmake/kawara"
    mv "$folder/lib/libkawara.so" "$folder/lib/libkawara.so.$version"
    ln -s "libkawara.so.$version" "$folder/lib/libkawara.so.${version%%.*}"
    ln -s "libkawara.so.${version%%.*}" "$folder/lib/libkawara.so"
fi

if [[ $system == windows ]]; then
    ln -sfn "$device" "$dist/$name"
    (cd "$dist" && rm -f "$name.zip" && zip -qrX "$name.zip" "$name" && rm "$name")
else
    tar -C "$dist" --sort=name --owner=0 --group=0 --numeric-owner \
        --transform "s/^$device/$name/S" -czf "$dist/$name.tar.gz" "$device"
fi
echo "  DIST $folder"
