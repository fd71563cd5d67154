-- What a program printed and drew, as RunLesson.cmake leaves it: its steps as JSON, then the captions.

local files = require("files")

local lesson = {}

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

function lesson.figure_block(figure)
  local blocks = pandoc.read(figure.markdown, "commonmark").blocks
  local image = blocks[1].content[1]
  image.src = "figures/" .. image.src
  blocks[1] = pandoc.Para({ image })
  return pandoc.Div(blocks, { class = "figure" })
end

return lesson
