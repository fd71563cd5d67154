-- The checks of verify/, found by their declarations, with the results of the last report.

local files = require("files")

local checks = {}

local function joined_literals(text)
  local parts = {}
  for literal in text:gsub('\\"', "\0"):gmatch('"([^"]*)"') do
    table.insert(parts, (literal:gsub("\0", '"'):gsub("\\\\", "\\")))
  end
  return table.concat(parts)
end

-- The checks that a file declares. Each takes the comment above it into its code.
function checks.declared_in(path)
  local found, code, comment = {}, nil, {}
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
        table.insert(found, { check = check, code = table.concat(comment) .. text })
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

local function short(number)
  return (("%.2g"):format(number):gsub("e([-+])0", "e%1"))
end

local function result_of(record)
  if not record then
    return nil
  end
  local result = record.passed and "passed" or "FAILED"
  if record.measured and record.tolerance and (record.tolerance > 0 or not record.passed) then
    result = ("%s: measured %s, tolerance %s"):format(result, short(record.measured), short(record.tolerance))
  end
  return result
end

function checks.run()
  local records = {}
  for _, record in ipairs(files.from_json(files.read("report.json")) or {}) do
    records[("%s %s"):format(record.file, record.name)] = record
  end
  local all = {}
  for _, page in ipairs(files.load("pages.lua")) do
    local count = 0
    for _, path in ipairs(page.kind == "checks" and page.files or {}) do
      for _, found in ipairs(checks.declared_in(path)) do
        local check = found.check
        count = count + 1
        check.page, check.anchor = page.name, "check-" .. count
        check.result = result_of(records[path .. " " .. check.name])
        table.insert(all, check)
      end
    end
  end
  files.save("checks.lua", all)
end

local listed

function checks.all()
  listed = listed or pandoc.List(files.load("checks.lua"))
  return listed
end

-- Those that cover any of the equations.
function checks.of(numbers)
  return checks.all():filter(function(check)
    return pandoc.List(check.equations):find_if(function(number)
      return numbers:includes(number)
    end) ~= nil
  end)
end

-- "3 checks", and how they did if there is a report.
function checks.tally(some)
  local run = some:filter(function(check) return check.result ~= nil end)
  local failed = run:filter(function(check) return check.result:match("^FAILED") ~= nil end)
  local count = #some == 1 and "1 check" or #some .. " checks"
  if #failed > 0 then
    return ("%s, %d FAILED"):format(count, #failed)
  end
  return #run == 0 and count or ("%s, %s passed"):format(count, #run == #some and "all" or #run)
end

return checks
