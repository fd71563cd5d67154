-- Files, and the tables that one step leaves for another.

local files = {}

function files.exists(path)
  local file = io.open(path)
  return file ~= nil and file:close()
end

function files.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("a")
  file:close()
  return (text:gsub("\r\n", "\n"))
end

function files.write(path, text)
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  assert(file:close())
end

-- As a string of JavaScript's.
function files.quoted(text)
  return '"' .. text:gsub('[\0-\31"\\]', function(letter) return ("\\u%04x"):format(letter:byte()) end) .. '"'
end

local function as_lua(value)
  if type(value) ~= "table" then
    return ("%q"):format(value)
  end
  local fields = {}
  for key, item in pairs(value) do
    table.insert(fields, ("[%q] = %s"):format(key, as_lua(item)))
  end
  table.sort(fields)
  return "{\n" .. table.concat(fields, ",\n") .. "}"
end

-- Leaves the file alone if it already holds the table, so that the build stops there.
function files.save(path, value)
  local text = "return " .. as_lua(value)
  if not files.exists(path) or files.read(path) ~= text then
    files.write(path, text)
  end
end

function files.load(path)
  return assert(load(files.read(path), path, "t", {}))()
end

-- pandoc 2 has no reader for plain JSON. With other brackets, JSON is a table of Lua's.
function files.from_json(json)
  local text = json:gsub("\\(.)", function(letter)
    return ({ ["\\"] = "\\092", ['"'] = "\\034", ["/"] = "/", u = "\\092u" })[letter]
  end)
  local lua = (text .. '""'):gsub('([^"]*)("[^"]*")(%s*:?)', function(between, string, colon)
    local brackets = between:gsub("[][]", { ["["] = "{", ["]"] = "}" })
    return brackets .. (colon:find(":") and "[" .. string .. "]=" or string)
  end)
  return assert(load("return " .. lua:sub(1, -3), "JSON", "t", {}))()
end

return files
