-- luacheck: ignore 143
local function keys_of(...)
  local keys = {}
  for key in ... do keys[#keys + 1] = key end
  return keys
end

test("nothing reaches outside the game", function()
  same({ io, os, debug.sethook, debug.getregistry, dofile, loadfile, string.dump, package.loadlib, package.cpath }, {})
  fails("module 'os' not found", require, "os")
  same({ load("\27LuaT") }, { nil, "attempt to load a binary chunk (mode is 't')" })
  equal(getmetatable(kawara.scene()), "Scene")
end)

test("keys come in one order, whatever a table's history", function()
  local old, young = {}, {}
  local wanted = { -1, 2, 10, 0.5, "", "Z", "a", "ab", false, true, old, young }
  local set = {}
  for index = #wanted, 1, -1 do set[wanted[index]] = index end
  local function check()
    for _, keys in ipairs{ keys_of(pairs(set)), keys_of(next, set) } do
      equal(#keys, #wanted)
      for index, key in ipairs(keys) do equal(set[key], index) end
    end
  end
  check()
  after(1, check)
end)

test("entries may be cleared during a traversal, also inside another", function()
  for _, traverse in ipairs{ pairs, function(set) return next, set end } do
    local set, seen = { a = 1, b = 2, c = 3, d = 4 }, {}
    for key in traverse(set) do
      set[key], set.c = nil, nil
      seen[#seen + 1] = key .. #keys_of(traverse(set))
    end
    same(seen, { "a2", "b1", "d0" })
  end
  same(keys_of(pairs(setmetatable({}, { __pairs = function() return ipairs{ 7 } end }))), { 1 })
end)

test("sorting is stable", function()
  local list = {}
  for index = 1, 500 do list[index] = { rank = index * 7 % 5, index = index } end
  table.sort(list, function(a, b) return a.rank < b.rank end)
  for index = 2, #list do
    local a, b = list[index - 1], list[index]
    assert(a.rank < b.rank or a.rank == b.rank and a.index < b.index)
  end
  fails("attempt to compare", table.sort, { 1, "a" })
end)

test("an object prints the same after a restore", function()
  local thing = {}
  local text = ("%s %p"):format(thing, thing)
  assert(tostring(thing) ~= tostring({}))
  after(1, function() equal(("%s %p"):format(thing, thing), text) end)
end)

test("finalizers are refused", function()
  fails("__gc is not allowed", setmetatable, {}, { __gc = print })
end)

test("random numbers cover their range, and repeat from a seed", function()
  local seen = {}
  for _ = 1, 200 do seen[math.random(-2, 2)] = true end
  same(keys_of(pairs(seen)), { -2, -1, 0, 1, 2 })
  math.randomseed(5)
  local first = math.random()
  math.randomseed(5)
  equal(math.random(), first)
  fails("interval is empty", math.random, 2, 1)
end)

test("coroutines pass values and errors, and may yield inside pcall", function()
  local task = coroutine.wrap(function(a)
    local _, b = pcall(coroutine.yield, a + 1)
    error(xpcall(coroutine.yield, print, b * 2) and "done")
  end)
  same({ task(1), task(5) }, { 2, 10 })
  fails("done", task)
  fails("dead coroutine", task)
end)

test("loaded text has its own environment, and survives a restore", function()
  local environment = { count = 1 }
  local bump = load("count = count + 1", "=rule", "t", environment)
  after(1, function()
    bump()
    equal(environment.count, 2)
  end)
  fails("rule:1: no", load("error('no')", "=rule"))
end)

test("a list may lose items while pairs walks it, and an iterator may be saved half way", function()
  local list, seen = { "a", "b", "c", "d" }, ""
  for index, item in pairs(list) do
    list[index + 1], seen = nil, seen .. item
  end
  equal(seen, "ac")
  local step, set = pairs{ x = 1, y = 2 }
  local first = step(set)
  after(1, function() same({ step(set, first) }, { "y", 2 }) end)
end)
