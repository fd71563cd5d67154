# cmake -D program=FILE -D page=NAME -P RunLesson.cmake, in the build folder.
#
# Runs a lesson afresh. Its transcript goes to lessons/, its figures to figures/ and book/figures/,
# and its steps and captions to weaving/NAME.lesson, which is touched only if that has changed.

if(page STREQUAL "exercises")
  set(own "ex3.*")
else()
  set(own "${page}-*")
endif()
file(GLOB stale "figures/${own}" "book/figures/${own}")
if(stale)
  file(REMOVE ${stale})
endif()

execute_process(COMMAND "${program}" --out figures --steps "weaving/${page}.new"
  OUTPUT_VARIABLE lesson COMMAND_ERROR_IS_FATAL ANY)
file(WRITE "lessons/${page}.txt" "${lesson}")
file(READ "weaving/${page}.new" lesson)

file(GLOB pictures "figures/${own}.svg")
file(COPY ${pictures} DESTINATION book/figures)
foreach(file IN LISTS pictures) # As scripts too, from which theme/figures.js saves them with a caption.
  file(READ "${file}" svg)
  string(REGEX REPLACE "[\\`$]" "\\\\\\0" svg "${svg}")
  cmake_path(GET file STEM LAST_ONLY name)
  file(WRITE "book/figures/${name}.js" "drawings.set(document.currentScript.src, `${svg}`);\n")
endforeach()
file(GLOB captions "figures/${own}.md")
foreach(file IN LISTS captions)
  file(READ "${file}" caption)
  string(APPEND lesson "${caption}")
endforeach()
file(WRITE "weaving/${page}.new" "${lesson}")
file(COPY_FILE "weaving/${page}.new" "weaving/${page}.lesson" ONLY_IF_DIFFERENT)
