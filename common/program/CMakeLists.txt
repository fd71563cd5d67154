# What the seven programs share. It is no part of the library.
if(NOT MELON_PROGRAMS)
  return()
endif()
melon_headers(program)
file(GLOB sources CONFIGURE_DEPENDS *.cpp marking/*.cpp report/*.cpp)
add_library(melon_program STATIC ${sources})
melon_client(melon_program)
target_link_libraries(melon_program PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(melon_program PRIVATE <armadillo> <fmt/format.h> <fmt/ranges.h>)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS MELON_VERSION="${PROJECT_VERSION}")
# It may have a million predictions to write.
set_source_files_properties(report/value.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
