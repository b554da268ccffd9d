-- The state beside this folder is of these very bytes, so they must not change.
local function counter(step)
  local total = 0
  return function() total = total + step return total end, function()
    return function() return total end
  end
end

local add, peek = counter(3)
local scene, ticks = kawara.scene(), 0
local by_name, set = pairs{ a = 1, b = 2, c = 3 }
local by_place, list = pairs{ 10, 20, 30 }
local words, codes = ("one two three "):rep(20):gmatch("%a+"), { utf8.codes("é") }
local double = load("local n = ... return function() n = n * 2 % 1009 return n end")(1)
local weak = setmetatable({ [set] = "held" }, { __mode = "k" })
local finished = coroutine.wrap(function() end)
local natives = { pcall, xpcall, string.pack, math.pow, next, coroutine.yield, (ipairs{}) }
local name, place
finished()

scene:steps{ { wait = 0.5 }, { call = function() ticks = ticks + 100 end } }
scene:every(0.1, function() ticks = ticks + 1 end)

function kawara.update()
  name, place = by_name(set, name), by_place(list, place)
  print(add(), peek()(), ticks, name, place, words(), double(), weak[set],
    getmetatable(weak).__mode, codes[1](codes[2], 0), (pcall(finished)),
    natives[1](natives[4], 2, -3))
  assert(natives[2] == xpcall and natives[3] == string.pack and natives[6] == coroutine.yield)
end
