-- A page as the Markdown that GitHub, Obsidian and Typora have in common.

local Page = require("page")
local language = require("language")
local steps = require("steps")

local markdown = {}

-- GitHub reads a formula as Markdown first, which would eat these or take them for emphasis. It spares
-- a \\ at the end of a line. What stands in for them must also be known to pandoc, which writes Word.
local SPELLED_OUT = {
  ["\\{"] = "\\lbrace ", ["\\}"] = "\\rbrace ", ["\\|"] = "\\Vert ", ["\\,"] = " ",
  ["\\;"] = "\\ ", ["\\:"] = "\\ ", ["\\!"] = "", ["\\\\"] = "\\\\\n",
  ["<"] = "\\lt ", [">"] = "\\gt ", ["*"] = "\\ast ", ["|"] = "\\vert ",
}

function markdown.portable(tex)
  -- Words, starred names and the columns of an array are not mathematics, and stay as they are.
  local kept = {}
  local function keep(part)
    table.insert(kept, part)
    return "\1" .. #kept .. "\1"
  end
  return tex:gsub("%s*\n%s*", " ")
    :gsub("\\text%a*%b{}", keep)
    :gsub("\\operatorname%*", keep)
    :gsub("\\begin{array}%b{}", keep)
    :gsub("{%a+%*}", keep)
    :gsub("\\\\%[[^]]*%]", "\\\\")
    :gsub("\\?.", SPELLED_OUT)
    :gsub("([^%w\\])_", "%1 _ ")
    :gsub("\1(%d+)\1", function(k) return kept[tonumber(k)] end)
    :gsub("\n +", "\n")
    :gsub("\n([-+]) ", "\n{} %1 ") -- which would start a list
    :gsub("\\ $", "\\ {}")
    :match("^%s*(.-)%s*$")
end

local plain = {
  Math = function(math)
    local tex = markdown.portable(math.text)
    if math.mathtype == "InlineMath" then
      return pandoc.RawInline("markdown", "$" .. tex .. "$")
    end
    return pandoc.RawInline("markdown", "$$\n" .. tex .. "\n$$")
  end,
  Span = function(span) return span.content end,
  Div = function(div)
    if div.classes[1] == "formula" then
      return pandoc.Para(div.content[1].content)
    elseif div.classes[1] == "printed" then
      return div.content[1]
    elseif div.classes[1] == "browser-only" then
      return {}
    elseif div.classes[1] == "derivation" then
      return Page.anchor_block(div.identifier)
    elseif div.classes[1] == "aside" then
      return div.classes[2] == "notes" and {} or div.content[1] -- Here the page itself can be copied.
    end
    return div.classes[1] == "output" and pandoc.BlockQuote(div.content) or div.content
  end,
}

local function written(blocks, layout)
  return pandoc.write(pandoc.Pandoc(blocks):walk(layout):walk(plain), "gfm", { wrap_text = "wrap-none" }) .. "\n"
end

local function navigation(name, book)
  local links = pandoc.List()
  for _, entry in ipairs(book.pages) do
    local short = entry.name == "index" and "Front page" or entry.name:gsub("^%l", string.upper)
    short = language.is_translated() and not entry.name:match("%d$") and entry.title or short
    links:extend(#links > 0 and { pandoc.Str(" · ") } or {})
    links:insert(entry.name == name and pandoc.Strong(short) or pandoc.Link(short, entry.name .. ".md"))
  end
  return pandoc.Para(links)
end

function markdown.text(document, contents, name, book)
  local blocks = pandoc.List({ navigation(name, book) })
  for _, block in ipairs(document.blocks) do
    blocks:insert(block)
    if block.t == "Header" and contents then
      blocks:insert(contents)
      contents = nil
    end
  end
  return written(blocks, {
    Header = function(header) return { Page.anchor_block(header.identifier), header } end,
    Div = function(div) return div.classes[1] == "steps" and steps.folded(steps.table(div)) or nil end,
  })
end

-- Away from the book a link leads nowhere, and a fold may not be understood. The padding that
-- aligns a table's cells would only fill a phone's lines.
function markdown.snippet(blocks)
  local text = written(blocks, {
    Link = function(link) return link.content end,
    Div = function(div) return div.classes[1] == "steps" and steps.table(div) or nil end,
  })
  return (text:gsub("  +|", " |"):gsub("|:%-+", "|:--"):gsub("\n+$", "\n"))
end

return markdown
