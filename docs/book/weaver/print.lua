-- The editions for paper. Each is one page of HTML, which common/cmake/Print.cmake has Chromium print.

local files = require("files")
local html = require("html")
local language = require("language")
local source = require("source")
local weave = require("weave")

local print_edition = {}

local WORDS = language.words({
  book = "Linear models (线性模型)",
  handout = "Linear models: a handout (线性模型讲义)",
  formulas = "Linear models: the formulas (线性模型公式表)",
  exercises = "Linear models: the exercises (线性模型习题)",
  source = "The numbers are those of chapter 3 of Zhou Zhihua's *Machine Learning* (周志华《机器学习》).",
})

local function class_of(block)
  return block.t == "Div" and block.classes[1]
end

local function number_of(block)
  return class_of(block) == "formula" and source.tags(block.content[1].content[1].text)()
end

-- A part is a heading, and all up to the next one of its level or above.
local function parts(blocks, is_kept)
  local level = math.huge
  return blocks:filter(function(block)
    if block.t == "Header" and block.level <= level then
      level = is_kept(block) and math.huge or block.level
    end
    return level == math.huge
  end)
end

local function title_of(header)
  return pandoc.utils.stringify(header)
end

local function is_main_line(header)
  local english = header.attributes.english or title_of(header)
  return not english:match("^Optional") and not english:match("^Things to try")
end

local function without_code(blocks)
  return blocks:filter(function(block) return block.t ~= "CodeBlock" and class_of(block) ~= "output" end)
end

-- Each numbered equation, under the section's title and the heading that it has there.
local function formulas_of(blocks)
  local kept, headings = pandoc.List(), {}
  for _, block in ipairs(blocks) do
    if block.t == "Header" then
      headings[math.min(block.level, 2)] = pandoc.Header(math.min(block.level, 2), block.content)
    elseif number_of(block) then
      kept:extend({ headings[1] })
      kept:extend({ headings[2] })
      kept:insert(block)
      headings = {}
    end
  end
  return kept
end

-- An exercise's task is the first paragraph under its heading.
local function tasks_of(blocks)
  local tasks, heading = pandoc.List(), nil
  for _, block in ipairs(blocks) do
    if block.t == "Header" and block.level == 2 then
      heading = block
    elseif heading and block.t == "Para" then
      -- The rest of the heading may give the answer away.
      local name = pandoc.Header(2, title_of(heading):gsub("：", ":"):match("^[^:]*"))
      tasks:insert(pandoc.Div({ name, (block:walk({ Emph = function(task) return task.content end })) }, { class = "task" }))
      heading = nil
    end
  end
  return tasks
end

local function is_section(name)
  return name:match("^3%.%d+$") ~= nil
end

-- What each edition takes from a page of the book. It reads the page only by calling for its blocks.
local EDITIONS = {
  book = function(_, blocks) return blocks() end,
  handout = function(name, blocks) return is_section(name) and without_code(parts(blocks(), is_main_line)) end,
  formulas = function(name, blocks) return is_section(name) and formulas_of(blocks()) end,
  exercises = function(name, blocks) return name == "exercises" and tasks_of(blocks()) end,
}

local FOR_THE_SCREEN = { aside = true, evidence = true, ["browser-only"] = true }

local function for_paper(blocks)
  for _, block in ipairs(blocks) do
    if number_of(block) then
      block.identifier = "eq-" .. number_of(block)
    end
  end
  return pandoc.Pandoc(blocks):walk({
    Div = function(div) return FOR_THE_SCREEN[div.classes[1]] and {} or nil end,
  }).blocks
end

-- All pages share one file, so an anchor takes its page's name. No link may lead to a file.
local function as_section(name, blocks)
  local text = pandoc.write(pandoc.Pandoc(html.blocks(blocks)), "html", { html_math_method = "katex", wrap_text = "wrap-none" })
    :gsub('(<[^<>]* id=")', "%1" .. name .. ":")
    :gsub('(<img[^<>]* src=")', "%1../book/")
    :gsub('(<a [^<>]-href=")([^":#]*)#?([^":]*)"', function(start, file, anchor)
      return ('%s#%s:%s"'):format(start, file == "" and name or file:gsub("%.html$", ""), anchor)
    end)
  return pandoc.RawBlock("html", ('<section class="page" id="%s:">\n%s\n</section>'):format(name, text))
end

function print_edition.run(edition)
  local book = files.load("contents.lua")
  local body = pandoc.List()
  if edition ~= "book" then
    body:extend(html.blocks(source.parse(("::: title\n# %s\n\n%s\n:::"):format(WORDS[edition], WORDS.source))))
  end
  for _, entry in ipairs(book.pages) do
    local blocks = EDITIONS[edition](entry.name, function()
      return for_paper(weave.document(entry.name, book).blocks)
    end)
    if blocks and #blocks > 0 then
      body:insert(as_section(entry.name, blocks))
    end
  end
  return pandoc.Pandoc(body, { pagetitle = WORDS[edition], edition = edition, chinese = language.is_translated() })
end

return print_edition
