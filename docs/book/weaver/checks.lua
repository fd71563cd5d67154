-- The checks of verify/, found by their declarations, each with its record from the last report.

local files = require("files")
local language = require("language")

local checks = {}

local function joined_literals(text)
  local parts = {}
  for literal in text:gsub('\\"', "\0"):gmatch('"([^"]*)"') do
    table.insert(parts, (literal:gsub("\0", '"'):gsub("\\\\", "\\")))
  end
  return table.concat(parts)
end

-- Each check takes the comment above it into its code.
local function declared_in(path)
  local found, code, comment = pandoc.List(), nil, {}
  for line in files.read(path):gmatch("([^\n]*)\n?") do
    if not code and line:match("^CHECK%(") then
      code = {}
    end
    if code then
      table.insert(code, line)
      if line == "}" or (#code == 1 and line:match("{.*}$")) then
        local text = table.concat(code, "\n")
        local kind, numbers, name = text:match('^CHECK%(%s*(%a+),([^,]*),(.-")%s*%)%s*{')
        local check = { kind = kind, name = joined_literals(name), file = path, equations = {} }
        for number in numbers:gmatch("3%.%d+") do
          table.insert(check.equations, number)
        end
        check.code = table.concat(comment) .. text
        found:insert(check)
        code, comment = nil, {}
      end
    elseif line:match("^//") then
      table.insert(comment, line .. "\n")
    else
      comment = {}
    end
  end
  return found
end

-- A check that a loop declares, as for each hard case, is known only by its record.
local function checks_in(path, records)
  local found = declared_in(path)
  for _, record in ipairs(records:filter(function(it) return it.file == path end)) do
    local check = found:find_if(function(it) return it.name == record.name and not it.record end)
    if not check then
      check = { kind = record.kind, name = record.name, file = path, equations = record.equations }
      found:insert(check)
    end
    check.record = record
  end
  return found
end

function checks.run()
  local records = pandoc.List(files.from_json(files.read("report.json")) or {})
  local all = {}
  for _, page in ipairs(files.load("pages.lua")) do
    local count = 0
    for _, path in ipairs(page.kind == "checks" and page.files or {}) do
      for _, check in ipairs(checks_in(path, records)) do
        count = count + 1
        check.page, check.anchor = page.name, "check-" .. count
        table.insert(all, check)
      end
    end
  end
  files.save("checks.lua", all)
end

local listed

local function all()
  listed = listed or pandoc.List(files.load("checks.lua"))
  return listed
end

function checks.on(page_name)
  return all():filter(function(check) return check.page == page_name end)
end

-- Those that cover any of the equations.
function checks.of(numbers)
  return all():filter(function(check)
    return pandoc.List(check.equations):find_if(function(number)
      return numbers:includes(number)
    end) ~= nil
  end)
end

function checks.has_run(check)
  return check.record ~= nil
end

function checks.has_failed(check)
  return check.record ~= nil and not check.record.passed
end

function checks.have_report()
  return all():find_if(checks.has_run) ~= nil
end

local WORDS = language.words({
  one = "1 check",
  many = "%d checks",
  passed = "✓ %d of %d checks passed",
  failed = "✗ %d of %d checks passed, %d FAILED",
  partly = "%s; %d not run",
})

-- As the report counts them: of the checks that have run.
function checks.tally(some)
  local run, failed = #some:filter(checks.has_run), #some:filter(checks.has_failed)
  if run == 0 then
    return language.filled(#some == 1 and WORDS.one or WORDS.many, #some)
  end
  local result = language.filled(failed > 0 and WORDS.failed or WORDS.passed, run - failed, run, failed)
  return run < #some and language.filled(WORDS.partly, result, #some - run) or result
end

return checks
