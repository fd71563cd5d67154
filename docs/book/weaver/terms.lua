-- The glossary names the page of each term. The weaver finds the paragraph there, and links to that.

local files = require("files")
local language = require("language")
local source = require("source")

local terms = {}

local stringify = pandoc.utils.stringify

-- The term in a row of the glossary. A link that has an anchor of its own keeps it.
local function term_in(row)
  local english, chinese, link = stringify(row[1]), stringify(row[2]), row[3][1].content[1]
  local page, anchor = link.target:match("^(.*)%.md#?(.*)$")
  local name = english:gsub("%s*%b()", ""):lower():gsub("[^%w]+", "-")
  return { english = english, chinese = chinese, page = page, anchor = anchor ~= "" and anchor or "term-" .. name }
end

-- Gives the blocks of the glossary with its links completed, and its terms.
function terms.linked(blocks)
  local all = pandoc.List()
  local linked = pandoc.Pandoc(blocks):walk({
    Table = function(glossary)
      local simple = pandoc.utils.to_simple_table(glossary)
      for _, row in ipairs(simple.rows) do
        local term = term_in(row)
        row[3] = { pandoc.Plain({ pandoc.Link(row[3][1].content[1].content, term.page .. ".md#" .. term.anchor) }) }
        all:insert(term)
      end
      return pandoc.utils.from_simple_table(simple)
    end,
  })
  return linked.blocks, all
end

function terms.listed_in(markdown)
  return select(2, terms.linked(source.parse(markdown)))
end

-- How surely these words introduce the term: in bold or with its Chinese in brackets, or only in passing.
local function sureness(term, text, bold)
  local english = term.english:gsub("%s*%b()", ""):match("[^,]*"):lower()
  local chinese = term.chinese:gsub("，.*", "")
  local function points(count, within, words)
    return within:find(words, 1, true) and count or 0
  end
  return points(4, bold, "\n" .. english .. "\n") + points(1, bold, english) + points(1, text, english)
    + points(3, text, "(" .. chinese:lower() .. ")") + points(2, text, chinese:lower())
end

-- Gives each of the page's terms an anchor in the first of the surest passages. A term that none has
-- stays without, and the proofreading finds the glossary's link dead. A translation follows the English.
function terms.anchor(page, passages, all)
  local places = language.is_translated() and files.load("english/" .. page.name .. ".facts").terms or {}
  local own = pandoc.List(all):filter(function(term) return term.page == page.name end)
  for _, term in ipairs(own) do
    local best, most = nil, 0
    for _, passage in ipairs(passages) do
      local points = sureness(term, passage.text, passage.bold)
      if passage.anchor == (places[term.anchor] or term.anchor) then
        best, most = passage, math.huge
      elseif points > most and term.anchor:match("^term%-") then
        best, most = passage, points
      end
    end
    if best then
      best.terms:insert(term)
      page.facts.anchors[term.anchor] = true
      page.facts.terms[term.anchor] = best.anchor
    end
  end
end

return terms
