# The targets `book`, which runs the lessons and weaves build/book/, and `book-check`.
#
# Every step rewrites its results only if they change, so Ninja skips the steps that follow from
# the others: an edit to one formula runs the lessons again and weaves one page.

find_program(MELON_PANDOC pandoc)
find_path(MELON_KATEX katex.min.js PATHS /usr/share /usr/local/lib /opt/homebrew/lib
  PATH_SUFFIXES javascript/katex node_modules/katex/dist DOC "The folder that holds katex.min.js")
if(NOT MELON_PANDOC OR NOT MELON_KATEX)
  message(FATAL_ERROR "The book needs pandoc and KaTeX (apt install pandoc libjs-katex). "
                      "To build without it, configure with -DMELON_BOOK=OFF.")
endif()

# Chinese is made as English is, but in build/zh/, where `book` is a link to build/book/zh/.
function(melon_edition language prefix)
  cmake_path(SET tools NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../docs/book")
  string(REGEX REPLACE "/$" "" book "${PROJECT_BINARY_DIR}/book/${prefix}")
  set(work "${PROJECT_BINARY_DIR}/${prefix}weaving")
  set(english "${PROJECT_BINARY_DIR}/weaving")
  file(GLOB weaver CONFIGURE_DEPENDS "${tools}/weaver/*.lua" "${tools}/weaver/${language}.po")

  # pandoc reaches everything by short relative names, which suit any locale and name no checkout.
  file(MAKE_DIRECTORY "${work}")
  file(CREATE_LINK "${tools}" "${work}/tools" SYMBOLIC)
  foreach(folder chapters docs verify)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${work}/${folder}" SYMBOLIC)
  endforeach()
  set(pandoc "${MELON_PANDOC}" --from=markdown /dev/null --lua-filter=tools/weaver/main.lua -M language=${language})
  if(prefix)
    file(CREATE_LINK "${book}" "${PROJECT_BINARY_DIR}/${prefix}book" SYMBOLIC)
    file(CREATE_LINK "${english}" "${work}/english" SYMBOLIC)
    file(CREATE_LINK english/checks.lua "${work}/checks.lua" SYMBOLIC)
  endif()

  file(GLOB template CONFIGURE_DEPENDS "${tools}/theme/page.html" "${tools}/theme/${language}.po")
  add_custom_command(OUTPUT "${work}/page.html"
    COMMAND ${pandoc} -M step=template --output=/dev/null --to=plain
    DEPENDS ${weaver} ${template} WORKING_DIRECTORY "${work}" COMMENT "Writing ${prefix}page.html" VERBATIM)

  # Adds a page to pages.lua, the weaver's list. Files are named from the top of the project.
  function(melon_list_page name kind files)
    list(TRANSFORM files REPLACE ".+" "'\\0'")
    list(JOIN files ", " files)
    set(list "${list}  { name = '${name}', kind = '${kind}', files = { ${files} } },\n" PARENT_SCOPE)
  endfunction()

  # Weaves NAME.html and NAME.md from FILES, and again when they or the weaver's own inputs change.
  macro(melon_page name kind)
    cmake_parse_arguments(page "" "" "FILES;NEEDS" ${ARGN})
    melon_list_page(${name} ${kind} "${page_FILES}")
    list(TRANSFORM page_FILES PREPEND "${PROJECT_SOURCE_DIR}/")
    list(TRANSFORM page_NEEDS PREPEND "${work}/")
    if(prefix)
      list(TRANSFORM page_NEEDS REPLACE ".*/checks.lua$" "${english}/checks.lua")
      list(APPEND page_NEEDS "${english}/${name}.facts")
      list(TRANSFORM page_FILES REPLACE "[^/]+$" ${language}.po OUTPUT_VARIABLE catalogues)
      foreach(catalogue IN LISTS catalogues)
        file(GLOB catalogue CONFIGURE_DEPENDS "${catalogue}") # which may not exist yet
        list(APPEND page_FILES ${catalogue})
      endforeach()
    endif()
    add_custom_command(
      OUTPUT "${book}/${name}.html" "${book}/${name}.md" "${book}/search/${name}.js"
             "${work}/${name}.facts" "${work}/${name}.index"
      COMMAND "${CMAKE_COMMAND}" -E make_directory ../book/notes ../book/search
      COMMAND ${pandoc} -M step=weave -M page=${name} --template=page.html --katex
              --wrap=none --output=../book/${name}.html
      DEPENDS ${weaver} "${work}/page.html" "${work}/contents.lua" ${page_FILES} ${page_NEEDS}
      WORKING_DIRECTORY "${work}" COMMENT "Weaving ${prefix}${name}" VERBATIM)
    list(APPEND results "${book}/${name}.html")
    list(APPEND sources ${page_FILES})
  endmacro()

  macro(melon_glob variable pattern)
    file(GLOB ${variable} CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/${pattern}")
  endmacro()

  # The files in a property of a section's program, named from the top of the project.
  function(melon_files_of program property result)
    get_property(files TARGET ${program} PROPERTY ${property})
    set(named "")
    foreach(file IN LISTS files)
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
      list(APPEND named "${file}")
    endforeach()
    set(${result} "${named}" PARENT_SCOPE)
  endfunction()

  foreach(variable list results sources indexes check_sources solvers)
    set(${variable} "")
  endforeach()
  melon_glob(texts "docs/book/*.md")
  list(REMOVE_ITEM texts docs/book/index.md)
  melon_page(index text FILES docs/book/index.md)

  get_property(programs GLOBAL PROPERTY MELON_SECTIONS)
  foreach(program IN LISTS programs)
    get_target_property(folder ${program} SOURCE_DIR)
    cmake_path(GET folder FILENAME folder)
    string(REGEX MATCH "^3\\.[0-9]+|[a-z]+$" name "${folder}") # 3.3, or exercises

    add_custom_command(OUTPUT "${work}/${name}.lesson" "${PROJECT_BINARY_DIR}/${prefix}lessons/${name}.txt"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${book}"
      COMMAND "${CMAKE_COMMAND}" -D "program=$<TARGET_FILE:${program}>" -D page=${name} -D language=${language}
              -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RunLesson.cmake"
      COMMAND "${CMAKE_COMMAND}" -E chdir weaving ${pandoc} -M step=lesson -M page=${name} --output=/dev/null --to=plain
      DEPENDS ${program} melon "${work}/folders" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RunLesson.cmake" "${tools}/weaver/slider.lua"
      WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/${prefix}" COMMENT "Running ${program} (${language})" VERBATIM)

    # A text of the same name is the section's preface.
    set(files "")
    if("docs/book/${name}.md" IN_LIST texts)
      list(REMOVE_ITEM texts docs/book/${name}.md)
      set(files docs/book/${name}.md)
    endif()
    melon_files_of(${program} MELON_PAGE own)
    melon_page(${name} section FILES ${files} ${own} NEEDS ${name}.lesson checks.lua)
    list(APPEND indexes ${name}.index)
    melon_files_of(${program} MELON_SOLVER_PAGE own)
    if(own)
      list(APPEND solvers ${name})
      set(solver_${name} ${own})
    endif()
  endforeach()

  # The measures and tests that all sections share have a page too, but no lesson.
  melon_glob(own "common/evaluation/[0-9]_*.cpp")
  if(own)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/common" "${work}/common" SYMBOLIC)
    file(CONFIGURE OUTPUT "${work}/evaluation.lesson" CONTENT "[]\n")
    melon_page(evaluation section FILES ${own} NEEDS evaluation.lesson checks.lua)
  endif()

  # Each folder of checks has a page, in English only, named as verify/CMakeLists.txt names its executable.
  melon_glob(folders "verify/*")
  foreach(folder IN LISTS folders)
    melon_glob(files "${folder}/*.cpp")
    if(files AND NOT prefix AND NOT EXISTS "${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt")
      string(REGEX REPLACE "^verify/(3_)?(3\\.[0-9]+|[a-z].*).*" "\\2" name "${folder}")
      melon_page(${name}-checks checks FILES ${files} NEEDS checks.lua)
      list(APPEND check_sources ${page_FILES})
    endif()
  endforeach()

  list(SORT texts ORDER DESCENDING) # the primer before the glossary
  foreach(text IN LISTS texts)
    cmake_path(GET text STEM LAST_ONLY name)
    melon_page(${name} text FILES ${text})
  endforeach()
  # The solvers come after all that a first reading needs.
  foreach(name IN LISTS solvers)
    melon_page(${name}-solver section FILES ${solver_${name}} NEEDS ${name}.lesson checks.lua)
    list(APPEND indexes ${name}-solver.index)
  endforeach()
  melon_page(equations equations NEEDS checks.lua ${indexes})
  file(CONFIGURE OUTPUT "${work}/pages.lua" CONTENT "return {\n${list}}\n")

  add_custom_command(OUTPUT "${work}/contents.lua"
    COMMAND ${pandoc} -M step=contents --output=/dev/null --to=plain
    DEPENDS ${weaver} "${work}/pages.lua" ${sources}
    WORKING_DIRECTORY "${work}" COMMENT "Listing the book's contents" VERBATIM)

  # The report and the folders of figures come and go, so they cannot be dependencies. These two
  # files stand in for them: a copy of the report, and one that is touched if a folder has gone.
  set_source_files_properties("${work}/always" PROPERTIES SYMBOLIC ON)
  add_custom_command(OUTPUT "${work}/always" COMMAND "${CMAKE_COMMAND}" -E true COMMENT "Looking for changes")
  add_custom_command(OUTPUT "${work}/folders"
    COMMAND sh -c [[ls folders ../figures ../book/figures >/dev/null 2>&1 || touch folders]]
    DEPENDS "${work}/always" WORKING_DIRECTORY "${work}" COMMENT "Looking for figures" VERBATIM)

  file(GLOB theme CONFIGURE_DEPENDS "${tools}/theme/*.css" "${tools}/theme/*.js")
  file(GLOB fonts "${MELON_KATEX}/fonts/*.woff2")
  add_custom_command(OUTPUT "${book}/book.css"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${book}/katex/fonts"
    COMMAND "${CMAKE_COMMAND}" -E copy ${fonts} "${book}/katex/fonts"
    COMMAND "${CMAKE_COMMAND}" -E copy "${MELON_KATEX}/katex.min.js" "${MELON_KATEX}/katex.min.css" "${book}/katex"
    COMMAND "${CMAKE_COMMAND}" -E copy ${theme} "${book}"
    DEPENDS ${theme} COMMENT "Copying the book's style and KaTeX" VERBATIM)

  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Print.cmake")

  if(language STREQUAL "en")
    add_custom_command(OUTPUT "${work}/report.json"
      COMMAND sh -c [[cat ../report/checks.json >report.new 2>/dev/null || true]]
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different report.new report.json
      COMMAND sh -c [[rm -rf "$0" && mkdir -p "$0" && (cp ../report/figures/*.svg "$0" 2>/dev/null || true)]] ../book/evidence
      DEPENDS "${work}/always" WORKING_DIRECTORY "${work}" COMMENT "Looking for a report" VERBATIM)
    add_custom_command(OUTPUT "${work}/checks.lua"
      COMMAND ${pandoc} -M step=checks --output=/dev/null --to=plain
      DEPENDS ${weaver} "${work}/pages.lua" "${work}/report.json" ${check_sources}
      WORKING_DIRECTORY "${work}" COMMENT "Listing the checks" VERBATIM)

    add_custom_target(book DEPENDS ${translated} ${results} "${book}/book.css")
    add_custom_command(TARGET book POST_BUILD COMMAND ${pandoc} -M step=overview --output=/dev/null --to=plain
      WORKING_DIRECTORY "${work}" VERBATIM)
    add_custom_target(book-check COMMAND ${pandoc} -M step=proofread --output=/dev/null --to=plain
      WORKING_DIRECTORY "${work}" COMMENT "Proofreading the book" VERBATIM)
    add_dependencies(book-check book)
  endif()
  set(translated ${results} "${book}/book.css" PARENT_SCOPE)
endfunction()

add_custom_target(book-pdf)
block()
  melon_edition(zh zh/)
  melon_edition(en "")
endblock()
