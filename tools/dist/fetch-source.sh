#!/usr/bin/env bash
# Unpacks a Debian source package, with its patches, as a folder.
# Usage: tools/dist/fetch-source.sh PACKAGE FOLDER
set -euo pipefail
# shellcheck source=tools/dist/debian.sh
source "$(dirname "$0")/debian.sh"

package=$1 folder=$2
parent=$(dirname "$folder")
mkdir -p "$parent"
exec 9>"$parent/lock"
flock 9
[[ ! -d $folder ]] || exit 0

echo "  GET $package"
private_apt "$parent/apt" deb-src amd64
download=$parent/download
rm -rf "$download"
mkdir "$download"
(cd "$download" && "${apt[@]}" source --only-source --download-only "$package" >/dev/null)
# apt has checked the files against the signed index.
dpkg-source -q --no-check -x "$download"/*.dsc "$download/unpacked" >/dev/null 2>&1
mv "$download/unpacked" "$folder"
rm -rf "$download"
