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
---@field radius? integer In cells, less than REACH. The light falls by a step with each.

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

--- Replaces one pool of light with another that is near it, and tints the cells that this changes.
---@param old Lamp
---@param new Lamp
function Light:replace(old, new)
  local layer, brightness, styles = self.layer, self.brightness, self.styles
  local old_column, old_radius = old.column, old.radius
  local new_column, new_radius = new.column, new.radius
  local columns, reach, area = layer.columns, math.max(old_radius, new_radius), { 0, 0, 1, 1 }
  local left, right = math.max(new_column - reach, 0), math.min(new_column + reach, columns - 1)
  for row = new.row - reach, new.row + reach do
    local to_old, to_new = DISTANCES[row - old.row], DISTANCES[row - new.row]
    for column = left, right do
      local was = old_radius - to_old[column - old_column]
      local now = new_radius - to_new[column - new_column]
      local gain = (now > 0 and now or 0) - (was > 0 and was or 0)
      if gain ~= 0 then
        local cell = row * columns + column
        local before = brightness[cell] or 0
        local after = before + gain
        brightness[cell] = after > 0 and after or nil
        if before < BRIGHTEST or after < BRIGHTEST then
          area[1], area[2] = column, row
          layer:set_style(styles[after] or styles[BRIGHTEST], area)
        end
      end
    end
  end
end

--- Moves or resizes a lamp, which starts as an empty table.
---@param lamp Lamp
---@param radius integer
function Light:shine(lamp, x, y, radius)
  local column, row = self.layer:to_cell(x, y)
  if column == lamp.column and row == lamp.row and radius == lamp.radius then return end
  if not lamp.column or math.abs(column - lamp.column) > 1 or math.abs(row - lamp.row) > 1 then
    if lamp.column then self:replace(lamp, { column = lamp.column, row = lamp.row, radius = 0 }) end
    lamp.column, lamp.row, lamp.radius = column, row, 0
  end
  self:replace(lamp, { column = column, row = row, radius = radius })
  lamp.column, lamp.row, lamp.radius = column, row, radius
end

return Light
