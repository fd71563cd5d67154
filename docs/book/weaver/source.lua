-- Turns a source file into Markdown. In C++, the /// lines are the prose and the rest is code.
-- A directive, such as "@figure name", becomes a code block of the class "directive".

local files = require("files")
local steps = require("steps")

local source = {}

local FENCE = "``````"
local FORMAT = "markdown+gfm_auto_identifiers+lists_without_preceding_blankline-citations"
  .. "-fancy_lists-example_lists-raw_tex-latex_macros-subscript-superscript-simple_tables"
  .. "-multiline_tables-yaml_metadata_block-pandoc_title_block-implicit_figures"
  .. "-implicit_header_references-definition_lists-line_blocks"

local function directive(name, argument)
  return ("\n%s {.directive name=%s}\n%s\n%s\n"):format(FENCE, name, argument, FENCE)
end

local function code_block(lines)
  local code = table.concat(lines, "\n"):gsub("\n\n\n+", "\n\n"):gsub("^\n+", ""):gsub("%s+$", "")
  return code == "" and "\n" or ("\n%s cpp\n%s\n%s\n"):format(FENCE, code, FENCE)
end

local function is_namespace(line)
  return line:match("^namespace [%w_:]* ?{$") or line:match("^} // namespace")
end

local function woven(path)
  local preamble, parts, code = {}, {}, {}
  local folded = false
  for line in files.read(path):gmatch("([^\n]*)\n?") do
    local prose = line:match("^///$") and "" or line:match("^/// (.*)")
    if prose then
      local name, argument = prose:match("^@(%a+)%s*(.-)%s*$")
      if #code > 0 then
        table.insert(parts, code_block(code))
        code = {}
      end
      table.insert(parts, name and name ~= "steps" and directive(name, argument) or prose)
      folded = name == "fold" or (folded and name ~= "unfold")
    elseif not is_namespace(line) then
      table.insert(#parts == 0 and preamble or code, line)
    end
  end
  table.insert(parts, code_block(code) .. (folded and directive("unfold", "") or ""))

  -- The file's name and its includes go under the heading that opens it.
  local plumbing = directive("file", path) .. code_block(preamble) .. directive("unfold", "")
  table.insert(parts, parts[1]:match("^#") and 2 or 1, plumbing)
  return table.concat(parts, "\n")
end

function source.markdown(paths)
  local texts = {}
  for _, path in ipairs(paths) do
    table.insert(texts, path:match("%.md$") and files.read(path) or woven(path))
  end
  return steps.as_lists(table.concat(texts, "\n\n"))
end

function source.parse(markdown, extensions)
  return pandoc.read(markdown, FORMAT .. (extensions or "")).blocks
end

-- The numbers of the equations that this LaTeX, or Markdown, tags.
function source.tags(text)
  return text:gmatch("\\tag{(3%.%d+)}")
end

return source
