-- Shows the checks: briefly under their equations, and in full on a page for each folder of verify/.

local checks = require("checks")
local language = require("language")
local measurements = require("measurements")
local source = require("source")

local evidence = {}

local WORDS = language.words({
  title_of_section = "# Checks of section %s (检验)",
  title_of_folder = "# Checks in verify/%s (检验)",
  subject = "These checks are the evidence for [%s](%s.md).",
  report = "[The report](report.html) sums up the last run of the suite.",
  no_report = "`verify/run` runs the checks, and the book then shows what each one measured.",
  failures = "## Failures (未通过)",
  of_page = "The checks of this page (本页的检验)",
  overview = "The report of all checks (检验报告)",
  measured = "Measurements and code",
  code = "Code",
})

local KINDS = language.words({
  derivative = "a derivative against differences",
  search = "a closed form against a search",
  known = "a result against a known answer",
  agreement = "one method against another",
  invariant = "a property that must hold",
  program = "a program against its manual",
})

-- The order in which they stand under an equation: the most direct evidence first.
local RANK_OF_KIND = { derivative = 1, search = 2, known = 3, agreement = 4, invariant = 5, program = 6 }

local function address_of(check)
  return check.page .. ".md#" .. check.anchor
end

local function measured_by(check)
  return pandoc.List(check.record and check.record.measurements)
end

local function heading(check, name, remark)
  local class = checks.has_failed(check) and "failed" or checks.has_run(check) and "passed" or "unrun"
  local mark = pandoc.Str(({ failed = "✗ ", passed = "✓ ", unrun = "" })[class])
  remark = pandoc.Emph({ pandoc.Str(KINDS[check.kind] .. remark) })
  return pandoc.Div(pandoc.Para({ mark, name, pandoc.Space(), remark }), pandoc.Attr("", { "check-name", class }))
end

local function figure_block(figure)
  local image = pandoc.Image(figure.title, "evidence/" .. figure.file:match("[^/]*$"), "", { loading = "lazy" })
  return pandoc.Div({ pandoc.Para({ image }), pandoc.Para({ pandoc.Str(figure.caption) }) }, { class = "figure" })
end

-- A check that crashed has failed with no measurement to show for it.
local function findings(check, chosen)
  local blocks = measurements.blocks(chosen)
  if checks.has_failed(check) and not chosen:find_if(function(it) return not it.passed end) then
    blocks:insert(1, pandoc.CodeBlock(table.concat(check.record.failures, "\n"), { class = "text" }))
  end
  return blocks .. pandoc.List(check.record and check.record.figures):map(figure_block)
end

local function code_block(check)
  return check.code and pandoc.CodeBlock(check.code, { class = "cpp" })
end

-- The first check brings more of its measurements, and its code. The rest would make the page heavy.
local function briefly(check, numbers, is_first)
  local most = (is_first or check.kind == "derivative") and 4 or 1
  local blocks = pandoc.List({ heading(check, pandoc.Link({ pandoc.Str(check.name) }, address_of(check)), "") })
  blocks:extend(findings(check, measurements.few(measured_by(check), most, numbers)))
  return blocks .. { is_first and code_block(check) or nil }
end

local function most_telling_first(found)
  local ranks = {}
  for k, check in ipairs(found) do
    ranks[check] = (checks.has_failed(check) and 0 or RANK_OF_KIND[check.kind]) * #found + k
  end
  found:sort(function(a, b) return ranks[a] < ranks[b] end)
  return found
end

local function report_link()
  return checks.have_report() and { pandoc.Para({ pandoc.Link(WORDS.overview, "report.html") }) } or {}
end

-- An equation's checks are counted alone, as in the report, also where it shares its function.
function evidence.of_equation(page, number)
  local numbers = pandoc.List({ number })
  local found = most_telling_first(checks.of(numbers))
  page:anchor("checks-" .. number)
  if #found == 0 then
    return
  end
  local blocks = pandoc.List()
  for k, check in ipairs(found) do
    blocks:extend(briefly(check, numbers, k == 1))
  end
  local summary = pandoc.Link(("(%s): %s"):format(number, checks.tally(found)), address_of(found[1]))
  page:add(page.aside("checks", { summary }, pandoc.Div(blocks .. report_link())))
end

-- The foot of a section's page.
function evidence.of_section(page, section_name)
  local own = checks.on(section_name .. "-checks")
  local link = pandoc.Link(WORDS.of_page, section_name .. "-checks.md")
  local blocks = pandoc.List({ pandoc.Para({ link, pandoc.Str(": " .. checks.tally(own)) }) })
  for _, check in ipairs(page.name == section_name and own or {}) do
    blocks:extend(measurements.formulas(measured_by(check)))
  end
  page:add(pandoc.Div(blocks, { class = "evidence" }))
end

local function add_introduction(page, book, own)
  local name = page.name:gsub("%-checks$", "")
  local subject = pandoc.List(book.pages):find_if(function(entry) return entry.name == name end)
  local folder = own[1] and own[1].file:match("^verify/([^/]*)") or name
  page.blocks:extend(source.parse(table.concat({
    name:match("^3%.") and language.filled(WORDS.title_of_section, name) or language.filled(WORDS.title_of_folder, folder),
    "",
    ("**%s.**"):format(checks.tally(own)),
    checks.have_report() and WORDS.report or WORDS.no_report,
    subject and language.filled(WORDS.subject, subject.title, name),
  }, "\n")))
  local failed = own:filter(checks.has_failed)
  if #failed > 0 then
    page.blocks:extend(source.parse(WORDS.failures))
    page:add(pandoc.BulletList(failed:map(function(check)
      return { pandoc.Plain({ pandoc.Link({ pandoc.Str(check.name) }, "#" .. check.anchor) }) }
    end)))
  end
end

local function add_in_full(page, check)
  page:anchor(check.anchor)
  if check.record then
    page:anchor(check.record.id) -- by which the report knows it
  end
  local numbers = #check.equations > 0 and " · (" .. table.concat(check.equations, ") (") .. ")" or ""
  page:add(heading(check, pandoc.Str(check.name), numbers))
  page:fold("check", check.record and WORDS.measured or WORDS.code)
  page.blocks:extend(measurements.formulas(measured_by(check)))
  page.blocks:extend(findings(check, measurements.telling(measured_by(check))))
  page:add(code_block(check))
  page:unfold()
end

function evidence.page(page, book)
  local own, file = checks.on(page.name), nil
  add_introduction(page, book, own)
  for _, check in ipairs(own) do
    if check.file ~= file then
      file = check.file
      page.blocks:extend(source.parse("## " .. file:match("[^/]*$"):gsub("_", "\\_")))
    end
    add_in_full(page, check)
  end
end

return evidence
