-- The derivation of each numbered equation: the text and the steps since the last heading, or since
-- the function of the equation before. Its start gets the equation's anchor, and the whole of it is
-- offered as Markdown for a reader's own notes.

local Page = require("page")
local files = require("files")
local language = require("language")
local markdown = require("markdown")
local source = require("source")

local notes = {}

local WORDS = language.words({
  offer = "(%s) for your notes (复制到笔记)",
  start = "The derivation of (%s) starts here. Go to its result (跳到结果) ↓",
})

local function is_text(block)
  local class = block.t == "Div" and block.classes[1]
  return class == "steps" or class == "formula" or block.t == "Para"
end

local function number_of(block)
  return block.t == "Div" and block.classes[1] == "formula" and source.tags(block.content[1].content[1].text)()
end

-- Writes the file, and gives the block that offers it on the page.
local function offer(number, heading, derivation)
  local title = pandoc.Header(3, pandoc.Inlines("(" .. number .. ") ") .. heading)
  local text = markdown.snippet(pandoc.List({ title }) .. derivation)
  files.write("../book/notes/" .. number .. ".md", text)
  local words = pandoc.Inlines(language.filled(WORDS.offer, number))
  return Page.aside("notes", words, pandoc.CodeBlock(text, { class = "markdown" }))
end

-- Only a reader who arrives by the anchor sees the link in it.
local function start_of(number)
  local link = pandoc.Link(language.filled(WORDS.start, number), "#formula-" .. number)
  return pandoc.Div(pandoc.Plain({ link }), pandoc.Attr("eq-" .. number, { "derivation" }))
end

function notes.offered(page, blocks)
  local result, derivation, offers, heading = pandoc.List(), pandoc.List(), pandoc.List(), {}
  local start
  for _, block in ipairs(blocks) do
    result:insert(block)
    if block.t == "Header" then
      heading, derivation, start = block.content, pandoc.List(), #result
    elseif block.t == "CodeBlock" and #offers > 0 then
      result:extend(offers)
      derivation, offers, start = pandoc.List(), pandoc.List(), nil
    elseif is_text(block) then
      derivation:insert(block)
      start = start or #result
      local number = number_of(block)
      if number then
        block.identifier = "formula-" .. number
        page.facts.anchors["eq-" .. number] = true
        result:insert(start, start_of(number))
        offers:insert(offer(number, heading, derivation))
      end
    end
  end
  return result
end

return notes
