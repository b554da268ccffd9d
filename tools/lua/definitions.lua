-- Reads the LuaLS definitions of core/script/definitions, as far as they use that notation.

---@class Entry A field, a function, a parameter, a result or an alias.
---@field name string
---@field type? string
---@field text string
---@field optional? boolean
---@field parameters? Entry[]
---@field results? Entry[]

---@class Part What one file says of one class.
---@field name string Without "kawara.".
---@field base? string
---@field private? boolean The engine's own, which the reference leaves out.
---@field text string
---@field fields Entry[]
---@field functions Entry[]

---@class Topic One file.
---@field aliases Entry[]
---@field parts Part[]

--- Splits a type from the words after it. It has spaces only in brackets and after a colon.
---@param line string
---@return string type
---@return string text
local function split_type(line)
  local depth = 0
  for at, character in line:gmatch("()(.)") do
    if character:find("[({<[]") then depth = depth + 1 end
    if character:find("[)}>%]]") then depth = depth - 1 end
    if character == " " and depth == 0 and line:sub(at - 1, at - 1) ~= ":" then
      return line:sub(1, at - 1), line:sub(at + 1)
    end
  end
  return line, ""
end

---@param line string "name? type words"
---@return Entry
local function read_entry(line)
  local name, mark, rest = line:match("^(%S-)(%??) (.*)")
  local type, text = split_type(rest)
  return { name = name, optional = mark == "?", type = type, text = text }
end

---@param topic Topic
---@param name string
---@return Part
local function part_named(topic, name)
  name = name:gsub("^kawara%.", "")
  for _, part in ipairs(topic.parts) do
    if part.name == name then return part end
  end
  table.insert(topic.parts, { name = name, text = "", fields = {}, functions = {} })
  return topic.parts[#topic.parts]
end

---@param path string
---@return Topic
return function(path)
  local topic = { aliases = {}, parts = {} }
  local words, parameters, results, part = {}, {}, {}, nil
  local previous
  for line in io.lines(path) do
    local tag, rest = line:match("^%-%-%-@(%a+) (.*)")
    local owner, name = line:match("^function ([%w_]+)[.:]([%w_]+)")
    if tag == "class" then
      part = part_named(topic, rest:match("[%w_.]+"))
      part.base = part.base or rest:match(": *kawara%.([%w_]+)")
      part.private = previous == "---@private"
      part.text = part.text .. table.concat(words, " ")
    elseif tag == "field" then
      table.insert(part.fields, read_entry(rest))
    elseif tag == "alias" then
      table.insert(topic.aliases, read_entry(rest))
      topic.aliases[#topic.aliases].text = table.concat(words, " ")
    elseif tag == "param" then
      table.insert(parameters, read_entry(rest))
    elseif tag == "return" then
      local type, text = split_type(rest)
      table.insert(results, { type = type, name = text:match("^%l[%w_]*"), text = text })
    elseif owner then
      table.insert(part_named(topic, owner).functions, { name = name,
        text = table.concat(words, " "), parameters = parameters, results = results })
    elseif line:find("^%-%-%- ") then
      table.insert(words, line:sub(5))
    end
    if not line:find("^%-%-%-") then words, parameters, results = {}, {}, {} end
    previous = line
  end
  return topic
end
