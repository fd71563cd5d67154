-- The words of theme/page.html, and the weaver's step that writes it in the edition's language.

local Page = require("page")
local files = require("files")
local language = require("language")

local template = {}

local NAMES = { melon = true, English = true }

-- As translation.walk, for the texts and labels that hold none of the template's variables.
function template.walk(translate)
  local function translated(before, words, after)
    local msgstr = words:find("%a") and not NAMES[words] and translate(words:gsub("[ \n]+", " "), "control")
    return msgstr and before .. Page.escaped(msgstr):gsub("%$", "$$") .. after
  end
  return (files.read(language.THEME .. "/page.html")
    :gsub("(> ?)([^<>$]+)(<)", translated)
    :gsub('(aria%-label=")([^"$]+)(")', translated)
    :gsub('(placeholder=")([^"$]+)(")', translated))
end

function template.run()
  files.write("page.html", template.walk(function(msgid) return language.lookup(language.THEME, msgid) end))
end

return template
