-- The weaver: a pandoc filter that common/cmake/Book.cmake runs once for each step, on no input.
--
--   contents    notes each page's title and equations in contents.lua
--   checks      notes each check, with its last result, in checks.lua
--   template    writes theme/page.html in the edition's language
--   lesson      packs the frames of a lesson's sliders
--   weave       makes one page: the HTML is pandoc's output, and the Markdown is written beside it
--   overview    links the report's overview to the woven book
--   print       makes an edition for paper
--   proofread   fails if any page has a fault
--   catalogue   serves docs/book/catalogues

package.path = PANDOC_SCRIPT_FILE:gsub("main%.lua$", "?.lua")

function Pandoc(input)
  require("language").code = input.meta.language or "en"
  return require(input.meta.step).run(input.meta.page, input.meta)
end
