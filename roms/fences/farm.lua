-- The map, the terrains that can be painted on it, and the ways across it.
local farm = {}

---@class Tool
---@field name string Also that of its layer, icon and sound.
---@field label string
---@field terrain? kawara.Terrain The spade has none.

local FIELD = 16 -- The piece of a fence sheet that lies inside an outline.

local scene = kawara.scene{
  map = "farm.tmx", dynamic = { "path", "wheat", "water", "wall", "fence" },
}
local fences = scene:layer("fence") --[[@as kawara.TileLayer]]
local rails, ground = scene.map:tileset("fence"), scene.map:tileset("ground")
fences.sort = "y" -- The animals go on this layer, and so pass behind its fences and trees.

---@param name string
---@param rules kawara.Sheet
---@param variants kawara.PieceOptions[]
local function terrain_of(name, rules, variants)
  local layer = scene:layer(name) --[[@as kawara.TileLayer]]
  return layer:terrain{
    tileset = ground, first_tile = layer.properties.first_tile, rules = rules, variants = variants,
  }
end

local middles = { { piece = 46, tiles = { 46, 47, 48, 49, 50, 51, 52 } } }
local wall = terrain_of("wall", "wall", { { piece = 49, tiles = { 49, 51, 52 } } })
local fence = fences:terrain{
  tileset = rails, rules = "fence", joins = { wall },
  variants = { { piece = FIELD, tiles = { FIELD, FIELD + 1, FIELD + 2 } } },
}

farm.scene, farm.layer = scene, fences

---@type Tool[]
farm.tools = {
  { name = "fence", label = "Fence", terrain = fence },
  { name = "wall", label = "Wall", terrain = wall },
  { name = "water", label = "Pond", terrain = terrain_of("water", "blob", middles) },
  { name = "path", label = "Path", terrain = terrain_of("path", "blob", middles) },
  { name = "wheat", label = "Wheat", terrain = terrain_of("wheat", "blob", middles) },
  { name = "spade", label = "Clear" },
}

local field = rails.first_number + FIELD
farm.finder = scene:pathfinder{ layers = {
  { layer = "path", filled = 0.6 },
  { layer = "wheat", filled = 4 },
  { layer = "fence", filled = "solid", costs = { [field] = 1, [field + 1] = 1, [field + 2] = 1 } },
  "water",
  "wall",
} }

--- Gives a cell to one tool's terrain, and takes it from the others. Trees and rocks stay,
--- and so does the rim of the map, which keeps the roads open.
---@param tool Tool
---@param column integer
---@param row integer
---@return boolean changed
function farm.paint(tool, column, row)
  local outside = column < 1 or row < 1 or column > fences.columns - 2 or row > fences.rows - 2
  local standing = fences:resolve(fences:get(column, row))
  if outside or standing and standing ~= rails then return false end
  local changed = false
  for _, other in ipairs(farm.tools) do
    if other ~= tool and other.terrain and other.terrain:has(column, row) then
      other.terrain:erase(column, row)
      changed = true
    end
  end
  if not tool.terrain or tool.terrain:has(column, row) then return changed end
  tool.terrain:paint(column, row)
  return true
end

--- The nearest cell that can be stood in, or nil if the whole farm is built over.
---@param column integer
---@param row integer
---@return integer? column
---@return integer? row
function farm.open_cell(column, row)
  for distance = 0, fences.columns + fences.rows do
    for dx = -distance, distance do
      local dy = distance - math.abs(dx)
      if farm.finder:cost(column + dx, row + dy) then return column + dx, row + dy end
      if farm.finder:cost(column + dx, row - dy) then return column + dx, row - dy end
    end
  end
end

local roads = {}
for i, object in ipairs(scene.map:objects{ class = "road" }) do
  roads[i] = { fences:to_cell(object.x, object.y) }
end

--- Whether no road out of the farm can be reached from an open cell.
---@param column integer
---@param row integer
function farm.is_enclosed(column, row)
  for _, road in ipairs(roads) do
    if farm.finder:find(column, row, road[1], road[2]) then return false end
  end
  return true
end

return farm
