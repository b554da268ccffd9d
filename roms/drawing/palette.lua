-- The tiles to choose from. They are a map too, in a scene in front of the picture.
local brush = require("brush")
local pointer = kawara.pointer
local palette = {}

local scene = kawara.scene{ map = "palette.tmx", z = 1, visible = false, background = false }
local tiles = scene:layer("tiles") --[[@as kawara.TileLayer]]
local camera = scene.camera
camera.scroll_x, camera.scroll_y = -32, -36

local backing = scene:batch_layer{ z = -1 }
backing:nine_slice(kawara.nine_slice("art/panel.png", 4), -6, -6, 268, 174)
for row = 0, tiles.rows - 1 do
  for column = 0, tiles.columns - 1 do
    local color = (column + row) % 2 == 0 and "#2b2a4c" or "#414468"
    backing:rectangle(column * 16, row * 16, 16, 16, color)
  end
end

local chosen = { 0, 0, 1, 1 } -- In cells.
---@type kawara.Place?
local corner -- Where a drag began.

palette.scene = scene

---@param area integer[]
local function choose(area)
  chosen, brush.tool = area, "paint"
  brush.stamp = { width = area[3], height = area[4], cells = tiles:read(area) }
end

--- A click takes the whole of a tree or a house, since each has an object around it.
---@param x number
---@param y number
function palette.choose_at(x, y)
  local box = scene.map:object{ point = { x, y } } or { x = x, y = y, width = 16, height = 16 }
  local column, row = tiles:to_cell(box.x, box.y)
  choose{ column, row, box.width // 16, box.height // 16 }
end

--- A drag takes any box of tiles. The palette closes when the button is let go.
function palette.update()
  local x, y = camera:to_world(pointer.x, pointer.y)
  local column, row = tiles:to_cell(x, y)
  local inside = column >= 0 and column < tiles.columns and row >= 0 and row < tiles.rows
  if inside and pointer:pressed() then
    corner = { column = column, row = row }
    palette.choose_at(x, y)
  elseif inside and corner and (column ~= corner.column or row ~= corner.row) then
    choose{
      math.min(column, corner.column), math.min(row, corner.row),
      math.abs(column - corner.column) + 1, math.abs(row - corner.row) + 1,
    }
  end
  if corner and not pointer:held() then
    corner, scene.visible = nil, false
    brush.play("pick")
  end
end

---@param screen kawara.Screen
function palette.draw(screen)
  local x, y = camera:to_screen(chosen[1] * 16, chosen[2] * 16)
  screen:rectangle(x - 1, y - 1, chosen[3] * 16 + 2, chosen[4] * 16 + 2,
    { color = "#fdc24c", thickness = 2 })
  screen:text("Tint", 34, 170, "#b6c6d1")
  screen:text("Alpha", 34, 186, "#b6c6d1")
end

return palette
