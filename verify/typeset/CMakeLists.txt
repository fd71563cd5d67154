melon_headers(typeset)

add_library(melon_typeset STATIC formulas.cpp page.cpp scope.cpp tex.cpp)
melon_on_harness(melon_typeset)
target_include_directories(melon_typeset SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
# The grammar is slow to compile and seldom changes.
set_property(SOURCE tex.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
