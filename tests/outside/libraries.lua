-- Uses libraries of other people, one in each frame and from inside a coroutine, and prints what
-- comes of it. Any Lua must print the same.
local inspect = require("inspect")
local function show(...) print(inspect({ ... }, { newline = " ", indent = "" })) end

local task = coroutine.wrap(function()
  local json, pack = require("dkjson"), require("MessagePack")
  local hero = { name = "Ivy", bag = { 1, 2.5, "é" }, hp = 3 }
  show(json.decode(json.encode(hero)), pack.unpack(pack.pack(hero)))

  local heap = require("binaryheap").minUnique()
  for index = 1, 20 do heap:insert(index * 37 % 23, "cell" .. index) end
  for _ = 1, 3 do show(coroutine.yield(heap:pop())) end

  local moses = require("moses")
  local square = moses.memoize(function(x) return { x * x } end)
  show(moses.map({ 1, 2, 3 }, function(x) return coroutine.yield(square(x)[1]) end))
  show(moses.size{ a = 1, b = 2, c = 3 }, moses.chain{ 3, 1, 2 }:sort():reverse():value())

  local List, tablex, class = require("pl.List"), require("pl.tablex"), require("pl.class")
  local Bat = class()
  function Bat:_init(hp) self.hp = hp end
  show(tostring(List.range(1, 4):map(function(x) return Bat(coroutine.yield(x)).hp end)))
  show(tablex.deepcompare(tablex.deepcopy(hero), hero), require("pl.stringx").split("a,b", ",")[2])
  show(require("pl.pretty").write(hero.bag, ""), require("pl.seq").sum{ 1, 2, 3 })

  local events = require("mediator")()
  events:subscribe({ "hit" }, function(amount) show(coroutine.yield(amount)) end)
  events:publish({ "hit" }, 7)
  show(require("coxpcall").pcall(function() error(coroutine.yield("inside"), 0) end))

  local check = require("luassert")
  check.are.same(hero, tablex.deepcopy(hero))
  show((pcall(check.are.equal, 1, 2)))

  local parser = require("argparse")("console")
  parser:argument("command")
  show(parser:parse{ "jump" })
  while true do coroutine.yield("finished") end
end)

local turn = 0
function kawara.update()
  turn = turn + 1
  show(task(turn))
end
