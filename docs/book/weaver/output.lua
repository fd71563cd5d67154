-- A step of a lesson, as the page shows it. Its values and tables are laid out twice: as aligned text
-- for Markdown, and for HTML as tables, which can be narrowed to a phone and can hold links.

local Page = require("page")
local language = require("language")

local output = {}

local WORDS = language.words({ title = "Output: %s", notice = "Notice:", more_rows = "… and %d more" })

local function width_of(text)
  local _, wide = text:gsub(Page.WIDE_LETTER, "")
  local _, accents = text:gsub("[\204\205]", "")
  return utf8.len(text) + wide - accents
end

-- Rows of cells as lines, with as few spaces as will align them. A phone has few to spare.
local function aligned(rows, is_numeric)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for j, cell in ipairs(row) do
      widths[j] = math.max(widths[j] or 0, width_of(cell))
    end
  end
  for i, row in ipairs(rows) do
    local cells = {}
    for j, cell in ipairs(row) do
      local spaces = (" "):rep(widths[j] - width_of(cell))
      cells[#cells + 1] = widths[j] > 0 and (is_numeric(j) and spaces .. cell or cell .. spaces) or nil
    end
    lines[i] = table.concat(cells, "  "):gsub(" +$", "")
  end
  return lines
end

local function wrapped(text)
  local lines = {}
  for word in text:gmatch(" *%S+") do
    if #lines == 0 or width_of(lines[#lines] .. word) > 56 then
      table.insert(lines, (word:gsub("^ +", "")))
    else
      lines[#lines] = lines[#lines] .. word
    end
  end
  return #lines > 0 and lines or { "" }
end

local function number_of(value)
  return value.equation == "" and "" or "(" .. value.equation .. ")"
end

local function is_matrix(value)
  return #value.cells > 1 or #value.cells[1] > 1
end

local function values_as_lines(values)
  local rows = {}
  for _, value in ipairs(values) do
    local lines = is_matrix(value) and aligned(value.cells, function() return true end) or wrapped(value.cells[1][1])
    for k, line in ipairs(lines) do
      table.insert(rows, k == 1 and { number_of(value), value.name, line } or { "", "", line })
    end
  end
  return aligned(rows, function() end)
end

local function tag(name, content, attributes)
  return ("<%s%s>%s</%s>"):format(name, attributes and " " .. attributes or "", content, name)
end

-- Numbers and code words stay on one line, and the signs of code words stand under one another.
local function cell(name, text, is_numeric)
  local class = text:match("^[-+0] [-+0 ]+$") and "signs" or is_numeric and "number"
  return tag(name, Page.escaped(text), class and ('class="%s"'):format(class) or nil)
end

local function values_as_html(values)
  local rows = {}
  for k, value in ipairs(values) do
    local entries = {}
    for _, row in ipairs(is_matrix(value) and value.cells or {}) do
      for _, entry in ipairs(row) do
        table.insert(entries, tag("span", Page.escaped(entry)))
      end
    end
    local matrix = tag("span", table.concat(entries, " "), ('class="matrix" style="--columns: %d"'):format(#value.cells[1]))
    local result = is_matrix(value) and tag("td", matrix) or cell("td", value.cells[1][1])
    rows[k] = tag("tr", cell("td", number_of(value)) .. cell("td", value.name) .. result)
  end
  return tag("table", table.concat(rows, "\n"), 'class="values"')
end

local function table_as_html(block)
  local function row(name, texts)
    local cells = {}
    for j, text in ipairs(texts) do
      cells[j] = cell(name, text, block.numeric[j])
    end
    return tag("tr", table.concat(cells))
  end
  local body = pandoc.List(block.cells):map(function(texts) return row("td", texts) end)
  return tag("table", tag("thead", row("th", block.header)) .. tag("tbody", table.concat(body, "\n")))
end

local function printed(lines, html)
  local text = pandoc.CodeBlock(table.concat(lines, "\n"), { class = "text" })
  return pandoc.Div({ text, pandoc.RawBlock("html", tag("div", html, 'class="table"')) }, { class = "printed" })
end

function output.block(step)
  local blocks = pandoc.List({ pandoc.Para(pandoc.Strong(language.filled(WORDS.title, step.title))) })
  local values = {}
  for k, block in ipairs(step.blocks) do
    if block.kind == "value" then
      table.insert(values, block)
      if (step.blocks[k + 1] or {}).kind ~= "value" then
        blocks:insert(printed(values_as_lines(values), values_as_html(values)))
        values = {}
      end
    elseif block.kind == "table" then
      local lines = aligned({ block.header, table.unpack(block.cells) }, function(j) return block.numeric[j] end)
      blocks:insert(printed(lines, table_as_html(block)))
      blocks:extend({ block.more_rows > 0 and pandoc.Para(language.filled(WORDS.more_rows, block.more_rows)) or nil })
    else
      local lead = block.kind == "notice" and { pandoc.Emph(WORDS.notice), pandoc.Space() } or {}
      blocks:insert(pandoc.Para(pandoc.Inlines(lead) .. pandoc.Inlines(block.text)))
    end
  end
  return pandoc.Div(blocks, { class = "output" })
end

return output
