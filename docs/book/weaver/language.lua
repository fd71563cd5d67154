-- The edition's language, and what its catalogues say. Where they fail it, the English stands in.

local Page = require("page")
local po = require("po")

local language = { code = "en", sentences = pandoc.List() }

language.WEAVER = PANDOC_SCRIPT_FILE:match("(.*)/")
language.THEME = language.WEAVER:gsub("weaver$", "theme")

function language.is_translated()
  return language.code ~= "en"
end

-- %s and %d take the values in turn. A translation may write %2$s to take the second one first.
local function with_placeholders(sentence, replacement)
  local count = 0
  return (sentence:gsub("%%(%d?)%$?[sd]%f[%A]", function(place)
    count = count + 1
    return replacement(tonumber(place) or count)
  end))
end

function language.filled(sentence, ...)
  local values = { ... }
  return with_placeholders(sentence, function(place) return tostring(values[place]) end)
end

local FIXED = {
  { "code", "`[^`]+`" },
  { "formula", "%$[^$]+%$" },
  { "link", "%]%b()" },
  { "link", "%(3%.%d+%)" },
  { "placeholder", "%%%d+%%" },
  { "number", "%d+%.%d+" },
  { "number", "%d+" },
}

-- What a translation must keep, in any order, and has lost or added.
function language.differences(english, translated)
  local counts, differences = {}, {}
  for sign, text in pairs({ [1] = english, [-1] = translated }) do
    text = with_placeholders(text:gsub("\\%$", ""), function(place) return "%" .. place .. "%" end)
    for _, fixed in ipairs(FIXED) do
      text = text:gsub(fixed[2], function(part)
        local name = fixed[1] .. " " .. part:gsub("^%]", ""):gsub("^%%(%d+)%%$", "%1")
        counts[name] = (counts[name] or 0) + sign
        return " "
      end)
    end
  end
  for name, count in pairs(counts) do
    differences[#differences + 1] = count ~= 0 and (count > 0 and "lacks the " or "adds the ") .. name or nil
  end
  table.sort(differences)
  return differences
end

-- A line break between Chinese characters is no space.
local function unwrapped(text)
  return (text:gsub("(" .. Page.WIDE_LETTER .. ") *\n *%f[\227-\239]", "%1"):gsub(" *\n *", " "))
end

local catalogues = {}

local function catalogue_in(folder)
  if not catalogues[folder] then
    catalogues[folder] = {}
    for _, entry in ipairs(language.is_translated() and po.read(("%s/%s.po"):format(folder, language.code)) or {}) do
      if entry.msgstr ~= "" and not (entry.is_fuzzy or entry.is_retired or entry.is_broken) then
        catalogues[folder][entry.msgid] = unwrapped(entry.msgstr)
      end
    end
  end
  return catalogues[folder]
end

-- The translation in that folder's catalogue, if it has a sound one.
function language.lookup(folder, msgid)
  local msgstr = catalogue_in(folder)[msgid]
  return msgstr and #language.differences(msgid, msgstr) == 0 and msgstr or nil
end

-- A module's table of sentences, in the edition's language. This also puts them into the weaver's catalogue.
function language.words(english)
  local file, words = debug.getinfo(2, "S").source:match("[^/]*$"), {}
  for key, sentence in pairs(english) do
    language.sentences:insert({ msgid = sentence, kind = "sentence: " .. key, file = file })
    words[key] = language.lookup(language.WEAVER, sentence) or sentence
  end
  return words
end

return language
