-- A section's page: its derivations, with the lesson's output, its figures and the checks set in.

local evidence = require("evidence")
local lesson = require("lesson")
local output = require("output")
local source = require("source")

local section = {}

local directives = {}

function directives.file(page, path)
  page:fold("file", path)
end

function directives.fold(page, summary)
  page:fold("plumbing", pandoc.utils.stringify(source.parse(summary)))
end

function directives.unfold(page)
  page:unfold()
end

-- The lesson's figure or step of that name. If there is none, the page says so in its place.
local function take(page, kind, name)
  local item = page.lesson[kind .. "s"][name]
  if item then
    item.shown = (item.shown or 0) + 1
  else
    page:fault(("missing %s: %s"):format(kind, name))
    page:add(pandoc.Para(pandoc.Strong(("Missing %s: %s"):format(kind, name))))
  end
  return item
end

function directives.figure(page, name)
  local figure = take(page, "figure", name)
  if figure and figure.shown == 1 then
    page:anchor("figure-" .. name)
    table.insert(page.index.figures, { name = name, equations = figure.equations })
  end
  page:add(figure and lesson.figure_block(figure))
end

function directives.output(page, name)
  local step = take(page, "step", name)
  page:add(step and output.block(step))
end

-- The name in the first line at the margin that declares a function.
local function function_in(code)
  return ("\n" .. code):match("\n[%a[][^\n(=]-([%w_]+)%(") or ("\n" .. code):match("\nstruct (%w+)")
end

-- The code that follows equations is their function, and their checks come after it.
local function add_code(page, block, equations)
  for _, equation in ipairs(equations) do
    equation.function_name = function_in(block.text)
    page:anchor("function-" .. equation.number)
  end
  page:add(block)
  for _, equation in ipairs(equations) do
    evidence.of_equation(page, equation.number)
  end
end

local function equations_in(block)
  local equations = pandoc.List()
  pandoc.Div(block):walk({
    Math = function(math)
      for number in source.tags(math.text) do
        equations:insert({ number = number, tex = math.text })
      end
    end,
  })
  return equations
end

-- A section and its solver share one lesson, so only the proofreading knows what neither shows.
local function note_lesson(page, section_name)
  for _, kind in ipairs({ "figure", "step" }) do
    for name, item in pairs(page.lesson[kind .. "s"]) do
      page.facts.shown[("%s\t%s: %s"):format(section_name, kind, name)] = item.shown ~= nil
    end
  end
end

function section.fill(page, blocks)
  local section_name = page.name:gsub("%-solver$", "")
  page.lesson = lesson.of(section_name)
  local waiting = pandoc.List()
  for _, block in ipairs(blocks) do
    if block.t == "CodeBlock" and block.classes[1] == "directive" then
      local name = block.attributes.name
      if directives[name] then
        directives[name](page, block.text)
      else
        page:fault("unknown directive: @" .. name)
      end
    elseif block.t == "CodeBlock" and block.classes[1] == "cpp" and #waiting > 0 and function_in(block.text) then
      add_code(page, block, waiting)
      waiting = pandoc.List()
    else
      for _, equation in ipairs(block.t == "CodeBlock" and {} or equations_in(block)) do
        waiting:insert(equation)
        table.insert(page.index.equations, equation)
      end
      page:add(block)
    end
  end
  note_lesson(page, section_name)
  evidence.of_section(page, section_name)
end

return section
