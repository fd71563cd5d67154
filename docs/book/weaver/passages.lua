-- The headings and paragraphs of a page, which the glossary and the search lead to.

local Page = require("page")

local passages = {}

local NOT_PROSE = { aside = true, contents = true, derivation = true, edition = true, formula = true, steps = true }

-- Calls visit on each in turn. What it returns takes the block's place.
local function each(document, visit)
  local count = 0
  local function counted(block)
    if not block.content[1] or block.content[1].t == "Image" then
      return block, false
    end
    count = count + 1
    return visit(block, count) or block, false
  end
  return document:walk({
    traverse = "topdown",
    Div = function(div) return div, not NOT_PROSE[div.classes[1]] end,
    Header = counted,
    Para = counted,
    Plain = counted,
  })
end

-- Words and TeX in turn, words first.
local function parts_of(block)
  local text = pandoc.utils.stringify(block:walk({
    Math = function(math) return pandoc.Str("\1" .. math.text .. "\1") end,
  }))
  local parts = pandoc.List()
  for part in (text .. "\1"):gmatch("([^\1]*)\1") do
    parts:insert(part)
  end
  return parts
end

local function bold_in(block)
  local words = "\n"
  block:walk({ Strong = function(strong) words = words .. pandoc.utils.stringify(strong) .. "\n" end })
  return words
end

function passages.of(document)
  local found, heading = pandoc.List(), ""
  each(document, function(block, count)
    local is_heading, parts = block.t == "Header", parts_of(block)
    heading = is_heading and table.concat(parts) or heading
    found:insert({
      anchor = is_heading and block.identifier or "at-" .. count,
      is_heading = is_heading,
      heading = heading,
      parts = parts,
      text = table.concat(parts):lower(),
      bold = bold_in(block):lower(),
      terms = pandoc.List(),
    })
  end)
  return found
end

-- The document with the anchors of its terms, and for the search those of all its paragraphs.
function passages.anchored(document, found, for_search)
  return #found == 0 and document or each(document, function(block, count)
    local ids = found[count].terms:map(function(term) return term.anchor end)
    ids:extend(for_search and { found[count].anchor } or {})
    ids = ids:filter(function(id) return id ~= block.identifier end)
    if block.t == "Header" then
      return ids:map(Page.anchor_block) .. { block }
    end
    block.content = ids:map(function(id) return pandoc.RawInline("html", Page.anchor_block(id).text) end) .. block.content
  end)
end

return passages
