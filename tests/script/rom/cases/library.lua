-- luacheck: ignore 143
local function keys_of(...)
  local keys = {}
  for key in ... do keys[#keys + 1] = key end
  return keys
end

test("nothing reaches outside the game", function()
  same({ io.popen, io.lines, os.execute, os.remove, os.exit, os.tmpname, debug.sethook }, {})
  same({ debug.getregistry, dofile, loadfile, string.dump, package.loadlib, package.cpath }, {})
  same({ (io.open("main.lua")), os.getenv("PATH"), debug.getmetatable(kawara.scene()) }, {})
  fails("module 'ffi' not found", require, "ffi")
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

test("pairs gives next, which serves any table", function()
  local step, sum = pairs{ first = 0 }, 0
  equal(step, next)
  for _, value in step, { a = 2, b = 3 } do sum = sum + value end
  equal(sum, 5)
end)

test("the order holds while keys come and go, and the collector runs", function()
  local set, flags = {}, {}
  local function key(number) return number < 60 and number - 20 or ("k%03d"):format(number) end
  for _ = 1, 3000 do
    for _ = 1, math.random(8) == 1 and 30 or 1 do
      local number = math.random(150)
      flags[number] = not flags[number] or nil
      set[key(number)] = flags[number] and { ("x"):rep(200) }
    end
    local at
    for number = 1, 150 do
      if flags[number] then
        at = next(set, at)
        equal(at, key(number))
      end
    end
    equal(next(set, at), nil)
  end
end)

test("a comparison may be an index", function()
  local colour, enemy = { [true] = "red", [false] = "white" }, { hp = 3 }
  equal((function() return colour[enemy.hp < 10] end)(), "red")
end)

test("the length of a list with holes is a border, and the same after a restore", function()
  same({ #{ 1, nil, 3 }, #table.pack(nil, nil, 3), #{ 1, 2, nil } }, { 3, 3, 2 })
  local list, twin = {}, {}
  for _ = 1, 2000 do
    local index, item = math.random(40), math.random(3) > 1 or nil
    list[index], twin[index] = item, item
    local length = #list
    assert(length == #twin and list[length + 1] == nil and (length == 0 or list[length]))
  end
  local length = #list
  after(1, function() equal(#twin, length) end)
end)

test("weak tables let go of what nothing else holds", function()
  local held = {}
  local values = setmetatable({ held, {}, "text", far = print, gone = {} }, { __mode = "v" })
  local keys = setmetatable({}, { __mode = "k" })
  do
    local second, loop = {}, {}
    keys[second], keys[held], keys[loop] = { "kept by a chain" }, second, { loop }
  end
  after(1, function()
    collectgarbage()
    same(keys_of(pairs(values)), { 1, 3, "far" })
    same({ #keys_of(pairs(keys)), keys[keys[held]] }, { 2, { "kept by a chain" } })
  end)
end)

test("a weak cache can pass more than the game's memory through, even in one frame", function()
  local cache = {}
  setmetatable(cache, cache).__mode = "k"
  for index = 1, 1000 do cache[{}] = ("x"):rep(100000) .. index end
  assert(#keys_of(pairs(cache)) < 100)
end)

test("the count of memory rises and falls, and a restore does not change it", function()
  collectgarbage()
  local before, big = collectgarbage("count"), {}
  for index = 1, 5000 do big[index] = { index } end
  assert(collectgarbage("count") > before + 300)
  after(1, function()
    for index = 1, #big do big[index] = nil end
    collectgarbage()
    near(collectgarbage("count"), before, 5)
  end)
end)

test("libraries can look at calls, and at the package table", function()
  local function where() return debug.getinfo(2, "Sl") end
  local caller = where()
  equal(caller.currentline + 1, debug.getinfo(1).currentline)
  equal(caller.short_src, "cases/library.lua")
  same({ debug.getinfo(print).what, debug.getinfo(99), debug.getinfo(0).func }, { "C" })
  assert(debug.traceback("why"):find("^why\nstack traceback:\n\tcases/library.lua:%d+:"))
  equal(select(2, xpcall(error, debug.traceback, same)), same)
  assert(package.config:sub(1, 1) == "/" and package.loaded._G == _G and require("debug") == debug)
end)

test("numbers are the same on every CPU", function()
  local nan = 0 / 0
  equal(nan .. -nan .. ("%.1f%s"):format(nan, -nan), "nannannannan")
  equal(string.pack("d", nan), string.pack("d", -nan))
  same({ string.packsize("l"), string.packsize("T"), #string.pack("s", ""),
    string.packsize("!bj") }, { 8, 8, 8, 16 })
  equal(string.pack("=I2", 1), "\1\0")
  local function less() return false end
  assert(setmetatable({}, { __lt = less }) <= {})
end)

test("powers are exact where they can be", function()
  local two, ten = 2, 10
  same({ math.pow(2, -3), two ^ -3, math.pow(-2, -3), ten ^ 15, ten ^ 22 },
    { 0.125, 0.125, -0.125, 1e15, 1e22 })
  same({ ten ^ -5 == 1e-5, ten ^ 308 == 1e308, two ^ -1074 == 0x1p-1074, 8 ^ (1 / 3) },
    { true, true, true, 2 })
  same({ two ^ 1024, (-two) ^ 1025, 0 ^ -two, 0 ^ 0, two ^ -math.huge },
    { math.huge, -math.huge, math.huge, 1, 0 })
  equal(tostring((-two) ^ 0.5), "nan")
end)

test("os.time goes with the game's date", function()
  equal(os.time(), kawara.date("*t").time)
  local before = os.time()
  after(60, function() equal(os.time(), before + 1) end)
end)

test("built-in functions keep their upvalues to themselves", function()
  local wrapped = coroutine.wrap(print)
  same({ debug.getupvalue(wrapped, 1) }, {})
  same({ debug.setupvalue(wrapped, 1, 0) }, {})
  fails("invalid upvalue index", debug.upvaluejoin, function() return wrapped end, 1, wrapped, 1)
end)
