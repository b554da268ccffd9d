#!/usr/bin/env bash
# Runs a command with a Wine of its own, which is kept in the build folder and stopped afterwards.
# Usage: tests/windows/wine.sh COMMAND...
set -euo pipefail

WINEPREFIX=$(realpath -m "${BUILD:-build}/wine")
# The overrides keep it from fetching .NET and a browser, and from writing the user's menus.
export WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8 WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
unset DISPLAY WAYLAND_DISPLAY
trap 'wineserver -k || :' EXIT

[[ -e $WINEPREFIX/system.reg ]] || { wine wineboot --init 2>/dev/null && wineserver -w; }
# Otherwise each command would start Wine's services anew.
wineserver --persistent
"$@"
