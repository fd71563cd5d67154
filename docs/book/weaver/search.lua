-- What theme/search.js looks through: a page's equations, terms, headings and paragraphs, as a script.

local files = require("files")
local language = require("language")

local search = {}

local WORDS = language.words({ equation = "Equation (%s) 公式" })
local SHORTEST_PARAGRAPH = 20

local quoted = files.quoted

function search.write(page, passages)
  local lines = {}
  local function add(kind, anchor, title, parts)
    table.insert(lines, ("{kind: %s, href: %s, page: %s, title: %s, parts: [%s]},\n"):format(
      quoted(kind), quoted(page.name .. ".html#" .. anchor), quoted(passages[1] and passages[1].heading or page.name),
      quoted(title), table.concat(pandoc.List(parts):map(quoted), ", ")))
  end
  for _, equation in ipairs(page.index.equations) do
    local tex = equation.tex:gsub("\\tag%b{}", "")
    local name = equation.function_name and " " .. equation.function_name .. "()" or ""
    add("equation", "eq-" .. equation.number, language.filled(WORDS.equation, equation.number), { "", tex, name })
  end
  for k, passage in ipairs(passages) do
    local below = passages[k + 1]
    local parts = (passage.is_heading and below and not below.is_heading and below or passage).parts
    for _, term in ipairs(passage.terms) do
      add("term", passage.anchor, ("%s (%s)"):format(term.english, term.chinese), parts)
    end
    if passage.is_heading then
      add("heading", passage.anchor, passage.heading, {})
    elseif #passage.text >= SHORTEST_PARAGRAPH then
      add("text", passage.anchor, passage.heading, parts)
    end
  end
  files.write("../book/search/" .. page.name .. ".js", "searchEntries.push(\n" .. table.concat(lines) .. ");\n")
end

return search
