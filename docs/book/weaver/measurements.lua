-- What a check measured: what was compared with what, both values, the error and the tolerance.

local language = require("language")

local measurements = {}

local WORDS = language.words({
  got = "got",
  expected = "expected",
  left = "left side",
  right = "right side",
  typeset = "typeset",
  computed = "function",
  equation = "(%s) as it is typeset, against its function",
  formula = "the two sides of a formula",
  error = "%s %s, tolerance %s (%s)",
  not_finite = "not finite",
  worst_of = "the worst of %d",
  judged = "%d formulas and steps were worked out from their TeX, at seeded values.",
  not_judged = "Not judged, at %s: %s.",
})

local LONGEST_PASSING_VALUE = 160

local function short(number)
  return number and (("%.2g"):format(number):gsub("e([-+])0", "e%1")) or WORDS.not_finite
end

local function span(class, content)
  return pandoc.Span(content, { class = class })
end

local function formula_of(formula)
  return span("typeset", { pandoc.Math("InlineMath", "\\displaystyle " .. formula.tex:gsub("\\tag%b{}", "")) })
end

local function value(label, text, passed)
  local cut = passed and utf8.offset(text, LONGEST_PASSING_VALUE + 1)
  text = cut and cut <= #text and text:sub(1, cut - 1) .. "…" or text
  return span("value", { span("label", { pandoc.Str(label) }), pandoc.Space(), pandoc.Code(text) })
end

-- A formula's measurement is named by its place in the source, which tells a reader little.
local function naming(measurement)
  local formula = measurement.formula
  if not formula then
    return measurement.what, { WORDS.got, WORDS.expected }, measurement.context
  elseif measurement.quantity == "" then
    return WORDS.formula, { WORDS.got, WORDS.expected }, measurement.what
  elseif formula.equation ~= "" then
    return language.filled(WORDS.equation, formula.equation), { WORDS.typeset, WORDS.computed }, formula.place
  end
  return WORDS.formula, { WORDS.left, WORDS.right }, formula.place
end

local function lines_of(measurement)
  local what, labels, context = naming(measurement)
  local lines = pandoc.List({ span("what", { pandoc.Str((measurement.passed and "✓ " or "✗ ") .. what) }) })
  if measurement.formula and measurement.formula.equation == "" then
    lines:insert(formula_of(measurement.formula))
  end
  if not (measurement.passed and measurement.got == "true") then
    lines:insert(value(labels[1], measurement.got, measurement.passed))
    lines:insert(value(labels[2], measurement.expected, measurement.passed))
  end
  if measurement.quantity ~= "" and not (measurement.passed and measurement.tolerance == 0) then
    local words = language.filled(WORDS.error, measurement.quantity, short(measurement.measured),
      short(measurement.tolerance), measurement.basis)
    lines:insert(span("error", { pandoc.Str(words) }))
  end
  local cases = pandoc.List({ context ~= "" and context or nil })
  if measurement.repeats > 1 then
    cases:insert(language.filled(WORDS.worst_of, measurement.repeats))
  end
  return lines .. { #cases > 0 and span("case", { pandoc.Str(table.concat(cases, " · ")) }) or nil }
end

local function list(class, items)
  return #items == 0 and {} or { pandoc.Div(pandoc.BulletList(items:map(function(lines)
    for k = #lines, 2, -1 do
      lines:insert(k, pandoc.LineBreak())
    end
    return { pandoc.Plain(lines) }
  end)), pandoc.Attr("", { "measurements", class })) }
end

local function has_failed(measurement)
  return not measurement.passed
end

-- The blocks that show these measurements, with the failures first.
function measurements.blocks(some)
  local passed = some:filter(function(it) return it.passed end)
  return pandoc.List(list("failed", some:filter(has_failed):map(lines_of))) .. list("passed", passed:map(lines_of))
end

-- Those that failed, or else the first few. Of a page's formulas only these equations matter.
function measurements.few(all, most, numbers)
  local chosen = all:filter(has_failed)
  if #chosen == 0 then
    chosen = all:filter(function(it) return it.formula and numbers:includes(it.formula.equation) end)
    if #chosen > 0 then
      return chosen
    end
    chosen = all
  end
  return pandoc.List({ table.unpack(chosen, 1, math.min(most, #chosen)) })
end

local function share_of_tolerance(measurement)
  return measurement.tolerance > 0 and measurement.measured / measurement.tolerance or 0
end

-- All of them, but of the many steps that hold only the one that came nearest to its tolerance.
function measurements.telling(all)
  local chosen, nearest = pandoc.List(), nil
  for _, measurement in ipairs(all) do
    if not measurement.formula or measurement.formula.equation ~= "" or not measurement.passed then
      chosen:insert(measurement)
    elseif not nearest or share_of_tolerance(measurement) > share_of_tolerance(nearest) then
      nearest = measurement
    end
  end
  return chosen .. { nearest }
end

-- How many formulas were judged, and which were not. There are no blocks for a check of other things.
function measurements.formulas(all)
  local seen, judged, excused = {}, 0, pandoc.List()
  for _, measurement in ipairs(all) do
    local formula = measurement.formula
    if formula and formula.excuse ~= "" then
      local excuse = pandoc.Str(language.filled(WORDS.not_judged, formula.place, formula.excuse))
      excused:insert(pandoc.List({ formula_of(formula), span("case", { excuse }) }))
    elseif formula and not seen[formula.place] then
      seen[formula.place], judged = true, judged + 1
    end
  end
  return pandoc.List({ judged > 0 and pandoc.Para(language.filled(WORDS.judged, judged)) or nil }) .. list("excused", excused)
end

return measurements
