#!/usr/bin/env bash
# Unpacks the pinned source archive of a dependency as a folder.
# Usage: tools/source.sh PIN FOLDER
#
# A pin, such as mk/sources/lua.txt, has a `version`, a `sha256`, and places to try in turn:
#   mirror PATH            A file on $DEBIAN_MIRROR, or on the mirror that this system's apt uses.
#   url URL [SHA256]       The makers' own copy, with its checksum if Debian has repacked it.
#   package NAME [SUITE]   The distribution's source package, which apt checks by its signature.
#                          It may be another version, so it comes last, and says so.
# With `only PATH`, that one file is all that is wanted, and a `url` gives it bare.
# Archives are kept in $KAWARA_CACHE, or else in the user's cache folder.
set -euo pipefail

pin=$1 folder=$2
name=$(basename "$pin" .txt)
version=$(sed -n 's/^version //p' "$pin")
checksums=$(grep -oE '[0-9a-f]{64}$' "$pin")
only=$(sed -n 's/^only //p' "$pin")

cache=${KAWARA_CACHE:-${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/kawara}
mkdir -p "$cache" 2>/dev/null && [[ -w $cache ]] || cache=$(dirname "$folder")
archive=$cache/$name-$version.archive

mkdir -p "$(dirname "$folder")"
work=$(realpath "$(mktemp -d "$folder.XXXXXX")")
trap 'rm -rf "$work"' EXIT
as_me=(-o "APT::Sandbox::User=$(id -un)")

# macOS has only the second.
checksum() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi; }

is_pinned() { [[ -f $1 ]] && grep -qxF "$(checksum <"$1" | cut -d ' ' -f 1)" <<<"$checksums"; }

os_release() { sed -n "s/^$1=//p" /etc/os-release 2>/dev/null | tr -d '"'; }

# Those that serve this release of the system, which leaves out other people's repositories.
mirrors() {
    [[ -z ${DEBIAN_MIRROR:-} ]] || { echo "${DEBIAN_MIRROR%/}/" && return; }
    # shellcheck disable=SC2016
    apt-get indextargets --no-release-info --format '$(REPO_URI)' \
        "Release: $(os_release VERSION_CODENAME)" 2>/dev/null | sort -u
}

# Each of these leaves an archive at $work/download.

from_url() {
    if command -v curl >/dev/null; then
        curl --fail --silent --show-error --location --connect-timeout 15 --speed-limit 100 \
            --speed-time 30 --output "$work/download" "$1"
    elif command -v wget >/dev/null; then
        wget --no-verbose --timeout 30 --tries 1 --output-document "$work/download" "$1"
    else
        /usr/lib/apt/apt-helper "${as_me[@]}" download-file "$1" "$work/download"
    fi && is_pinned "$work/download"
}

# By apt's own means where it is there, as those know its proxy.
from_mirror() {
    local mirror helper=/usr/lib/apt/apt-helper
    for mirror in $(mirrors); do
        if [[ -x $helper ]]; then
            "$helper" "${as_me[@]}" download-file "$mirror$1" "$work/download" &&
                is_pinned "$work/download"
        else
            from_url "$mirror$1"
        fi && return
    done
    return 1
}

# With a state of its own, apt needs no root and changes nothing on the system.
from_package() {
    local home=$work/apt mirror keyring found
    keyring=/usr/share/keyrings/$(os_release ID)-archive-keyring.gpg
    local apt=(apt-get -qq "${as_me[@]}" -o "Dir::Etc::SourceList=$home/sources.list"
        -o "Dir::Etc::SourceParts=$home/none" -o "Dir::State::Lists=$home/lists"
        -o "Dir::State::status=/dev/null" -o "Dir::Cache=$home/cache")
    for mirror in $(mirrors); do
        rm -rf "$home"
        mkdir -p "$home"/{none,lists/partial,cache/archives/partial}
        echo "deb-src [signed-by=$keyring] $mirror ${2:-$(os_release VERSION_CODENAME)} main" \
            >"$home/sources.list"
        (cd "$home" && "${apt[@]}" update && "${apt[@]}" source --only-source --download-only "$1") ||
            continue
        for found in "$home"/*.orig.tar.{gz,xz,bz2}; do
            [[ -f $found ]] && mv "$found" "$work/download" && return
        done
    done
    return 1
}

download() {
    local kind place suite
    while read -r kind place suite; do
        [[ $kind == mirror || $kind == url || $kind == package ]] || continue
        rm -f "$work/download"
        "from_$kind" "$place" "$suite" </dev/null >>"$work/log" 2>&1 && return
        echo "$kind $place: no archive with the right checksum" >>"$work/log"
    done <"$pin"

    cat "$work/log" >&2
    echo "Could not get $name $version. Unpack its source yourself, and give make" \
        "SOURCE_$name=FOLDER." >&2
    return 1
}

if ! is_pinned "$archive"; then
    echo "  GET $name $version"
    download
    if is_pinned "$work/download"; then
        cp "$work/download" "$archive.$$" && mv "$archive.$$" "$archive"
    else
        echo "$name $version is not to be had, so this build uses the distribution's source." >&2
        archive=$work/download
    fi
fi

# Another make may have done the same meanwhile. A folder is whole or is not there.
unpacked=$work/unpacked/$(basename "$folder")
mkdir -p "$unpacked"
if [[ -z $only ]]; then
    tar -xf "$archive" -C "$unpacked" --strip-components=1 --no-same-owner
elif member=$(tar -tf "$archive" 2>/dev/null | grep "/$only\$"); then
    tar -xOf "$archive" "$member" >"$unpacked/${only##*/}"
else
    cp "$archive" "$unpacked/${only##*/}"
fi
mv "$unpacked" "$(dirname "$folder")" 2>/dev/null || [[ -d $folder ]]
