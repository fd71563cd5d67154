# cmake -D program=FILE -D page=NAME -D language=en|zh -P RunLesson.cmake, in the edition's folder.
#
# Runs a lesson afresh. Its transcript goes to lessons/, its figures to figures/ and book/figures/,
# and its steps, captions and lists of frames to weaving/NAME.lesson, which is touched only if they change.

if(page STREQUAL "exercises")
  set(own "ex3.*")
else()
  set(own "${page}-*")
endif()
file(GLOB stale "figures/${own}" "book/figures/${own}")
if(stale)
  file(REMOVE_RECURSE ${stale})
endif()

execute_process(COMMAND "${program}" --out figures --steps "weaving/${page}.new" --frames --lang ${language}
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
  set(frames "")
  string(REGEX REPLACE "\\.md$" "/frames.tsv" list "${file}")
  if(EXISTS "${list}")
    file(READ "${list}" frames)
  endif()
  string(APPEND lesson "${caption}<!-- melon frames -->${frames}")
endforeach()
file(WRITE "weaving/${page}.new" "${lesson}")
file(COPY_FILE "weaving/${page}.new" "weaving/${page}.lesson" ONLY_IF_DIFFERENT)
