-- Returns the text of docs/lua-reference.md, given a list of the paths of the definitions.
local read_topic = dofile("tools/lua/definitions.lua")

local INTRODUCTION = [[
# Lua reference

`make lua-reference` writes this page from `core/script/definitions/`, the files that give editors
their completion. [Games in Lua](lua.md) has the conventions. `?` marks what may be nil or left out.
]]

---@param text string
---@return string
local function code(text) return "`" .. text:gsub("kawara%.(%u)", "%1"):gsub("|", "\\|") .. "`" end

---@param entries Entry[]
---@param describe fun(entry: Entry): string
---@return string
local function list(entries, describe)
  local words = {}
  for index, entry in ipairs(entries) do words[index] = describe(entry) end
  return table.concat(words, ", ")
end

---@param entry Entry
---@return string
local function name_of(entry) return entry.name .. (entry.optional and "?" or "") end

---@param headings string[]
---@param rows string[][]
---@return string
local function grid(headings, rows)
  if #rows == 0 then return "" end
  local lines = { "\n| " .. table.concat(headings, " | ") .. " |", ("|---"):rep(#headings) .. "|" }
  for _, row in ipairs(rows) do lines[#lines + 1] = "| " .. table.concat(row, " | ") .. " |" end
  return table.concat(lines, "\n") .. "\n"
end

---@param heading string
---@param entries Entry[]
---@return string
local function value_grid(heading, entries)
  local rows = {}
  for index, entry in ipairs(entries) do
    local name = entry.name:find("^%[") and "others" or code(name_of(entry))
    rows[index] = { name, code(entry.type), (entry.text:gsub("|", "\\|")) }
  end
  return grid({ heading, "Type", "Means" }, rows)
end

---@param part Part
---@return string
local function function_grid(part)
  local owner, rows = part.name == "kawara" and "kawara." or part.name .. ":", {}
  for index, entry in ipairs(part.functions) do
    local words = { entry.text }
    local parameters = list(entry.parameters, function(parameter)
      if parameter.text ~= "" then
        table.insert(words, code(parameter.name) .. ": " .. parameter.text)
      end
      return name_of(parameter) .. ": " .. parameter.type
    end)
    local results = list(entry.results, function(result)
      local text = result.text:sub(#(result.name or "") + 1):gsub("^ ", "")
      if text ~= "" then table.insert(words, code(result.name or "result") .. ": " .. text) end
      return result.name and result.name .. ": " .. result.type or result.type
    end)
    rows[index] = { code(owner .. entry.name .. "(" .. parameters .. ")"),
      results == "" and "" or code(results), (table.concat(words, " "):gsub("^ ", "")) }
  end
  return grid({ "Call", "Gives", "Does" }, rows)
end

-- Several files may add to one class.
local classes, names, aliases = {}, {}, {}
for _, path in ipairs(...) do
  local topic = read_topic(path)
  table.move(topic.aliases, 1, #topic.aliases, #aliases + 1, aliases)
  for _, part in ipairs(topic.parts) do
    local whole = classes[part.name]
    if whole then
      whole.base, whole.text = whole.base or part.base, whole.text .. part.text
      table.move(part.fields, 1, #part.fields, #whole.fields + 1, whole.fields)
      table.move(part.functions, 1, #part.functions, #whole.functions + 1, whole.functions)
    elseif not part.private then
      classes[part.name] = part
      if part.name ~= "kawara" then table.insert(names, part.name) end
    end
  end
end
table.sort(names)
table.insert(names, 1, "kawara")
table.sort(aliases, function(a, b) return a.name < b.name end)

local links, sections = {}, {}
for index, name in ipairs(names) do
  local class = classes[name]
  table.sort(class.functions, function(a, b) return a.name < b.name end)
  local base = class.base and (" Has all of [%s](#%s)."):format(class.base, class.base:lower())
  local about = (class.text .. (base or "")):gsub("^ ", "")
  if not name:find("Options$") then links[#links + 1] = ("[%s](#%s)"):format(name, name:lower()) end
  sections[index] = "\n## " .. name .. "\n" .. (about == "" and "" or "\n" .. about .. "\n")
    .. value_grid("Field", class.fields) .. function_grid(class)
end
return INTRODUCTION .. "\n" .. table.concat(links, ",\n") .. ",\n[other types](#other-types).\n"
  .. table.concat(sections) .. "\n## Other types\n" .. value_grid("Name", aliases)
