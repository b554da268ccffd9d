-- Torchlight by per-tile tint. A layer of small white tiles multiplies all that is behind it, and
-- each tile is tinted by how much light the lamps around it give.
local CELL, REACH, BRIGHTEST = 8, 13, 9
local WARM = 0xffe8b8

local DISTANCES = {} -- In cells, by row and then column from a lamp.
for dy = -REACH, REACH do
  DISTANCES[dy] = {}
  for dx = -REACH, REACH do DISTANCES[dy][dx] = math.floor(math.sqrt(dx * dx + dy * dy) + 0.5) end
end

local function mix(from, to, amount)
  local color = 0
  for shift = 0, 16, 8 do
    local a, b = from >> shift & 255, to >> shift & 255
    color = color | math.floor(a + (b - a) * amount) << shift
  end
  return color
end

---@class Light
---@field layer kawara.TileLayer
---@field styles kawara.StyleOptions[] By brightness, from 0.
---@field brightness table<integer, integer> By cell, for those that have any.
local Light = {}
Light.__index = Light

---@class Lamp
---@field column? integer
---@field row? integer
---@field radius? integer In cells. The light falls by one step with each.

---@param scene kawara.Scene
---@param shadow integer The tint where there is no light.
---@return Light
function Light.new(scene, shadow, z)
  local layer = scene:tile_layer{ tileset = "art/light.png", blend = "multiply", z = z,
    columns = scene.map.width // CELL, rows = scene.map.height // CELL }
  local styles = {}
  for step = 0, BRIGHTEST do styles[step] = { tint = mix(shadow, WARM, step / BRIGHTEST) } end
  layer:fill(1)
  layer:set_style(styles[0])
  return setmetatable({ layer = layer, styles = styles, brightness = {} }, Light)
end

--- Adds a lamp's light to `changes`, or with a sign of -1 takes it away.
---@param lamp Lamp
function Light:cast(lamp, sign, changes)
  local radius, column, columns = lamp.radius or 0, lamp.column, self.layer.columns
  for dy = 1 - radius, radius - 1 do
    local distances, middle = DISTANCES[dy], (lamp.row + dy) * columns + column
    for dx = math.max(1 - radius, -column), math.min(radius - 1, columns - 1 - column) do
      local amount, cell = radius - distances[dx], middle + dx
      if amount > 0 then
        local so_far = changes.amounts[cell]
        if not so_far then changes[#changes + 1] = cell end
        changes.amounts[cell] = (so_far or 0) + sign * amount
      end
    end
  end
end

--- Moves a lamp, which starts as an empty table, and tints the cells that this changes.
---@param lamp Lamp
---@param radius integer
function Light:shine(lamp, x, y, radius)
  local layer, brightness, styles = self.layer, self.brightness, self.styles
  local column, row = layer:to_cell(x, y)
  if column == lamp.column and row == lamp.row and radius == lamp.radius then return end
  local changes, columns, area = { amounts = {} }, layer.columns, { 0, 0, 1, 1 }
  self:cast(lamp, -1, changes)
  lamp.column, lamp.row, lamp.radius = column, row, radius
  self:cast(lamp, 1, changes)

  for _, cell in ipairs(changes) do
    local before = brightness[cell] or 0
    local after = before + changes.amounts[cell]
    brightness[cell] = after > 0 and after or nil
    if after ~= before and (before < BRIGHTEST or after < BRIGHTEST) then
      area[1], area[2] = cell % columns, cell // columns
      layer:set_style(styles[after] or styles[BRIGHTEST], area)
    end
  end
end

return Light
