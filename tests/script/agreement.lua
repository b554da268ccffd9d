-- Lists where the bindings, their definitions and the public headers disagree.
-- `bound` has the names of each class's own members, as the running engine has them.
local bound, definition_paths, source_paths, header_paths = ...
local read_topic = dofile("tools/lua/definitions.lua")
local faults = {}

local function fault(...) faults[#faults + 1] = string.format(...) end

local function text_of(path)
  local file <close> = assert(io.open(path))
  return file:read("a")
end

local function code_of(path) return (text_of(path):gsub("/%*.-%*/", "")) end

local function set_of(text, pattern, set)
  for word in text:gmatch(pattern) do set[word] = true end
  return set
end

local sources, quoted, listed = {}, {}, {}
for _, path in ipairs(source_paths) do
  local code = code_of(path)
  -- A row of a field table binds its field, unless it leaves that to the binding's own code.
  code = code:gsub("X(%b())", function(row)
    if row:find("BY_HAND") then return "" end
    if not row:find("^%(T,") then return end
    row = row:gsub('\\"', ""):gsub('%b""', "")
    set_of(row, "[%w_]+", quoted)
    return row
  end)
  table.insert(sources, set_of(code, "[%w_]+", {}))
  set_of(code, '"([%w_]+)"', quoted)
  set_of(code, 'KWR_LUA_[%u_]+%(%s*"([%w_]+)"', listed)
end

local function is_quoted(name)
  return quoted[name] or quoted[name:match("(.*)_[xy]$")] or name:find("^%[")
end

-- Classes must have just the members that are bound. Other tables are options and results, whose
-- fields must at least be names that the bindings know.
local defined, mentioned, bases = {}, {}, {}
for _, path in ipairs(definition_paths) do
  set_of(text_of(path), "[{,] *([%w_]+)%??:", mentioned)
  for _, part in ipairs(read_topic(path).parts) do
    defined[part.name] = defined[part.name] or {}
    bases[part.name] = bases[part.name] or part.base
    for _, entries in ipairs{ part.fields, part.functions } do
      for _, entry in ipairs(entries) do
        local name = entry.name
        defined[part.name][name], mentioned[name] = true, true
        local known = bound[part.name]
        if known and not known[name] or not known and not is_quoted(name) then
          fault("%s defines %s.%s, which is not bound", path, part.name, name)
        end
      end
    end
  end
end
for class, members in pairs(bound) do
  if not defined[class] then fault("the class %s has no definition", class) end
  -- A class may have all of a table of options as its fields.
  local options = not bound[bases[class]] and defined[bases[class]] or {}
  for name in pairs(members) do
    if defined[class] and not defined[class][name] and not options[name] then
      fault("%s.%s is bound, and has no definition", class, name)
    end
  end
end
for name in pairs(listed) do
  if not mentioned[name] then fault("the option '%s' is bound, and has no definition", name) end
end

local excused = {}
for line in io.lines("tests/script/unbound.txt") do
  local names, reason = line:match("^([^#:]+): (.+)")
  if reason then set_of(names, "%S+", excused) end
end
local needed = {}

local function check(header, name, member)
  for _, words in ipairs(sources) do
    if words[name] and words[member or name] then return end
  end
  local whole = member and name .. "." .. member or name
  local excuse = excused[whole] and whole or excused[name] and name or excused[header] and header
  if excuse then
    needed[excuse] = true
  else
    fault("%s has %s, which is neither bound nor in unbound.txt", header, whole)
  end
end

for _, path in ipairs(header_paths) do
  local code, header = code_of(path), path:match("[^/]+$")
  for name in code:gmatch("\nKWR_API [^(]-(kwr_[%w_]+)%(") do check(header, name) end
  for name, body in code:gmatch("typedef struct (kwr_[%w_]+_desc) (%b{})") do
    for member in body:gsub("%b()", ""):gsub("%b[]", ""):gmatch("([%w_]+)[,;]") do
      if member ~= "size" then check(header, name, member) end
    end
  end
end
for name in pairs(excused) do
  if not needed[name] then fault("unbound.txt need not list %s", name) end
end

table.sort(faults)
return table.concat(faults, "\n")
