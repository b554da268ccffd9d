-- The map of the world, as far as it has been seen: a canvas with a pixel for each cell.
--
-- Levels are uncovered in blocks of 4 by 4 cells. A save slot holds only the blocks' numbers.
local stage = require("stage")
local style = require("ui.style")

---@class Chart
---@field game Progress
---@field canvas kawara.Canvas
---@field queue { level: string, block: integer }[] Seen, but not yet drawn.
---@field painter kawara.Script
---@field last? string The level and block that the hero was last seen in.
local Chart = {}
Chart.__index = Chart

local CELL, BLOCK, BLOCKS_A_ROW, BLOCKS_A_FRAME = 16, 4, 100, 3
local SIGHT_X, SIGHT_Y = 3, 2 -- In blocks.

-- By the value of the IntGrid: open ground, wall, low, water and path.
local OUTDOORS = { [0] = 0x2f7d4a, 0x143334, 0x7a4340, 0x2a74c0, 0xd19a62 }
local INDOORS = { [0] = 0x5f6a8a, 0x2b2a4c, 0x14586b, 0x2a74c0, 0x93469c }

local world = kawara.map("world.ldtk")
local levels = {}
for _, level in ipairs(world.properties.levels) do levels[level.name] = level end

---@param game Progress
---@return Chart
function Chart.new(game)
  local chart = setmetatable({ game = game, queue = {},
    canvas = kawara.canvas(world.width // CELL, world.height // CELL) }, Chart)
  for level, blocks in pairs(game.seen) do
    for block in pairs(blocks) do
      -- The last in the queue are drawn first, and those should be around the hero.
      table.insert(chart.queue, level == game.level and #chart.queue + 1 or 1,
        { level = level, block = block })
    end
  end

  chart.painter = stage.clock:script(function()
    while true do
      for _ = 1, math.min(#chart.queue, BLOCKS_A_FRAME) do
        chart:paint(table.remove(chart.queue))
      end
      kawara.wait()
    end
  end)
  return chart
end

function Chart:remove()
  self.painter:remove()
  self.canvas:remove()
end

--- Where a point of a level is on the canvas.
---@param name string
---@param x number
---@param y number
---@return integer, integer
local function locate(name, x, y)
  local level = levels[name]
  return math.floor((level.x + x - world.x) / CELL), math.floor((level.y + y - world.y) / CELL)
end

---@param entry { level: string, block: integer }
function Chart:paint(entry)
  local map = kawara.map(levels[entry.level].path)
  local terrain, colors = map:layer("Terrain"), map.properties.indoors and INDOORS or OUTDOORS
  local left, top = locate(entry.level, 0, 0)
  local first_column, first_row = entry.block % BLOCKS_A_ROW * BLOCK,
    entry.block // BLOCKS_A_ROW * BLOCK
  for row = first_row, math.min(first_row + BLOCK, map.rows) - 1 do
    for column = first_column, math.min(first_column + BLOCK, map.columns) - 1 do
      self.canvas:set_pixel(left + column, top + row, colors[terrain:get(column, row)])
    end
  end
end

--- Uncovers what the camera shows, whenever it has moved to another block.
---@param level Level
function Chart:look(level)
  local camera, size = level.scene.camera, CELL * BLOCK
  local across, down = math.floor(camera.x / size), math.floor(camera.y / size)
  local here = level.name .. down * BLOCKS_A_ROW + across
  if here == self.last then return end
  self.last = here

  local seen, place = self.game.seen[level.name] or {}, levels[level.name]
  self.game.seen[level.name] = seen
  for y = math.max(down - SIGHT_Y, 0), math.min(down + SIGHT_Y, (place.height - 1) // size) do
    for x = math.max(across - SIGHT_X, 0), math.min(across + SIGHT_X, (place.width - 1) // size) do
      local block = y * BLOCKS_A_ROW + x
      if not seen[block] then table.insert(self.queue, { level = level.name, block = block }) end
      seen[block] = true
    end
  end
end

--- Draws the part around the first hero, in a box.
---@param screen kawara.Screen
---@param level Level
---@param box { x: integer, y: integer, width: integer, height: integer }
---@param scale integer
function Chart:draw(screen, level, box, scale)
  local function place_of(hero)
    return locate(level.name, hero.body.center_x, hero.body.center_y)
  end
  local middle_x, middle_y = place_of(level.heroes[1])

  screen:push()
  screen:set_clip(box.x, box.y, box.width, box.height)
  screen:translate(box.x + box.width // 2, box.y + box.height // 2)
  screen:scale(scale, scale)
  screen:translate(-middle_x, -middle_y)
  screen:draw(self.canvas, 0, 0, 0)
  for _, hero in ipairs(level.heroes) do
    local x, y = place_of(hero)
    screen:rectangle(x - 1, y - 1, 2, 2, style.bob() == 0 and style.WHITE or hero.color)
  end
  screen:pop()
end

return Chart
