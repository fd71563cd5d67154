-- A run of steps: "@steps", then one formula and its reason on each line, up to an empty line.
-- It is read as a list in a division of the class "steps", and each edition lays that out.

local language = require("language")

local steps = {}

local WORDS = language.words({ steps = "Steps (推导步骤)", step = "Step (步骤)", reason = "Reason (理由)" })
local OPENING = '<details class="steps" open><summary>' .. WORDS.steps .. "</summary>"

function steps.as_lists(markdown)
  return (("\n" .. markdown .. "\n\n"):gsub("\n@steps *(.-)\n\n", function(run)
    return "\n\n::: steps\n- " .. run:gsub(" +\n", "\n"):gsub(" +$", ""):gsub("\n +", " "):gsub("\n", "\n- ") .. "\n:::\n\n"
  end))
end

-- The formula and the reason of each step. A line that is not a step has no formula.
local function rows_of(division)
  return pandoc.List(division.content[1].content):map(function(item)
    local words = pandoc.List(item[1] and item[1].content)
    local is_step = words[1] and words[1].t == "Math"
    local formula = is_step and pandoc.Math("InlineMath", "\\displaystyle " .. words:remove(1).text)
    if words[1] and words[1].t == "Space" then
      words:remove(1)
    end
    return { formula = formula, reason = words }
  end)
end

function steps.proofread(division, page)
  for k, row in ipairs(division.classes[1] == "steps" and rows_of(division) or {}) do
    if not row.formula then
      page:fault("a step has no formula: " .. pandoc.utils.stringify(row.reason))
    elseif k > 1 and #row.reason == 0 then
      page:fault("a step has no reason: " .. row.formula.text)
    end
  end
end

function steps.folded(block)
  return { pandoc.RawBlock("html", OPENING), block, pandoc.RawBlock("html", "</details>") }
end

-- The style sheet sets a reason beside its formula, or under it on a phone.
function steps.grid(division)
  local cells = pandoc.List()
  for _, row in ipairs(rows_of(division)) do
    cells:insert(pandoc.Div(pandoc.Plain({ row.formula or nil }), { class = "step" }))
    cells:insert(pandoc.Div(pandoc.Plain(row.reason), { class = "reason" }))
  end
  return pandoc.Div(cells)
end

function steps.table(division)
  local header = { { pandoc.Plain(WORDS.step) }, { pandoc.Plain(WORDS.reason) } }
  local rows = rows_of(division):map(function(row)
    return { { pandoc.Plain({ row.formula or nil }) }, { pandoc.Plain(row.reason) } }
  end)
  local left = { pandoc.AlignLeft, pandoc.AlignLeft }
  return pandoc.utils.from_simple_table(pandoc.SimpleTable({}, left, { 0, 0 }, header, rows))
end

return steps
