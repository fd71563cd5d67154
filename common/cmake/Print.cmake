# The target `book-pdf`, which prints the editions of docs/book/weaver/print.lua into build/book/pdf/.
# Book.cmake includes this file. Chromium is looked for only when the target is built.

set(editions "")
foreach(edition book handout formulas exercises)
  add_custom_command(OUTPUT "${book}/pdf/${edition}.pdf"
    COMMAND ${pandoc} -M step=print -M page=${edition} --template=tools/theme/print.html
            --wrap=none --output=print-${edition}.html
    COMMAND tools/print-pdf print-${edition}.html ../book/pdf/${edition}.pdf
    DEPENDS ${results} "${book}/book.css" "${tools}/theme/print.html" "${tools}/print-pdf"
    WORKING_DIRECTORY "${work}" COMMENT "Printing ${edition}.pdf" VERBATIM)
  list(APPEND editions "${book}/pdf/${edition}.pdf")
endforeach()
add_custom_target(book-pdf DEPENDS ${editions})
add_dependencies(book-pdf book)
