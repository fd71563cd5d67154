# What `cmake --install`, `cpack -G DEB` and the target `zip` deliver.
include(CMakePackageConfigHelpers)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/melon")
install(TARGETS melon EXPORT melon INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT melon NAMESPACE melon:: FILE melonTargets.cmake DESTINATION "${config_dir}")
write_basic_package_version_file(melonConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES common/cmake/melonConfig.cmake common/cmake/Lapack.cmake
              "${PROJECT_BINARY_DIR}/melonConfigVersion.cmake" DESTINATION "${config_dir}")

file(RELATIVE_PATH library_from_programs "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
get_property(programs GLOBAL PROPERTY MELON_SECTIONS)
foreach(program IN LISTS programs)
  set_target_properties(${program} PROPERTIES
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${library_from_programs}")
  install(TARGETS ${program})
endforeach()

install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN book EXCLUDE)
file(GLOB data_sets common/data/*.csv common/data/README.md)
install(FILES ${data_sets} DESTINATION "${CMAKE_INSTALL_DOCDIR}/data")

if(TARGET book)
  add_custom_target(book-for-install ALL)
  add_dependencies(book-for-install book)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/book" "${PROJECT_BINARY_DIR}/figures" TYPE DOC)

  file(COPY ${data_sets} DESTINATION "${PROJECT_BINARY_DIR}/data")
  file(COPY LICENSE DESTINATION "${PROJECT_BINARY_DIR}")
  add_custom_target(zip
    COMMAND "${CMAKE_COMMAND}" -E tar cf melon-${PROJECT_VERSION}-book.zip --format=zip book figures data LICENSE
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" VERBATIM)
  add_dependencies(zip book)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The melon authors")
set(CPACK_PACKAGE_DESCRIPTION
    "A program for each section of chapter 3 of Zhou Zhihua's Machine Learning,\nthe book of their derivations, and the C++ library behind them.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libopenblas0-openmp | libopenblas0-pthread | libopenblas0, gnuplot-nox | gnuplot-qt | gnuplot-x11, fonts-dejavu-core, fonts-wqy-microhei")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libarmadillo-dev)
include(CPack)
