#!/usr/bin/env bash
# Names or installs the missing packages of some groups, which are the files in mk/packages.
# Usage: tools/packages.sh check|install GROUP...
set -euo pipefail

action=$1
shift
lists=$(dirname "$0")/../mk/packages

is_present() {
    case $1 in
    pc) "${PKG_CONFIG:-pkg-config}" --exists "$2" 2>/dev/null ;;
    bin) command -v "$2" >/dev/null ;;
    header) echo "#include <$2>" | cc -E -x c - >/dev/null 2>&1 ;;
    file) compgen -G "$2" >/dev/null ;;
    *) echo "$0: unknown probe '$1'" >&2 && exit 2 ;;
    esac
}

missing=() welcome=()
for group in "$@"; do
    while read -r package probe name; do
        if [[ -z $package || $package == \#* ]]; then continue; fi
        if [[ $package == \?* ]]; then
            welcome+=("${package#\?} $probe $name")
        else
            is_present "$probe" "$name" || missing+=("$package")
        fi
    done <"$lists/$group.txt"
done
((${#missing[@]})) || exit 0

echo "Missing packages: ${missing[*]}" >&2
if [[ $action == check ]] || ! command -v apt-get >/dev/null; then
    echo "On Debian or Ubuntu: sudo apt-get install ${missing[*]}" >&2
    exit 1
fi
echo "Installing them with apt-get." >&2
as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
for entry in "${welcome[@]}"; do
    read -r package probe name <<<"$entry"
    is_present "$probe" "$name" || ! apt-cache show "$package" 2>/dev/null | grep -c ^Filename >/dev/null ||
        missing+=("$package")
done
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
