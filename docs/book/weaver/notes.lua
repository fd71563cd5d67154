-- Each numbered equation with its derivation, as Markdown for a reader's own notes. The derivation is
-- the text and the steps since the last heading, or since the function of the equation before.

local Page = require("page")
local files = require("files")
local markdown = require("markdown")
local source = require("source")

local notes = {}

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
  local words = pandoc.Inlines(("(%s) for your notes (复制到笔记)"):format(number))
  return Page.aside("notes", words, pandoc.CodeBlock(text, { class = "markdown" }))
end

function notes.offered(blocks)
  local result, derivation, offers, heading = pandoc.List(), pandoc.List(), pandoc.List(), {}
  for _, block in ipairs(blocks) do
    result:insert(block)
    if block.t == "Header" then
      heading, derivation = block.content, pandoc.List()
    elseif block.t == "CodeBlock" and #offers > 0 then
      result:extend(offers)
      derivation, offers = pandoc.List(), pandoc.List()
    elseif is_text(block) then
      derivation:insert(block)
      offers:extend({ number_of(block) and offer(number_of(block), heading, derivation) or nil })
    end
  end
  return result
end

return notes
