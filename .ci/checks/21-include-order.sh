#!/usr/bin/env bash
# A folder includes only from itself and from those before it: see docs/architecture.md.
set -euo pipefail

folders=(core/base core/raster core/scene core/render core/logic core/audio core/state
    core/formats core/game core/script platform libretro tools)
status=0

forbid() {
    local folder=$1 other=${2#core/}
    [[ -d $folder ]] || return 0
    if grep -rnE "^ *# *include +\"(\.\./)*(core/)?$other/" "$folder"; then
        echo "$folder may not include from $2" >&2
        status=1
    fi
}

for index in "${!folders[@]}"; do
    for later in "${folders[@]:index+1}" tests; do forbid "${folders[index]}" "$later"; done
done
forbid core/logic core/render
forbid core/audio core/render

# A host sees the engine through its public headers, as anybody else's would.
if grep -rnE '^ *# *include +"' platform/host platform/sdl platform/system/system.h libretro |
    grep -vE '"(platform/(host|sdl)/|libretro/|platform/system/(system|program)\.h|platform/gl/gl\.h)'; then
    echo "a host may include only public headers, and those of the hosts" >&2
    status=1
fi
exit "$status"
