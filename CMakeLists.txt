# The freestanding part of Kawara as kawara::kawara, for add_subdirectory and FetchContent.
# Everything else is built with make: see docs/c.md.
cmake_minimum_required(VERSION 3.14)

set(kawara_patterns)
foreach(folder base raster scene render logic audio state)
  list(APPEND kawara_patterns "${CMAKE_CURRENT_LIST_DIR}/core/${folder}/*.c")
endforeach()
file(GLOB_RECURSE kawara_sources CONFIGURE_DEPENDS ${kawara_patterns})

project(kawara LANGUAGES C)
add_library(kawara STATIC ${kawara_sources})
add_library(kawara::kawara ALIAS kawara)
target_include_directories(kawara PUBLIC core/include PRIVATE core)
# The headers ask nothing of their users, whose project may have no C at all.
target_compile_features(kawara PRIVATE c_std_11)
set_target_properties(kawara PROPERTIES C_VISIBILITY_PRESET hidden)
if(UNIX AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE) # So that it can go into a shared library.
  set_target_properties(kawara PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(kawara PRIVATE -ffunction-sections -fdata-sections)
endif()

foreach(choice KWR_NO_SIMD KWR_NO_STATES KWR_ASCII_FONT)
  option(${choice} "See docs/c.md and docs/boards.md" OFF)
  if(${choice})
    target_compile_definitions(kawara PUBLIC ${choice})
  endif()
endforeach()
