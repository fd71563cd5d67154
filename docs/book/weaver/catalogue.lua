-- What a folder's catalogue must hold, and the faults of what it does hold.

local language = require("language")
local po = require("po")
local source = require("source")
local template = require("template")
local translation = require("translation")

local catalogue = {}

local function names_in(folder)
  local names = pandoc.List()
  for name in pandoc.pipe("ls", { folder .. "/" }, ""):gmatch("[^\n]+") do
    names:insert(name)
  end
  names:sort()
  return names
end

local function is_page(name)
  return name:match("%.md$") or name:match("^%d.*%.cpp$") or name:match("^ex%d.*%.cpp$")
end

-- In the order of the text, each once.
local function messages_in(folder)
  local messages, seen = pandoc.List(), {}
  local function collector(file)
    return function(msgid, kind, suggestion)
      messages:extend({ not seen[msgid] and { msgid = msgid, kind = kind, suggestion = suggestion, file = file } or nil })
      seen[msgid] = true
    end
  end
  for _, name in ipairs(names_in(folder)) do
    if name == "page.html" then
      template.walk(collector(name))
    elseif name:match("%.lua$") and name ~= "main.lua" then
      require(name:sub(1, -5)) -- which hands its sentences to language.words
    elseif is_page(name) then
      translation.walk(source.parse(source.markdown({ folder .. "/" .. name })), collector(name))
    end
  end
  language.sentences:sort(function(a, b) return a.file .. a.kind < b.file .. b.kind end)
  for _, sentence in ipairs(folder == language.WEAVER and language.sentences or {}) do
    collector(sentence.file)(sentence.msgid, sentence.kind)
  end
  return messages
end

local function fault_of(entry, message)
  if entry.is_broken then
    return [[unreadable entry (write \\ for \ and \" for ")]]
  elseif entry.is_retired or not message then
    return "obsolete entry"
  elseif message.entry ~= entry then
    return "repeated entry"
  elseif not entry.msgstr:find("%S") then
    return "missing translation"
  elseif entry.is_fuzzy then
    return "fuzzy entry"
  end
  local differences = language.differences(entry.msgid, entry.msgstr)
  if #differences == 0 and not message.kind:match("^sentence") and not message.kind:match("^comment") then
    differences = language.differences(entry.msgid, translation.as_read(entry.msgstr))
  end
  return #differences > 0 and "the translation " .. table.concat(differences, ", ") or nil
end

-- One line for each.
function catalogue.faults(folder)
  local path, faults = folder .. "/zh.po", pandoc.List()
  local function fault(line, words, msgid)
    local cut = utf8.offset(msgid, 61)
    faults:insert(("%s:%d: %s: %s\n"):format(path, line, words, cut and msgid:sub(1, cut - 1) .. "…" or msgid))
  end
  local messages, by_msgid = messages_in(folder), {}
  for _, message in ipairs(messages) do
    by_msgid[message.msgid] = message
  end
  for _, entry in ipairs(po.read(path)) do
    local message = not entry.is_retired and by_msgid[entry.msgid]
    if message then
      message.entry = message.entry or entry
    end
    local words = fault_of(entry, message)
    if words then
      fault(entry.line, words, entry.msgid)
    end
  end
  for _, message in ipairs(messages:filter(function(it) return not it.entry end)) do
    fault(1, "missing entry", message.msgid)
  end
  return faults
end

-- The step that docs/book/catalogues runs. It prints the folder's template, or its faults.
function catalogue.run(folder, options)
  if options.template then
    io.write(po.template(messages_in(folder)))
    return
  end
  local faults = catalogue.faults(folder)
  io.write(table.concat(faults))
  os.exit(#faults == 0)
end

return catalogue
