# Has the target `book-pdf` print the editions of docs/book/weaver/print.lua into the book's pdf/.
# Book.cmake includes this file for each language. Chromium is looked for only when the target is built.

set(editions "")
foreach(edition book handout formulas exercises)
  add_custom_command(OUTPUT "${book}/pdf/${edition}.pdf"
    COMMAND ${pandoc} -M step=print -M page=${edition} --template=tools/theme/print.html
            --wrap=none --output=print-${edition}.html
    COMMAND tools/print-pdf print-${edition}.html ../book/pdf/${edition}.pdf
    DEPENDS ${results} "${book}/book.css" "${tools}/theme/print.html" "${tools}/print-pdf"
    WORKING_DIRECTORY "${work}" COMMENT "Printing ${prefix}${edition}.pdf" VERBATIM)
  list(APPEND editions "${book}/pdf/${edition}.pdf")
endforeach()
add_custom_target(book-pdf-${language} DEPENDS ${editions})
add_dependencies(book-pdf-${language} book)
add_dependencies(book-pdf book-pdf-${language})
