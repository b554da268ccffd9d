#!/usr/bin/env bash
# Installs into a folder, uses what is there from outside the checkout, and uninstalls.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"

make_in_repo() { make -s -C "$repo" "$1" DESTDIR="$HOME/stage" PREFIX="$HOME/prefix" >log; }
make_in_repo install
ln -s "$HOME/stage$HOME/prefix" prefix
export PATH=$HOME/prefix/bin:$PATH PKG_CONFIG_PATH=$HOME/prefix/lib/pkgconfig SDL_VIDEODRIVER=dummy

kawara starter --frames 3 --mute
kawara new game >log
kawara check game >log
for word in $(kawara --help | grep -oE -- '--[a-z]+|^  kawara [a-z-]+' | sed 's/  kawara //'); do
    grep -qF -- "${word//-/\\-}" prefix/share/man/man1/kawara.1 || fail "the manual page lacks $word"
done

build() {
    local flags
    read -ra flags <<<"$(pkg-config --cflags --libs "$1")"
    cc -Wall -Wextra -Werror "${@:2}" "${flags[@]}"
}
printf '#include <kawara/kawara.h>\n#include <stdio.h>\nint main(void) { puts(kwr_version()); }\n' >version.c
build kawara version.c -o version
[[ $(LD_LIBRARY_PATH=prefix/lib ./version) == "$(pkg-config --modversion kawara)" ]] || fail 'wrong version'
[[ $(readelf -d version) == *libkawara.so.[0-9]* ]] || fail 'the library has no versioned name'

first_example() { awk '/^```/ { if (inside) exit; inside = $0 == "```c"; next } inside' "$repo/docs/$1"; }
first_example c.md >frame.c
build kawara frame.c -o frame
(cd game && LD_LIBRARY_PATH=../prefix/lib ../frame && test -s frame.png)

# A static link, as C++.
cat >all.cpp <<'END'
#include <kawara/kawara.h>
int main() {
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    kwr_engine *engine;
    kwr_map map;
    return kwr_engine_create(&desc, &engine) || kwr_map_load(engine, "game/level.tmx", &map);
}
END
read -ra flags <<<"$(pkg-config --cflags --static --libs kawara)"
c++ -std=c++20 -Wall -Wextra -Wpedantic -Werror all.cpp "${flags[@]/#-lkawara/-l:libkawara.a}" -o static
./static
# The libraries that are compiled into it do not clash with a program's own.
! nm -g --defined-only prefix/lib/libkawara.a | grep -E ' [A-Z] ' | grep -vE ' _?kwr_' >log ||
    fail 'the static library defines names that are not ours'

first_example games-in-c.md >walk.c
build kawara-player walk.c -o walk
./walk --frames 3 --mute
build kawara-libretro -shared -fPIC walk.c -o walk_libretro.so
"$built/tests/trace" ./walk_libretro.so - 1 30 rollback >log
build kawara-console walk.c -o walk-console
./walk-console --help >log

# A CMake project, with the installed library and with the checkout as a subdirectory. It has no C of
# its own, and links Kawara into a shared library.
mkdir project
cat >project/plugin.cpp <<'END'
#include <kawara/kawara.h>
int run() {
    kwr_engine *engine;
    kwr_scene scene;
    uint32_t pixel;
    kwr_target target = {&pixel, 4, KWR_XRGB8888, {0, 0, 1, 1}};
    return kwr_engine_create(0, &engine) || kwr_scene_create(engine, 0, &scene) || kwr_step(engine) ||
           kwr_render(engine, &target);
}
END
echo 'int run(); int main() { return run(); }' >project/main.cpp
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.14)
project(user CXX)
if(CHECKOUT)
  include(FetchContent)
  FetchContent_Declare(kawara SOURCE_DIR "${CHECKOUT}")
  FetchContent_MakeAvailable(kawara)
else()
  find_package(kawara 1.0 REQUIRED)
endif()
add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin kawara::kawara)
add_executable(user main.cpp)
target_link_libraries(user plugin)
END
for source in "-DCMAKE_PREFIX_PATH=$HOME/prefix" "-DCHECKOUT=$repo"; do
    rm -rf project/out
    cmake -S project -B project/out "$source" >log
    cmake --build project/out -j "$(nproc)" >log
    project/out/user
done

make_in_repo uninstall
[[ -z $(find stage ! -type d) ]] || fail "uninstall left $(find stage ! -type d)"
echo 'ok: install, use and uninstall'
