# Against an installed Kawara: cmake -B out && cmake --build out
cmake_minimum_required(VERSION 3.14)
project(sdl-loop C)

find_package(kawara REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(sdl-loop main.c game.c screen.c)
target_link_libraries(sdl-loop kawara::kawara SDL2::SDL2)
