-- The game of main.lua, with coroutines that wait in every sort of call. They have no loops, so
-- that damage to a state does not make them endless.
require("main")
local scene, wait, shared = kawara.scene(), kawara.wait, 0
local slow = setmetatable({}, {})
for _, event in ipairs{ "index", "newindex", "add", "lt", "concat", "len", "close", "call" } do
  getmetatable(slow)["__" .. event] = function() wait(0.05) return 1 end
end
getmetatable(slow).__pairs = function() wait(0.05) return ipairs{ 1 } end

for _, action in ipairs{
  function(...) shared = { 1, slow.x, ... } end,
  function() slow.x, shared = 1, "a" .. slow .. "b" end,
  function() print(shared, slow <= slow, #slow) end,
  function() for _ in pairs(slow) do wait() end end,
  function() for _ in slow, nil, nil, slow do if shared then return 1, 2 end end end,
  function()
    local count = 1
    function scene.data.add() count = count + 1 end
    return slow + count
  end,
  function() do local _ <close> = slow end wait() end,
  function() local _ <close> = slow return 1, 2, 3 end,
  function() pcall(function() local _ <close>, _ = slow, 1 local _ <close> = slow error() end) end,
  function() xpcall(slow, print, 1) end,
  function() return wait(function() return shared ~= 0 end) end,
} do
  scene:script(action, 1, nil, 3)
end

scene.data.failed = coroutine.create(function() local _ <close> = slow error("no") end)
coroutine.resume(scene.data.failed)
scene:after(0.07, function() coroutine.close(scene.data.failed) end)
scene:every(0, function() if scene.data.add then scene.data.add() end end)
