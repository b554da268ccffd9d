#!/usr/bin/env bash
# Builds as on a system that has a C compiler, make and SDL2, and no other library or pkg-config.
cache=${KAWARA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/kawara}
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"

# A system with no Debian mirror takes the makers' own archive, which may have its own checksum.
mkdir -p upstream/tiny-1
echo 'the source' >upstream/tiny-1/tiny.h
tar -C upstream -czf tiny.tar.gz tiny-1
pin() { printf 'version 1\nsha256 %064d\n%s\n' 0 "$2" >"$1.txt"; }
url_of() { echo "url file://$HOME/$1 $(sha256sum <"$1" | cut -d ' ' -f 1)"; }
pin archive "$(url_of tiny.tar.gz)"
pin file "only tiny.h"$'\n'"$(url_of upstream/tiny-1/tiny.h)"
pin changed "url file://$HOME/tiny.tar.gz"
export KAWARA_CACHE=$HOME/cache
for name in archive file; do
    "$repo/tools/source.sh" $name.txt got/$name >log
    cmp got/$name/tiny.h upstream/tiny-1/tiny.h
done
! "$repo/tools/source.sh" changed.txt got/changed >log 2>&1 || fail 'a wrong checksum was taken'

# These come after the pinned sources' headers, and before the system's.
for header in expat cJSON cjson/cJSON zlib zstd spng jpeglib gif_lib vorbis/codec ogg/ogg libretro; do
    mkdir -p "missing/$(dirname $header)"
    echo '#error this system lacks it' >missing/$header.h
done
export C_INCLUDE_PATH=$HOME/missing PKG_CONFIG=false KAWARA_CACHE=$cache

mkdir checkout
git -C "$repo" ls-files -z --cached --others --exclude-standard |
    tar -C "$repo" --null -T - -cf - | tar -C checkout -xf -
cd checkout
make -s -j "${JOBS:-$(nproc)}" CFLAGS=-O0 SYSTEM_LIBRETRO= build/kawara build/kawara_libretro.so >log
make -s -j "${JOBS:-$(nproc)}" -f Makefile.libretro DEBUG=1 >log

for product in build/kawara build/kawara_libretro.so kawara_libretro.so; do
    ! readelf -d $product | grep NEEDED | grep -vE '\[(lib(c|m|dl|pthread|SDL2-2\.0)\.so|ld-)' ||
        fail "$product needs the libraries above"
done
build/kawara render roms/caves --frame 60 -o here.png
"$built/kawara" render roms/caves --frame 60 -o wanted.png
same_picture here.png wanted.png || fail 'it draws another picture'
"$built/tests/frontend" ./kawara_libretro.so roms/keep/main.lua >here.txt
"$built/tests/frontend" "$built/kawara_libretro.so" roms/keep/main.lua | cmp - here.txt
echo 'ok: the command and the core build with no library but SDL2'
