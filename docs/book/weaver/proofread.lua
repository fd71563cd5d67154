-- Fails, naming every fault of the woven book.

local catalogue = require("catalogue")
local files = require("files")
local language = require("language")

local proofread = {}

local EQUATIONS = 48

local function check_links(name, facts, all_facts, fault)
  for target in pairs(facts.links) do
    local file, anchor = target:match("^([^#]*)#?(.*)$")
    anchor = anchor:gsub("%%(%x%x)", function(code) return string.char(tonumber(code, 16)) end)
    local other = all_facts[file == "" and name or file:match("^(.*)%.md$")]
    if other then
      if anchor ~= "" and not other.anchors[anchor] then
        fault(name, "dead anchor: " .. target)
      end
    elseif not target:match("^https?://") and (file:match("^[./]") or not files.exists("../book/" .. file)) then
      fault(name, "dead link: " .. target)
    end
  end
end

local function check_equations(pages, fault)
  local counts = {}
  for _, page in ipairs(pages) do
    for _, equation in ipairs(files.load(page.name .. ".index").equations) do
      counts[equation.number] = (counts[equation.number] or 0) + 1
      if counts[equation.number] > 1 then
        fault(page.name, ("equation (%s) is tagged twice"):format(equation.number))
      elseif not equation.function_name then
        fault(page.name, ("equation (%s) has no function below it"):format(equation.number))
      end
    end
  end
  for k = 1, EQUATIONS do
    if not counts["3." .. k] then
      fault("equations", ("missing equation: (3.%d)"):format(k))
    end
  end
end

local function check_lessons(all_facts, fault)
  local shown = {}
  for _, facts in pairs(all_facts) do
    for item, is_shown in pairs(facts.shown) do
      shown[item] = shown[item] or is_shown
    end
  end
  for item, is_shown in pairs(shown) do
    if not is_shown then
      local name, what = item:match("(.-)\t(.*)")
      fault(name, "no page shows the " .. what)
    end
  end
end

local function check_tex(all_facts, fault)
  local fields = {}
  for name, facts in pairs(all_facts) do
    for tex, kind in pairs(facts.formulas) do
      table.insert(fields, table.concat({ name, kind, tex }, "\t"))
    end
  end
  local complaints = pandoc.pipe("node", { "tools/weaver/tex.js" }, table.concat(fields, "\0"))
  for name, complaint in complaints:gmatch("([^\t\n]+)\t([^\n]*)") do
    fault(name, "bad TeX: " .. complaint)
  end
end

-- pandoc reads TeX in one way for Word and for MathML, and leaves it as text if it cannot.
local function check_export(name, facts, fault)
  for tex in pairs(facts.exported) do
    local document = pandoc.Pandoc({ pandoc.Plain({ pandoc.Math("DisplayMath", tex) }) })
    if not pandoc.write(document, "html", { html_math_method = "mathml" }):find("<math") then
      fault(name, "TeX that pandoc cannot take to Word: " .. tex)
    end
  end
end

local function catalogue_faults(pages)
  local folders, faults = { [language.WEAVER] = true, [language.THEME] = true }, pandoc.List()
  for _, page in ipairs(pages) do
    for _, path in ipairs(page.kind ~= "checks" and page.files or {}) do
      folders[path:match("(.*)/")] = true
    end
  end
  for folder in pairs(folders) do
    faults:extend(catalogue.faults(folder))
  end
  return faults
end

function proofread.run()
  local faults = {}
  local function fault(name, words)
    table.insert(faults, ("page %s: %s\n"):format(name, words))
  end
  local pages, all_facts = files.load("pages.lua"), {}
  for _, page in ipairs(pages) do
    all_facts[page.name] = files.load(page.name .. ".facts")
  end
  for name, facts in pairs(all_facts) do
    for _, words in ipairs(facts.faults) do
      fault(name, words)
    end
    check_links(name, facts, all_facts, fault)
    check_export(name, facts, fault)
  end
  check_equations(pages, fault)
  check_lessons(all_facts, fault)
  check_tex(all_facts, fault)
  faults = catalogue_faults(pages) .. faults
  if #faults > 0 then
    table.sort(faults)
    io.stderr:write(table.concat(faults))
    os.exit(1)
  end
end

return proofread
