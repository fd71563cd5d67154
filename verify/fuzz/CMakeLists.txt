# The fuzzers compile the few sources that they reach, under the sanitizers; see the script "run".
# Any other build only compiles their entry points, which keeps those in step with the library.

option(MELON_FUZZ "Build the fuzzers (needs Clang)" OFF)

set(readers table code arff libsvm workbook)

if(NOT MELON_FUZZ)
  list(TRANSFORM readers APPEND .cpp OUTPUT_VARIABLE entries)
  add_library(fuzz-entries OBJECT ${entries})
  target_link_libraries(fuzz-entries PRIVATE PkgConfig::Zip)
  melon_client(fuzz-entries)
  add_dependencies(checks fuzz-entries)
  set_target_properties(fuzz-entries PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD OFF)
  return()
endif()

get_target_property(sources melon SOURCES)
list(FILTER sources INCLUDE REGEX
  "/common/(base|data|table)/|/design/(design|pages|parallel|random|row_weights)\\.cpp|_multiclass/(files/|._(codes|correction|decoding)\\.cpp)")
add_library(fuzzed STATIC ${sources})
set_target_properties(fuzzed PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_features(fuzzed PUBLIC cxx_std_23)
target_include_directories(fuzzed PUBLIC "$<TARGET_PROPERTY:melon,INCLUDE_DIRECTORIES>")
target_compile_definitions(fuzzed PUBLIC "$<TARGET_PROPERTY:melon,COMPILE_DEFINITIONS>" _GLIBCXX_ASSERTIONS)
target_link_libraries(fuzzed PUBLIC "$<TARGET_PROPERTY:melon,LINK_LIBRARIES>" OpenMP::OpenMP_CXX)
set(sanitizers -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_options(fuzzed PUBLIC ${sanitizers} -O1 -gline-tables-only -Wno-pass-failed)
target_link_options(fuzzed PUBLIC ${sanitizers})

foreach(reader IN LISTS readers)
  add_executable(fuzz-${reader} ${reader}.cpp)
  target_link_libraries(fuzz-${reader} PRIVATE fuzzed)
endforeach()
