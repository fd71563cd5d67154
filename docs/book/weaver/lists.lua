-- The pages that are lists: the index of equations, and the book's contents.

local checks = require("checks")
local files = require("files")
local language = require("language")
local source = require("source")

local lists = {}

local WORDS = language.words({
  introduction = "Every numbered equation of the chapter, with its derivation, its function, its checks and its figures.",
  derivation = "derivation",
  figure = "figure %s",
  range = "(%s) to (%s)",
})

local function add_heading(page, level, entry)
  page:add(pandoc.Header(level, source.parse(entry.title)[1].content, { id = entry.anchor }))
end

local function links_of(equation, page_name, figures)
  local function link(words, page, anchor)
    return pandoc.Link(words, ("%s.md#%s"):format(page, anchor))
  end
  local number = equation.number
  local links = pandoc.List({ link(WORDS.derivation, page_name, "eq-" .. number) })
  if equation.function_name then
    local name = { pandoc.Code(equation.function_name .. "()") }
    links:insert(link(name, page_name, "function-" .. number))
    links:insert(link(checks.tally(checks.of(pandoc.List({ number }))), page_name, "checks-" .. number))
  end
  for _, figure in ipairs(figures) do
    if pandoc.List(figure.equations):includes(number) then
      links:insert(link(language.filled(WORDS.figure, figure.name), figure.page, "figure-" .. figure.name))
    end
  end
  for k = #links, 2, -1 do
    links:insert(k, pandoc.Str(" · "))
  end
  return links
end

function lists.equations(page, book)
  add_heading(page, 1, book.pages[#book.pages])
  page.blocks:extend(source.parse(WORDS.introduction))
  local indexes, figures = {}, {}
  for _, entry in ipairs(files.load("pages.lua")) do
    indexes[entry.name] = entry.kind == "section" and files.load(entry.name .. ".index") or nil
    for _, figure in ipairs(indexes[entry.name] and indexes[entry.name].figures or {}) do
      figure.page = entry.name
      table.insert(figures, figure)
    end
  end
  for _, entry in ipairs(book.pages) do
    local equations = indexes[entry.name] and indexes[entry.name].equations or {}
    table.sort(equations, function(a, b) return tonumber(a.number:sub(3)) < tonumber(b.number:sub(3)) end)
    if #equations > 0 then
      add_heading(page, 2, entry)
    end
    for _, equation in ipairs(equations) do
      page:anchor("eq-" .. equation.number)
      page:add(pandoc.Para({ pandoc.Math("DisplayMath", equation.tex) }))
      page:add(pandoc.Div(pandoc.Para(links_of(equation, entry.name, figures)), { class = "addresses" }))
    end
  end
end

-- The list that stands in for "::: contents" on the front page.
function lists.contents(book)
  local lines = {}
  for k = 2, #book.pages do
    local entry = book.pages[k]
    local numbers = entry.equations or {}
    local range = #numbers > 0 and " *" .. language.filled(WORDS.range, "3." .. numbers[1], "3." .. numbers[#numbers]) .. "*" or ""
    table.insert(lines, ("- [%s](%s.md)%s"):format(entry.title, entry.name, range))
  end
  return pandoc.Div(source.parse(table.concat(lines, "\n")), { class = "contents" })
end

return lists
