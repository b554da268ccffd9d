-- Water and lava by per-line effects. Neither is in the map: each is a line across the world, and
-- the screen's lines below it are shifted and tinted. So the tide and the lava can rise freely.
local effects = require("effects")

local HEIGHT, WAVELENGTH, GLOW = kawara.screen.height, 40, 72
local HIGHEST = 120 -- The lava stops short of the last door.
local HEAD_START = 1.5

--- A list of what a function gives for 0, 1, 2 and so on.
local function tabulate(count, value_at)
  local list = {}
  for n = 1, count do list[n] = value_at(n - 1) end
  return list
end

local function wave(pixels)
  return tabulate(HEIGHT + WAVELENGTH, function(line)
    return math.floor(math.sin(line / WAVELENGTH * 2 * math.pi) * pixels + 0.5)
  end)
end

local RIPPLE, SWELL = wave(1), wave(3)
local MURK = tabulate(HEIGHT, function(depth) -- A translucent turquoise that deepens to navy.
  return 0x50100000 | math.max(0xb0 - depth * 3 // 2, 0x20) << 8 | math.max(0xd0 - depth, 0x70)
end)
local SHADE = tabulate(HEIGHT, function(line) return math.max(1 - line / GLOW, 0) end)

local LAVA, SURFACES = kawara.image("art/lava.png"), {}
for _, kind in ipairs{ "water", "lava" } do
  SURFACES[kind] = kawara.tileset{ image = "art/" .. kind .. "_surface.png",
    tile_width = 64, tile_height = 8,
    animations = { { tile = 0, frames = { 0, 1, 2, 3, 4, 5, 6, 7 }, duration = 0.12 } } }
end

---@class Flood
---@field kind "water"|"lava"
---@field y number Of its surface.
---@field rest number Where that began.
---@field cave Cave
---@field surface kawara.TileLayer
---@field lava? kawara.ImageLayer
---@field rises_at? number On the scene's clock.
local Flood = {}
Flood.__index = Flood

---@param cave Cave
---@param kind "water"|"lava"
---@return Flood
function Flood.new(cave, kind, y)
  local scene = cave.scene
  local self = setmetatable({ cave = cave, kind = kind, y = y, rest = y }, Flood)
  local z = kind == "lava" and cave.actors.z + 1 or cave.lit.z + 1 -- Rock stands out of lava.
  if kind == "lava" then
    self.lava = scene:image_layer{ image = LAVA, repeat_x = true, z = z }
  else
    scene:tween(self, { to = { y = y + 5 }, duration = 3, ease = "sine_in_out",
      yoyo = true, count = 0 })
    effects.scatter(cave.motes, { x = 0, y = y + 50, width = scene.map.width, height = 80 }, 70,
      { frame = "bubble", rise = 40 })
  end
  self.surface = scene:tile_layer{ columns = 1, rows = 1, cells = { 1 }, repeat_x = true, z = z,
    tileset = SURFACES[kind] }
  return self
end

--- From now on it covers all that it passes.
function Flood:rise()
  local z = self.cave.lit.z + 1
  self.rises_at, self.lava.z, self.surface.z = self.cave.scene.time + HEAD_START, z, z
end

--- Rising lava creeps, but hurries when the hero's last foothold is far above it.
function Flood:update(dt)
  if not self.rises_at or self.cave.scene.time < self.rises_at then return end
  local lag = math.max(self.y - self.cave.hero.foothold - 52, 0)
  self.y = math.max(self.y - (13 + lag * 4) * dt, HIGHEST)
end

--- Gives a hero who starts again at that height some room.
function Flood:fall_back(y)
  if not self.rises_at then return end
  self.y = math.min(y + 60, self.rest)
  self:rise()
end

--- Shifts the lines from `first` to the foot of the screen by a wave that travels up the world.
---@param layer kawara.Layer
function Flood:sway(layer, shifts, first)
  local scene = self.cave.scene
  first = math.max(first, 0)
  local phase = math.floor(scene.time * 24 + scene.camera.scroll_y + first) % WAVELENGTH
  layer:clear_lines()
  layer:set_lines{ first = first,
    scroll_x = table.move(shifts, phase + 1, phase + HEIGHT - first, 1, {}) }
end

--- Call it once the camera has moved.
function Flood:draw()
  local cave, y = self.cave, math.floor(self.y)
  local line = math.floor(select(2, cave.scene.camera:to_screen(0, y)))
  self.surface.y = y - 3
  if self.lava then
    self.lava.y = y
    self:sway(self.lava, SWELL, line)
    for _, layer in ipairs(cave.backdrops) do self:sway(layer, RIPPLE, line - GLOW) end
    cave.light.layer:clear_lines()
    cave.light.layer:set_lines{ first = line - GLOW, alpha = SHADE }
  else
    for _, layer in ipairs(cave.backdrops) do self:sway(layer, SWELL, line) end
    for _, layer in ipairs(cave.scenery) do self:sway(layer, RIPPLE, line) end
    self.surface:clear_lines()
    self.surface:set_lines{ first = line, background = MURK }
  end
end

return Flood
