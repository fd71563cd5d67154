-- A page as the document that theme/page.html is filled with.

local Page = require("page")
local files = require("files")
local highlight = require("highlight")
local language = require("language")
local steps = require("steps")

local html = {}

local function listing(block)
  local language = block.classes[1] or "text"
  local code = language == "markdown" and Page.escaped(block.text) or highlight(block.text, language)
  return pandoc.RawBlock("html", ('<pre class="%s"><code>%s</code></pre>'):format(language, code))
end

-- The words from this place up to a closing bracket, and the place of the last.
local function words_to_bracket(inlines, first)
  local words = pandoc.List()
  for k = first, #inlines do
    if inlines[k].t == "Str" then
      words:insert(inlines[k].text)
      if inlines[k].text:find(")", 1, true) then
        return words, k
      end
    elseif inlines[k].t ~= "Space" and inlines[k].t ~= "SoftBreak" then
      break
    end
  end
  return pandoc.List()
end

local function is_chinese_term(words)
  local latin = words:filter(function(word) return not word:match(Page.WIDE_LETTER) end)
  return #latin <= 1 and #latin < #words
end

-- Marks the book's own word for a term, which follows it in brackets: (一对一, OvO) or (QR 分解).
local function chinese_terms(inlines)
  for k, word in ipairs(inlines) do
    if word.t == "Str" and word.text:match("^%(") then
      local words, last = words_to_bracket(inlines, k)
      local term, rest = table.concat(words, " "):match("^(%b())(.*)")
      if term and is_chinese_term(words) then
        for _ = k, last do
          inlines:remove(k)
        end
        inlines:insert(k, pandoc.Span(term, { lang = "zh-Hans" }))
        inlines:insert(k + 1, pandoc.Str(rest))
      end
    end
  end
  return inlines
end

local for_browser = {
  Inlines = chinese_terms,
  CodeBlock = listing,
  Div = function(div)
    if div.classes[1] == "aside" then
      local summary = pandoc.utils.stringify(div.content[1])
      local opening = pandoc.RawBlock("html", ('<details class="%s"><summary>%s</summary>'):format(div.classes[2], summary))
      return { opening, div.content[2], pandoc.RawBlock("html", "</details>") }
    elseif div.classes[1] == "printed" then
      return div.content[2]
    end
    return div.classes[1] == "steps" and steps.folded(steps.grid(div)) or nil
  end,
  Link = function(link)
    link.target = link.target:gsub("^([^:#]+)%.md", "%1.html")
    return link
  end,
  Image = function(image) return pandoc.Link({ image }, image.src) end,
  Table = function(table) return pandoc.Div({ table }, { class = "table" }) end,
}

function html.blocks(blocks)
  return pandoc.Pandoc(blocks):walk(for_browser).blocks
end

-- Reading every figure first would delay the text. With its size known, a late one moves nothing.
local function lazy(image)
  local path = "../book/" .. image.src
  local width, height = (files.exists(path) and files.read(path) or ""):match('<svg%s+width="(%d+)" height="(%d+)"')
  image.attributes = { { "loading", "lazy" }, width and { "width", width }, height and { "height", height } }
  return image
end

function html.document(document, contents, name, book, title)
  local pages = pandoc.List()
  local meta = { name = name, pagetitle = pandoc.utils.stringify(title), kind = name:match("%a*$") }
  for k, entry in ipairs(book.pages) do
    local english, chinese = entry.title:match("^(.-)%s*%(([^()]*)%)$")
    pages:insert({ name = entry.name, file = entry.name .. ".html", english = english or entry.title, chinese = chinese })
    if entry.name == name:gsub("%-checks$", "") then
      pages[k].current = true
    end
  end
  for k, entry in ipairs(book.pages) do
    if entry.name == name then
      meta.previous, meta.next = pages[k - 1], pages[k + 1]
    end
  end
  meta.chinese = language.is_translated()
  meta.has_twin = not name:match("%-checks$")
  meta.front = pages:remove(1)
  meta.pages = pages
  meta.contents = contents and pandoc.MetaBlocks({ contents:walk(for_browser) })
  return pandoc.Pandoc(html.blocks(document:walk({ Image = lazy }).blocks), meta)
end

return html
