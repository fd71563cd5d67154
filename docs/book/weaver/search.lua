-- What theme/search.js looks through: a page's equations, terms, headings and paragraphs, as a script.

local files = require("files")

local search = {}

local EQUATION = "Equation (%s) 公式"
local SHORTEST_PARAGRAPH = 20

local function quoted(text)
  return '"' .. text:gsub('[\0-\31"\\]', function(letter) return ("\\u%04x"):format(letter:byte()) end) .. '"'
end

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
    add("equation", "eq-" .. equation.number, EQUATION:format(equation.number), { "", tex, name })
  end
  for _, passage in ipairs(passages) do
    local parts = passage.is_heading and {} or passage.parts
    for _, term in ipairs(passage.terms) do
      add("term", passage.anchor, ("%s (%s)"):format(term.english, term.chinese), parts)
    end
    if passage.is_heading or #passage.text >= SHORTEST_PARAGRAPH then
      add(passage.is_heading and "heading" or "text", passage.anchor, passage.heading, parts)
    end
  end
  files.write("../book/search/" .. page.name .. ".js", "searchEntries.push(\n" .. table.concat(lines) .. ");\n")
end

return search
