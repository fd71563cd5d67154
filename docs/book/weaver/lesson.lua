-- What a program printed and drew, as RunLesson.cmake leaves it: its steps as JSON, then the captions.

local files = require("files")

local lesson = {}

lesson.WIDE_LETTER = "[\227-\233\239][\128-\191][\128-\191]"

local CAPTION = "<!-- melon figure"

local function figures_of(captions)
  local figures = {}
  for caption in (captions:gsub(CAPTION:gsub("%p", "%%%0"), "\0")):gmatch("\0([^\0]*)") do
    local numbers, markdown = caption:match("^; equations:(.-)%-%->\n(.*)")
    local file, name = markdown:match("%]%(([^-()]*%-([^()]*))%.svg%)\n")
    figures[name] = { file = file, markdown = markdown, equations = {} }
    for number in numbers:gmatch("%S+") do
      table.insert(figures[name].equations, number)
    end
  end
  return figures
end

-- Each step and each figure, by its name.
function lesson.of(page)
  local json, captions = files.read(page .. ".lesson"):match("([^\n]*)(.*)")
  local steps = {}
  for _, step in ipairs(files.from_json(json)) do
    steps[step.name] = step
  end
  return { steps = steps, figures = figures_of(captions) }
end

local function width_of(text)
  local _, wide = text:gsub(lesson.WIDE_LETTER, "")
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

local function values_block(values)
  local rows = {}
  for _, value in ipairs(values) do
    local is_matrix = #value.cells > 1 or #value.cells[1] > 1
    local number = value.equation == "" and "" or "(" .. value.equation .. ")"
    for k, line in ipairs(is_matrix and aligned(value.cells, function() return true end) or wrapped(value.cells[1][1])) do
      table.insert(rows, k == 1 and { number, value.name, line } or { "", "", line })
    end
  end
  return pandoc.CodeBlock(table.concat(aligned(rows, function() end), "\n"), { class = "text" })
end

local function table_block(block)
  local lines = aligned({ block.header, table.unpack(block.cells) }, function(j) return block.numeric[j] end)
  lines[#lines + 1] = block.more_rows > 0 and ("… and %d more"):format(block.more_rows) or nil
  return pandoc.CodeBlock(table.concat(lines, "\n"), { class = "text" })
end

function lesson.output_block(step)
  local blocks = pandoc.List({ pandoc.Para(pandoc.Strong("Output: " .. step.title)) })
  local values = {}
  for k, block in ipairs(step.blocks) do
    if block.kind == "value" then
      table.insert(values, block)
      if (step.blocks[k + 1] or {}).kind ~= "value" then
        blocks:insert(values_block(values))
        values = {}
      end
    elseif block.kind == "table" then
      blocks:insert(table_block(block))
    else
      local lead = block.kind == "notice" and { pandoc.Emph("Notice:"), pandoc.Space() } or {}
      blocks:insert(pandoc.Para(pandoc.Inlines(lead) .. pandoc.Inlines(block.text)))
    end
  end
  return pandoc.Div(blocks, { class = "output" })
end

function lesson.figure_block(figure)
  local blocks = pandoc.read(figure.markdown, "commonmark").blocks
  local image = blocks[1].content[1]
  image.src = "figures/" .. image.src
  blocks[1] = pandoc.Para({ image })
  return pandoc.Div(blocks, { class = "figure" })
end

return lesson
