# The library target, and the compiler settings that every target of melon shares.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Armadillo's bounds checks stay on in every build: an exception is better than a wrong number.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # there are none, and scanning would undo the batches
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Compensated sums need every product rounded as written, hence no contraction.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off "$<$<BOOL:${MELON_STRICT}>:-Werror>")

# Clang reports the loops that only GCC can vectorise.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>")

if(LINUX)
  # Lets LD_LIBRARY_PATH choose another libmelon, as planted faults do. Not every linker does so unasked.
  add_link_options(LINKER:--enable-new-dtags)
endif()

if(MELON_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-Og")
  set(sanitizers -fsanitize=address,undefined)
  add_compile_options(${sanitizers} -g1)
  add_link_options(${sanitizers})
endif()

add_library(melon SHARED)
add_library(melon::melon ALIAS melon)
set_target_properties(melon PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
target_compile_features(melon PUBLIC cxx_std_23)
target_compile_options(melon PRIVATE -fno-math-errno -fno-semantic-interposition $<$<CONFIG:>:-O2>)
# Armadillo calls LAPACK directly: its wrapper library would load HDF5, ARPACK and SuperLU too.
target_compile_definitions(melon PUBLIC
  ARMA_DONT_USE_WRAPPER ARMA_DONT_USE_HDF5 ARMA_DONT_USE_ARPACK ARMA_DONT_USE_SUPERLU)
target_compile_definitions(melon PRIVATE ARMA_DONT_USE_OPENMP ARMA_WARN_LEVEL=0)
target_include_directories(melon PUBLIC "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
target_include_directories(melon SYSTEM PUBLIC "$<BUILD_INTERFACE:${ARMADILLO_INCLUDE_DIRS}>")
target_link_libraries(melon
  PUBLIC LAPACK::LAPACK
  PRIVATE fmt::fmt Boost::headers OpenMP::OpenMP_CXX PkgConfig::Clp PkgConfig::Gmp PkgConfig::Utf8proc
    ${CMAKE_DL_LIBS})
target_precompile_headers(melon PRIVATE <armadillo> <fmt/format.h> <fmt/ranges.h>)
if(LINUX)
  # The library keeps to its own optimised copies of Armadillo's templates.
  target_link_options(melon PRIVATE LINKER:-Bsymbolic-functions)
endif()

# Lessons and checks only call the library. Unoptimised, they compile in less than half the time.
function(melon_client target)
  target_link_libraries(${target} PRIVATE melon fmt::fmt)
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_definitions(${target} PRIVATE ARMA_WARN_LEVEL=0)
endfunction()

# Makes the current folder's headers available as <melon/NAME/...>.
function(melon_headers name)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/melon")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/include/melon/${name}" SYMBOLIC)
endfunction()

# Installs the headers at the top of the current folder. Those in its subfolders are private.
function(melon_install_headers name)
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.hpp)
  if(PROJECT_IS_TOP_LEVEL)
    install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/melon/${name}")
  endif()
endfunction()

# Adds the source files after NAME and SIZE to the library, to be compiled SIZE at a time:
# most of a file's time goes into Armadillo's templates, which a batch instantiates once.
function(melon_sources name size)
  set(count 0)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    math(EXPR batch "${count} / ${size}")
    math(EXPR count "${count} + 1")
    target_sources(melon PRIVATE "${source}")
    if(size GREATER 1)
      set_source_files_properties("${source}" TARGET_DIRECTORY melon PROPERTIES UNITY_GROUP ${name}_${batch})
    endif()
  endforeach()
endfunction()

# Adds the current folder of common/ to the library, and the subfolders named, whose headers are private.
function(melon_component)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  melon_headers(${name})
  melon_install_headers(${name})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  melon_sources(${name} 40 ${sources})
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    melon_sources(${name}_${folder} 40 ${sources})
  endforeach()
endfunction()

function(melon_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()
