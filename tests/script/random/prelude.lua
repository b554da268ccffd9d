-- What every random program begins with: see generate.lua.
-- luacheck: ignore 111 113 131
local seen = {}

function note(...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    seen[#seen + 1] = type(value) == "table" and "table" or tostring(value)
  end
  return ... or 0
end

--- Yields where that is possible, and gives its arguments back.
function pause(...)
  if coroutine.isyieldable() then note((coroutine.yield(...))) end
  return ...
end

local Magic = {}
magic, other = setmetatable({}, Magic), setmetatable({}, Magic)
for index, name in ipairs{ "add", "sub", "mul", "mod", "idiv", "band", "bor", "shl", "unm", "bnot",
  "len", "concat" } do
  Magic["__" .. name] = function() return pause(index) end
end
function Magic.__index(_, key)
  pause(key)
  return key == "method" and function(_, ...) return pause(7, ...) end or 3
end
function Magic.__newindex(_, key, value) note(pause(key, value)) end
function Magic.__call(_, ...) return pause(5, ...) end
function Magic.__eq() return pause(true) end
function Magic.__lt(a) return pause(rawequal(a, magic)) end -- Also stands in for __le.
function Magic.__pairs() return ipairs{ pause(4, 5) } end

function guard(name, fails)
  return setmetatable({}, { __close = function(_, problem)
    note("close", pause(name), problem)
    if fails then error(name, 0) end
  end })
end

function range(last)
  return function(_, at) if at < last then return pause(at + 1), at * 2 end end, nil, 0, guard(last)
end

function sum(...)
  local total = select("#", ...)
  for _, value in ipairs{ ... } do total = total + (math.type(value) and value or 1) end
  return total
end

function count(set)
  local found = 0
  for _ in pairs(set) do found = found + 1 end
  return found
end

closures, threads, list, holes, set = {}, {}, { 1, 2, 3 }, { 1, nil, 3, nil, nil, 6 }, { a = 1 }
by_key, by_value = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })

function resume(slot, ...)
  if threads[slot] then note(coroutine.resume(threads[slot], ...)) end
end

function close(slot)
  local status = threads[slot] and coroutine.status(threads[slot])
  if status == "suspended" or status == "dead" then note(coroutine.close(threads[slot])) end
end

--- Each function runs as a coroutine, for one yield a frame, and starts again when it ends.
function begin(functions)
  local tasks, frame = {}, 0
  local function advance(index)
    if not tasks[index] or coroutine.status(tasks[index]) == "dead" then
      tasks[index] = coroutine.create(functions[index])
    end
    note(coroutine.resume(tasks[index], frame, index, frame % 3))
  end

  -- So that some coroutines are already waiting when `load` ends.
  advance(1)
  function kawara.update()
    frame = frame + 1
    for index = 1, #functions do advance(index) end
    if closures[frame % 4] then note(closures[frame % 4](frame)) end
    print(table.concat(seen, " "))
    seen = {}
  end
end
