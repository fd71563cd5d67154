-- Makes one page, as Markdown and as HTML.

local Page = require("page")
local evidence = require("evidence")
local files = require("files")
local html = require("html")
local language = require("language")
local lists = require("lists")
local markdown = require("markdown")
local notes = require("notes")
local passages = require("passages")
local search = require("search")
local section = require("section")
local source = require("source")
local steps = require("steps")
local terms = require("terms")
local translation = require("translation")

local weave = {}

local WORDS = language.words({
  edition = "This edition is model-translated from [the English one](../index.md). These are still in English: "
    .. "what the programs print, the comments in the code, the words inside formulas, the names of the checks "
    .. "and what they measured, the pages of checks, the report and the manual.",
})

local function text_of(page)
  return translation.of(source.parse(source.markdown(page.files)), page.files)
end

local function fill(page, kind, book)
  if kind == "section" then
    section.fill(page, text_of(page))
  elseif kind == "checks" then
    evidence.page(page, book)
  elseif page.name == "glossary" then
    page.blocks = terms.linked(text_of(page))
  elseif kind == "text" then
    page.blocks = text_of(page):map(function(block)
      return block.t == "Div" and block.classes[1] == "contents" and lists.contents(book) or block
    end)
  else
    lists[kind](page, book)
  end
  if page.name == "index" and language.is_translated() then
    page.blocks:insert(2, pandoc.Div(source.parse(WORDS.edition), { class = "edition" }))
  end
end

-- A displayed formula becomes a block of its own, between the parts of its paragraph.
local function with_formulas_apart(paragraph)
  local blocks, words = pandoc.List(), pandoc.List()
  local function is_space(inline)
    return inline and (inline.t == "Space" or inline.t == "SoftBreak")
  end
  local function close()
    if is_space(words[#words]) then
      words:remove()
    end
    blocks:extend(#words > 0 and { pandoc.Para(words) } or {})
    words = pandoc.List()
  end
  local displays = 0
  for _, inline in ipairs(paragraph.content) do
    if inline.t == "Math" and inline.mathtype == "DisplayMath" then
      close()
      displays = displays + 1
      blocks:insert(pandoc.Div(pandoc.Plain({ inline }), { class = "formula" }))
    elseif #words > 0 or not is_space(inline) then
      words:insert(inline)
    end
  end
  close()
  return displays > 0 and blocks or nil
end

-- A reader types a command at the top of the project, where the programs are not on the PATH.
local function with_folder(code)
  code.text = ("\n" .. code.text):gsub("\nmelon%-3", "\nbuild/bin/melon-3"):sub(2)
  return code
end

-- "(3.27)" in prose or in output leads to that equation.
local function equation_links(page, book)
  local function address(number, ending)
    local home = book.page_of[number]
    return home and (home == page.name and "" or home .. ending) .. "#eq-" .. number
  end
  local function leave(element)
    return element, false
  end
  local function linked(word)
    local parts, rest = pandoc.List(), 1
    for start, number, after in word.text:gmatch("()%((3%.%d+)%)()") do
      local target = address(number, ".md")
      if target then
        parts:insert(pandoc.Str(word.text:sub(rest, start - 1)))
        parts:insert(pandoc.Link("(" .. number .. ")", target))
        rest = after
      end
    end
    if #parts > 0 then
      return parts .. { pandoc.Str(word.text:sub(rest)) }, false
    end
  end
  local function linked_output(div)
    if div.classes[1] == "printed" then
      div.content[2].text = div.content[2].text:gsub("%((3%.%d+)%)", function(number)
        local target = address(number, ".html")
        return target and ('<a href="%s">(%s)</a>'):format(target, number)
      end)
      return div, false
    end
  end
  return { traverse = "topdown", Header = leave, Link = leave, Image = leave, Div = linked_output, Str = linked }
end

-- Notes the page's anchors, links and formulas, and lists its headings.
local function survey(page, document)
  local facts, headings = page.facts, pandoc.List()
  document:walk({
    Header = function(header)
      facts.anchors[header.identifier] = true
      headings:insert(header)
    end,
    Div = function(division) steps.proofread(division, page) end,
    Link = function(link) facts.links[link.target] = true end,
    Image = function(image) facts.links[image.src] = true end,
    Math = function(math)
      facts.formulas[math.text] = math.mathtype
      facts.formulas[markdown.portable(math.text)] = math.mathtype
      facts.exported[markdown.portable(math.text)] = true
    end,
    Str = function(word)
      if word.text:match("%$") and page.kind ~= "checks" then
        page:fault("bad TeX: a dollar sign is left over in " .. word.text)
      end
    end,
  })
  return headings
end

local function table_of_contents(headings)
  local items = pandoc.List()
  for _, header in ipairs(headings) do
    local line = pandoc.Plain({ pandoc.Link(header.content, "#" .. header.identifier) })
    if header.level == 2 or (header.level == 3 and #items == 0) then
      items:insert({ line = line, below = pandoc.List() })
    elseif header.level == 3 then
      items[#items].below:insert({ line })
    end
  end
  return #items > 2 and pandoc.BulletList(items:map(function(item)
    return { item.line, #item.below > 0 and pandoc.BulletList(item.below) or nil }
  end)) or nil
end

-- The pages of checks, the report and its figures exist only in English, one folder up.
local function in_english(address)
  local is_evidence = address:match("^[^/]*%-checks%.md") or address:match("^evidence/") or address == "report.html"
  return is_evidence and "../" .. address or address
end

local to_english_evidence = {
  Link = function(link)
    link.target = in_english(link.target)
    return link
  end,
  Image = function(image)
    image.src = in_english(image.src)
    return image
  end,
}

-- What every edition starts from.
function weave.document(name, book)
  local entry = pandoc.List(files.load("pages.lua")):find_if(function(it) return it.name == name end)
  local page = Page.new(entry)
  fill(page, entry.kind, book)
  local document = pandoc.Pandoc(page.blocks)
    :walk({ Para = with_formulas_apart, Plain = with_formulas_apart, Code = with_folder, CodeBlock = with_folder })
    :walk(equation_links(page, book))
  return language.is_translated() and document:walk(to_english_evidence) or document, page
end

function weave.run(name)
  local book = files.load("contents.lua")
  local document, page = weave.document(name, book)
  local headings = survey(page, document)
  if page.kind == "section" then
    document = pandoc.Pandoc(notes.offered(page, document.blocks))
  end
  local contents = name ~= "index" and table_of_contents(headings) or nil
  local prose = (page.kind == "section" or page.kind == "text") and passages.of(document) or {}
  terms.anchor(page, prose, book.terms)
  search.write(page, prose)

  files.write("../book/" .. name .. ".md", markdown.text(passages.anchored(document, prose), contents, name, book))
  files.save(name .. ".facts", page.facts)
  files.save(name .. ".index", page.index)
  document = passages.anchored(document, prose, true)
  return html.document(document, contents, name, book, headings[1] and headings[1].content or name)
end

return weave
