-- Cuts a source into the messages of its catalogue, and puts their translations in their places.
-- It works on the parsed page, so both editions have the same blocks, anchors, formulas and code.

local Page = require("page")
local language = require("language")
local source = require("source")

local translation = {}

local function on_one_line(text)
  return (text:gsub("\u{A0}", " "):gsub("[ \n]+", " "):match("^ ?(.-) ?$"))
end

local MARKS = { Emph = { "*", "*" }, Strong = { "**", "**" }, DoubleQuote = { "“", "”" }, SingleQuote = { "‘", "’" } }

-- pandoc's own writer is slower, and another version of it might spell a message differently.
local function markdown_of(inlines)
  local parts = {}
  for k, inline in ipairs(inlines) do
    local kind = inline.t
    if kind == "Str" then
      parts[k] = inline.text:gsub("[\\*`$[%]]", "\\%0")
    elseif kind == "Math" then
      parts[k] = (inline.mathtype == "InlineMath" and "$%s$" or "$$%s$$"):format(inline.text)
    elseif kind == "Code" then
      parts[k] = "`" .. inline.text .. "`"
    elseif kind == "Link" then
      parts[k] = ("[%s](%s)"):format(markdown_of(inline.content), inline.target)
    elseif inline.content then
      local marks = MARKS[inline.quotetype or kind] or { "", "" }
      parts[k] = marks[1] .. markdown_of(inline.content) .. marks[2]
    else
      parts[k] = inline.text or " "
    end
  end
  return table.concat(parts)
end

-- The word in front keeps "1. " or "- " from starting a list.
local function inlines_of(markdown)
  local inlines = source.parse("x " .. markdown, "-smart")[1].content
  return pandoc.List({ table.unpack(inlines, 3) })
end

-- A translation as pandoc understands it, which may not be as it was meant.
function translation.as_read(markdown)
  return on_one_line(markdown_of(inlines_of(markdown)))
end

local function has_words(markdown)
  return markdown:gsub("`[^`]+`", ""):gsub("%$[^$]+%$", ""):gsub("%]%b()", ""):find("%a") ~= nil
end

-- "3.3 Logistic regression (对数几率回归)" is the message "3.3 Logistic regression", and suggests its translation.
local function heading_message(markdown)
  local english, chinese = markdown:match("^(.-) (%b())$")
  if not (chinese and chinese:find(Page.WIDE_LETTER)) then
    return markdown
  end
  local exercise = english:match("^Exercise (3%.%d+):")
  local suggestion = (exercise and "习题 " .. exercise .. "：" or english:match("^3%.%d+ ") or "") .. chinese:sub(2, -2)
  return english, #language.differences(english, suggestion) == 0 and suggestion or nil
end

-- Calls translate(msgid, kind, suggestion) for each message in turn. What it returns takes the message's place.
function translation.walk(blocks, translate)
  local function run(inlines, kind)
    local msgid, suggestion = on_one_line(markdown_of(inlines)), nil
    if kind == "heading" then
      msgid, suggestion = heading_message(msgid)
    end
    local msgstr = has_words(msgid) and translate(msgid, kind, suggestion)
    return msgstr and inlines_of(msgstr) or inlines
  end

  local function paragraph(block)
    local content, words, kind = pandoc.List(), pandoc.List(), "text"
    for _, inline in ipairs(block.content) do
      if inline.t == "Math" and inline.mathtype == "DisplayMath" then
        content:extend(run(words, kind .. ", before a displayed formula") .. { inline })
        words, kind = pandoc.List(), "text, after a displayed formula"
      else
        words:insert(inline)
      end
    end
    block.content = content .. run(words, kind)
    return block, false
  end

  local function step(block)
    local formula, reason = block.content[1], pandoc.List({ table.unpack(block.content, 3) })
    if formula and formula.t == "Math" and #reason > 0 then
      block.content = pandoc.List({ formula, pandoc.Space() }) .. run(reason, "reason of a step")
    end
    return block
  end

  local function comments(commands)
    local lines = pandoc.List()
    for line in (commands .. "\n"):gmatch("([^\n]*)\n") do
      local continues = line:match("^# ") and #lines > 0 and lines[#lines]:match("^# ")
      lines:insert(continues and lines:remove() .. line:sub(2) or line)
    end
    return table.concat(lines:map(function(line)
      local start, comment = (" " .. line):match("^(.- # +)(.*)")
      local msgstr = comment and translate(on_one_line(comment), "comment among commands")
      return msgstr and start:sub(2) .. msgstr or line
    end), "\n")
  end

  local filter = { traverse = "topdown", Para = paragraph, Plain = paragraph }
  function filter.Header(header)
    header.attributes.english = pandoc.utils.stringify(header) -- by which print.lua chooses
    header.content = run(header.content, "heading")
    return header, false
  end
  function filter.Div(div)
    if div.classes[1] == "steps" then
      return div:walk({ Plain = step }), false
    end
  end
  function filter.CodeBlock(code)
    if code.attributes.name == "fold" then
      code.text = translate(on_one_line(code.text), "title of a fold") or code.text
    elseif code.classes[1] == "sh" then
      code.text = comments(code.text)
    end
    return code
  end
  -- The glossary's terms are in both languages already.
  function filter.Table(block)
    local simple = pandoc.utils.to_simple_table(block)
    local is_glossary = pandoc.utils.stringify(simple.headers[1] or {}) == "English"
    for k, row in ipairs({ simple.headers, table.unpack(simple.rows) }) do
      for column = is_glossary and k > 1 and 3 or 1, #row do
        row[column] = row[column][1] and { pandoc.Plain(run(row[column][1].content, "cell of a table")) } or {}
      end
    end
    return pandoc.utils.from_simple_table(simple), false
  end
  return pandoc.Pandoc(blocks):walk(filter).blocks
end

-- Blocks from these sources, in the edition's language.
function translation.of(blocks, paths)
  return not language.is_translated() and blocks or translation.walk(blocks, function(msgid)
    for _, path in ipairs(paths) do
      local msgstr = language.lookup(path:match("(.*)/"), msgid)
      if msgstr then
        return msgstr
      end
    end
  end)
end

return translation
