-- Colours code. pandoc's own highlighter would take two thirds of the time of the whole weave.

local Page = require("page")

local CLASS_OF_WORD = {}
for class, words in pairs({
  keyword = [[break case catch class const constexpr continue default do else enum explicit for if
    mutable namespace noexcept operator private public return static static_cast struct switch
    template this throw try using while]],
  type = [[auto bool char double int long size_t unsigned void
    cube imat irowvec ivec mat rowvec sword umat uvec uword vec]],
  literal = "false nullptr true",
}) do
  for word in words:gmatch("%S+") do
    CLASS_OF_WORD[word] = class
  end
end

-- The first pattern that matches gives the next token, and its class if it has one.
local TOKENS = {
  cpp = {
    { "^[%a_][%w_]*::", "scope" },
    { '^R"%(.-%)"', "string" },
    { "^[%a_][%w_]*" },
    { "^[^%w_\"'/#]+" },
    { "^%d[%d.']*e[-+]%d+", "literal" },
    { "^%d[%w.']*", "literal" },
    { "^//[^\n]*", "comment" },
    { "^/%*.-%*/", "comment" },
    { "^#[^\n]*", "comment" },
    { '^""', "string" },
    { '^".-[^\\]"', "string" },
    { "^'\\?.'", "string" },
    { "^." },
  },
  sh = { { "^#[^\n]*", "comment" }, { "^%-%-[%w-]+", "literal" }, { "^%S+" }, { "^%s+" } },
}

local function next_token(code, at, tokens)
  for _, kind in ipairs(tokens) do
    local token = code:match(kind[1], at)
    if token then
      return token, kind[2] or CLASS_OF_WORD[token]
    end
  end
end

-- A line knows its indentation, so that the style sheet can wrap it under its own start.
local function line_of(html)
  local indent = #html:match("^ *")
  local style = indent > 0 and (' style="--indent: %d"'):format(indent) or ""
  return ('<span class="line"%s>%s</span>'):format(style, html)
end

-- The code as HTML. In a language that is not listed above it stays plain.
return function(code, language)
  local tokens = TOKENS[language] or { { "^.+" } }
  local parts, at = {}, 1
  while at <= #code do
    local token, class = next_token(code, at, tokens)
    local text = Page.escaped(token)
    table.insert(parts, class and text:gsub("[^\n]+", '<span class="' .. class .. '">%0</span>') or text)
    at = at + #token
  end
  return ((table.concat(parts) .. "\n"):gsub("[^\n]*\n", line_of))
end
