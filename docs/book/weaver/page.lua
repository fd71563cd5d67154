-- A page in the making: its blocks, and the facts about it that the proofreading needs.

local Page = {}
Page.__index = Page

Page.WIDE_LETTER = "[\227-\233\239][\128-\191][\128-\191]"

function Page.new(entry)
  local facts = { anchors = {}, links = {}, formulas = {}, exported = {}, faults = {}, shown = {}, terms = {} }
  local page = { name = entry.name, kind = entry.kind, files = entry.files, facts = facts }
  page.blocks = pandoc.List()
  page.index = { equations = {}, figures = {} }
  return setmetatable(page, Page)
end

function Page.escaped(text)
  return (text:gsub('[&<>"]', { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }))
end

function Page.anchor_block(id)
  return pandoc.RawBlock("html", ('<a id="%s"></a>'):format(Page.escaped(id)))
end

-- The HTML edition folds the block under the words. Not every reader of Markdown can fold, so that
-- edition gives only the words, which link to the same.
function Page.aside(class, words, block)
  return pandoc.Div({ pandoc.Para(words), block }, pandoc.Attr("", { "aside", class }))
end

function Page:add(block)
  self.blocks:insert(block)
end

function Page:anchor(id)
  self.facts.anchors[id] = true
  self:add(Page.anchor_block(id))
end

function Page:fold(class, summary)
  local opening = ('<details class="%s"><summary>%s</summary>'):format(class, Page.escaped(summary))
  self:add(pandoc.RawBlock("html", opening))
end

function Page:unfold()
  self:add(pandoc.RawBlock("html", "</details>"))
end

function Page:fault(words)
  table.insert(self.facts.faults, words)
end

return Page
