-- What the pointer does to the chosen layer.
local picture = require("picture")
local pointer, camera = kawara.pointer, picture.scene.camera

---@alias Tool "paint"|"erase"|"tint"|"alpha"

local brush = {
  ---@type Tool
  tool = "paint",
  layer = picture.layers[3],
  alone = false, -- Whether the other layers are dimmed.
  stamp = { width = 1, height = 1, cells = { 1 } },
  tint = 0xf79fae,
  alpha = 128, -- Out of 255.
}

local SOUNDS = { paint = "paint", erase = "erase", tint = "wash", alpha = "wash" }
local tiles = picture.scene.map:tileset("tiles")

---@type { tool: Tool, column: integer, row: integer }?
local dab -- The last one of the stroke that is being made.

---@param name string
function brush.play(name)
  kawara.sound("sounds/" .. name .. ".wav"):play{ pitch = 0.9 + math.random() * 0.2 }
end

---@param layer kawara.TileLayer
---@param alone boolean
function brush.choose_layer(layer, alone)
  brush.layer, brush.alone = layer, alone
  for _, each in ipairs(picture.layers) do
    local dimmed = alone and each ~= layer
    picture.scene:tween(each, { to = { alpha = dimmed and 0.25 or 1 }, duration = 0.15 })
  end
  brush.play("pick")
end

--- How many columns and rows a tool covers.
---@param tool Tool
local function size_of(tool)
  if tool == "paint" then return brush.stamp.width, brush.stamp.height end
  return 1, 1
end

--- The top left cell of what a tool would cover. Given the layer, the camera allows for its pace.
---@param tool Tool
local function pointed_cell(tool)
  local width, height = size_of(tool)
  local column, row = brush.layer:to_cell(camera:to_world(pointer.x, pointer.y, brush.layer))
  return column - width // 2, row - height // 2
end

local function apply(tool, column, row)
  local changed = false
  if tool == "paint" then
    for i, cell in ipairs(brush.stamp.cells) do
      local x, y = column + (i - 1) % brush.stamp.width, row + (i - 1) // brush.stamp.width
      changed = cell ~= 0 and picture.edit(brush.layer, x, y, { cell = cell }) or changed
    end
  else
    local change = tool == "erase" and { cell = 0 } or { [tool] = brush[tool] }
    changed = picture.edit(brush.layer, column, row, change)
  end
  if changed then brush.play(SOUNDS[tool]) end
end

--- Dabs towards the pointer a whole stamp at a time, so that there are no gaps and no smears.
local function drag()
  local width, height = size_of(dab.tool)
  local column, row = pointed_cell(dab.tool)
  while true do
    local across, down = (column - dab.column) / width, (row - dab.row) / height
    local steps = math.max(math.abs(across), math.abs(down))
    if steps < 1 then return end
    dab.column = dab.column + math.floor(across / steps + 0.5) * width
    dab.row = dab.row + math.floor(down / steps + 0.5) * height
    apply(dab.tool, dab.column, dab.row)
  end
end

function brush.press()
  local tool = pointer:pressed("right") and "erase" or brush.tool
  local column, row = pointed_cell(tool)
  dab = { tool = tool, column = column, row = row }
  apply(tool, column, row)
end

function brush.lift()
  dab = nil
  picture.end_stroke()
end

function brush.update()
  if not dab then return end
  if pointer:held("left", "right") then drag() else brush.lift() end
end

--- Shows where a press would land.
---@param screen kawara.Screen
function brush.draw(screen)
  local tool = dab and dab.tool or brush.tool
  local width, height = size_of(tool)
  local x, y = brush.layer:to_world(pointed_cell(tool))
  x, y = camera:to_screen(x, y, brush.layer)
  for i, cell in ipairs(tool == "paint" and not dab and brush.stamp.cells or {}) do
    local dx, dy = (i - 1) % width * 16, (i - 1) // width * 16
    if cell ~= 0 then screen:draw(tiles, cell - 1, x + dx, y + dy, { alpha = 0.6 }) end
  end
  screen:rectangle(x, y, width * 16, height * 16, { color = "#c0fff1a0", thickness = 1 })
end

return brush
