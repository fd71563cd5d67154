-- gettext's PO files, as far as the book uses them. A reader's build has no gettext to read them with.

local files = require("files")

local po = {}

local UNESCAPED = { ["\\"] = "\\", ['"'] = '"', n = "\n", t = "\t" }

-- The text of a line's string, or nothing if it is not one.
local function unquoted(quoted)
  local text = quoted:match('^"(.*)"%s*$')
  if text and not text:gsub('\\[\\"nt]', ""):find('[\\"]') then
    return (text:gsub("\\(.)", UNESCAPED))
  end
end

local function quoted(text)
  return '"' .. text:gsub('[\\"]', "\\%0") .. '"'
end

-- The entries of a file, which may be absent. One with a line that cannot be read is "broken".
function po.read(path)
  local entries, entry, field = pandoc.List(), {}, nil
  local number, is_fuzzy = 0, false
  for line in (files.exists(path) and files.read(path) or ""):gmatch("([^\n]*)\n?") do
    number = number + 1
    local text, marks = line:gsub("^#~ ", "")
    if text:match("^#,.*fuzzy") then
      is_fuzzy = true
    elseif text:match("^%s*[^#%s]") then
      local keyword, rest = text:match("^%s*(%a*)%s*(.*)")
      if keyword == "msgid" then
        entry = { msgid = "", msgstr = "", line = number, is_fuzzy = is_fuzzy, is_retired = marks > 0 }
        entries:insert(entry)
        is_fuzzy = false
      end
      field = keyword == "" and field or keyword
      local part = (field == "msgid" or field == "msgstr") and entry.msgid and unquoted(rest)
      if part then
        entry[field] = entry[field] .. part
      else
        entry.is_broken = true
      end
    end
  end
  return entries:filter(function(it) return it.msgid ~= "" or it.is_broken end)
end

-- A template for msgmerge.
function po.template(messages)
  local parts = { 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n' }
  for _, message in ipairs(messages) do
    table.insert(parts, ("#. %s\n#: %s\nmsgid %s\nmsgstr %s\n"):format(
      message.kind, message.file, quoted(message.msgid), quoted(message.suggestion or "")))
  end
  return table.concat(parts, "\n")
end

return po
