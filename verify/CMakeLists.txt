# Each folder here that has sources and no CMakeLists.txt of its own is a folder of checks. It
# becomes one executable and one CTest test: 3.3_logistic_regression gives check-3.3.

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(report "${PROJECT_BINARY_DIR}/report")
set(ubsan "halt_on_error=1:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/harness/ubsan.supp'")
get_property(programs GLOBAL PROPERTY MELON_SECTIONS)

# The programs that these sources name, or all of them if they loop over programs().
function(melon_programs_run_by sources result)
  set(run "")
  foreach(source IN LISTS sources)
    file(READ "${source}" text)
    foreach(program IN LISTS programs)
      if(text MATCHES "${program}|[^_a-z]programs\\(\\)")
        list(APPEND run ${program})
      endif()
    endforeach()
  endforeach()
  set(${result} ${run} PARENT_SCOPE)
endfunction()

function(melon_on_harness target)
  melon_client(${target})
  target_link_libraries(${target} PRIVATE melon_harness)
  target_precompile_headers(${target} REUSE_FROM melon_harness)
endfunction()

function(melon_checks folder sources)
  string(REGEX REPLACE "^(3\\.[0-9]+)_.*" "\\1" name "${folder}")
  string(REGEX REPLACE "^3_" "" name "${name}")
  add_executable(check-${name} ${sources})
  melon_on_harness(check-${name})
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/typeset.cpp")
    target_link_libraries(check-${name} PRIVATE melon_typeset)
  endif()
  melon_programs_run_by("${sources}" run)
  add_dependencies(check-${name} melon ${run})
  add_dependencies(checks check-${name})
  set_property(GLOBAL APPEND PROPERTY MELON_CHECKS check-${name})

  # The mark stays unless the executable succeeds, so the report also knows of a failure outside
  # any check: at the start, or in a sanitizer's verdict at the end.
  add_test(NAME check-${name}
    COMMAND sh -c [[: >"$MELON_JOURNAL.failed" && "$0" && rm "$MELON_JOURNAL.failed"]]
            $<TARGET_FILE:check-${name}>)
  # Tests run side by side, so a thread that waits must not spin.
  set_tests_properties(check-${name} PROPERTIES FIXTURES_REQUIRED report TIMEOUT 900
    ENVIRONMENT "MELON_JOURNAL=${report}/journals/check-${name}.jsonl;OMP_WAIT_POLICY=passive;UBSAN_OPTIONS=${ubsan}")
endfunction()

add_custom_target(checks)
melon_add_folders(verify)

# Only there to make the build notice a new file or folder.
file(GLOB watched CONFIGURE_DEPENDS */*.cpp */*.hpp)
file(GLOB folders RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
foreach(folder IN LISTS folders)
  file(GLOB sources "${folder}/*.cpp" "${folder}/*.hpp")
  if(sources AND NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    melon_checks(${folder} "${sources}")
  endif()
endforeach()
add_dependencies(check-common doomed write-report)
add_dependencies(check-docs doomed write-report)

# Every CTest run starts from an empty report, so no record in it is older than the run.
add_test(NAME clear-report COMMAND sh -c [[rm -rf "$0" && mkdir -p "$0/journals"]] "${report}")
set_tests_properties(clear-report PROPERTIES FIXTURES_SETUP report)

get_property(folders_of_checks GLOBAL PROPERTY MELON_CHECKS)
add_test(NAME write-report COMMAND write-report "${report}" ${folders_of_checks})
set_tests_properties(write-report PROPERTIES FIXTURES_CLEANUP report)
