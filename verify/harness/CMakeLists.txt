melon_headers(harness)

# The two independent judges do real work, so they alone are optimised.
set(judges reference.cpp search.cpp typed_reference.cpp wide.cpp)
add_library(melon_judges SHARED ${judges})
target_link_libraries(melon_judges PRIVATE melon Boost::headers fmt::fmt)
set_target_properties(melon_judges PROPERTIES VISIBILITY_INLINES_HIDDEN ON)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM sources ${judges})
add_library(melon_harness STATIC ${sources})
melon_client(melon_harness)
# Boost.Test's definitions stay off the command line, which the precompiled header has to match.
target_link_libraries(melon_harness PRIVATE melon_judges nlohmann_json::nlohmann_json
  INTERFACE $<LINK_ONLY:Boost::unit_test_framework>)
target_include_directories(melon_harness SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
target_precompile_headers(melon_harness PRIVATE <armadillo> <fmt/format.h> <fmt/ranges.h>
  <filesystem> <functional> <optional> <source_location>)

list(JOIN programs " " program_names)
set_property(SOURCE places.cpp PROPERTY COMPILE_DEFINITIONS MELON_ROOT="${PROJECT_SOURCE_DIR}"
  MELON_BUILD="${PROJECT_BINARY_DIR}" MELON_PROGRAMS="${program_names}")
set_property(SOURCE places.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
