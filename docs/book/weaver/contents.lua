-- What every page knows of the others: their titles, and where each equation and each term stands.

local files = require("files")
local language = require("language")
local source = require("source")
local terms = require("terms")
local translation = require("translation")

local contents = {}

local WORDS = language.words({ equations = "Index of equations (公式索引)" })

local function translated(title, page)
  return language.is_translated() and pandoc.utils.stringify(translation.of(source.parse("# " .. title), page.files)) or title
end

function contents.run()
  local book = { pages = {}, page_of = {}, terms = {} }
  for _, page in ipairs(files.load("pages.lua")) do
    if page.kind == "equations" then
      table.insert(book.pages, { name = page.name, title = WORDS.equations, anchor = "index-of-equations-公式索引" })
    elseif page.kind ~= "checks" then
      local markdown = "\n" .. source.markdown(page.files)
      local title = markdown:match("\n# ([^\n]+)") or page.name
      local entry = { name = page.name, title = translated(title, page):gsub("%s*{#.*", ""), equations = {} }
      entry.anchor = source.parse("# " .. title)[1].identifier
      for number in source.tags(page.kind == "section" and markdown or "") do
        book.page_of[number] = page.name
        table.insert(entry.equations, tonumber(number:match("%d+$")))
      end
      if page.name == "glossary" then
        book.terms = terms.listed_in(markdown)
      end
      table.sort(entry.equations)
      table.insert(book.pages, entry)
    end
  end
  files.save("contents.lua", book)
end

return contents
