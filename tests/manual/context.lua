-- The names that the manual's examples use without making them. Each is made when it is first read,
-- so a whole game sees none of them.
local make = {}
local values = { column = 2, row = 2, goal_column = 5, goal_row = 4, x = 90, y = 60, coins = 3,
  score = 10, seconds = 1, speech = "Mind the gap.", pad = kawara.pad(1), screen = kawara.screen }

for _, name in ipairs{ "jump", "run", "build", "explode", "spawn", "descend" } do
  values[name] = function() end
end

local function makes(names, maker)
  for name in names:gmatch("%S+") do make[name] = maker end
end

makes("scene level menus", function() return kawara.scene{ map = "meadow.tmx", dynamic = true } end)
makes("hero car", function() return _G.scene:body{ sprite = { atlas = "hero.json" } } end)
makes("door lamp well", function() return _G.scene:sprite{ width = 8, height = 8 } end)
makes("unit", function() return { x = 40, y = 40 } end)
makes("layer", function() return _G.scene:layer("ground") end)
makes("ground walls fences", function(name) return _G.scene:layer(name) end)
makes("finder", function() return _G.scene:pathfinder{ layers = "walls" } end)
makes("tiles", function() return kawara.tileset("tiles.tsx") end)
makes("panel", function() return kawara.nine_slice("panel.png", 4) end)

setmetatable(_G, { __index = function(_, name)
  if values[name] == nil and make[name] then values[name] = make[name](name) end
  return values[name]
end })
