-- What a program printed and drew, as RunLesson.cmake leaves it: its steps as JSON, then the
-- captions, each with the list of its frames if it has a slider.

local files = require("files")
local slider = require("slider")

local lesson = {}

local CAPTION = "<!-- melon figure"
local FRAMES = "<!%-%- melon frames %-%->"

local function figures_of(captions)
  local figures = {}
  for caption in (captions:gsub(CAPTION:gsub("%p", "%%%0"), "\0")):gmatch("\0([^\0]*)") do
    local numbers, markdown, list = caption:match("^; equations:(.-)%-%->\n(.*)" .. FRAMES .. "(.*)")
    local file, name = markdown:match("%]%(([^-()]*%-([^()]*))%.svg%)\n")
    figures[name] = { file = file, markdown = markdown, equations = {}, frames = slider.frames_in(list) }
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
  if figure.frames then
    blocks:insert(2, slider.controls(figure))
  end
  return pandoc.Div(blocks, { class = "figure" })
end

-- The weaver's step "lesson". Frames may change while the page does not, so it follows every run.
function lesson.run(page)
  for _, figure in pairs(lesson.of(page).figures) do
    if figure.frames then
      slider.pack(figure)
    end
  end
end

return lesson
