# For find_package(kawara). It lies in LIBDIR/cmake/kawara, and gives the shared library.
if(NOT TARGET kawara::kawara)
  get_filename_component(kawara_libdir "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
  get_filename_component(kawara_prefix "${kawara_libdir}/@PREFIX_FROM_LIBDIR@" ABSOLUTE)
  add_library(kawara::kawara SHARED IMPORTED)
  set_target_properties(kawara::kawara PROPERTIES
    IMPORTED_LOCATION "${kawara_libdir}/libkawara.so.@VERSION@"
    IMPORTED_SONAME "@SONAME@"
    INTERFACE_INCLUDE_DIRECTORIES "${kawara_prefix}/include")
  unset(kawara_libdir)
  unset(kawara_prefix)
endif()
