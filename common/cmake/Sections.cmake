# melon_section(<program>)
#
# Declares the section in the current folder, by where its files stand:
#   1_name.cpp, 2_name.cpp, ..., summary.md   its page of the book, and part of the library
#   solver/preface.md, solver/1_name.cpp, ... the solver's page, likewise
#   other sources in a subfolder              in the library, and on no page
#   main.cpp, program/                        the executable
function(melon_section program)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  string(REGEX REPLACE "^[0-9.]+_" "" name "${folder}")
  melon_headers(${name})
  melon_install_headers(${name})

  file(GLOB own CONFIGURE_DEPENDS main.cpp program/*.cpp)
  file(GLOB page CONFIGURE_DEPENDS *.cpp)
  file(GLOB below CONFIGURE_DEPENDS */*.cpp)
  list(REMOVE_ITEM page "" ${own})
  list(REMOVE_ITEM below "" ${own})
  # Readers edit the page, so its batches are small.
  melon_sources(${name} ${MELON_BATCH} ${page})
  melon_sources(${name}_below 40 ${below})

  if(MELON_PROGRAMS AND own)
    add_executable(${program} ${own})
    melon_client(${program})
    target_link_libraries(${program} PRIVATE melon_program)
    target_precompile_headers(${program} REUSE_FROM melon_program)

    file(GLOB summary CONFIGURE_DEPENDS summary.md)
    file(GLOB preface CONFIGURE_DEPENDS solver/preface.md)
    file(GLOB solver CONFIGURE_DEPENDS solver/[0-9]*.cpp)
    list(SORT solver COMPARE NATURAL)
    set_property(TARGET ${program} PROPERTY MELON_PAGE ${page} ${summary})
    set_property(TARGET ${program} PROPERTY MELON_SOLVER_PAGE ${preface} ${solver})
    set_property(GLOBAL APPEND PROPERTY MELON_SECTIONS ${program})
  endif()
endfunction()
