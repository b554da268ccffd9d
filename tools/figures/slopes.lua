-- 672x264: the shapes of Impact's collision ids, as the engine reports them pixel by pixel.

local CELL = 24
local scene = kawara.scene{ background = "#f4f1ea" }
local grid = scene:tile_layer{ columns = 28, rows = 11, cell_width = CELL, cell_height = CELL }
local ink = scene:batch_layer{ z = 1 }
scene.collision = grid

---@param column integer
---@param row integer
---@param id integer
local function show(column, row, id)
  grid:put(column, row, id)
  local left, top = column * CELL, row * CELL
  ink:rectangle(left, top, CELL, CELL, "#ffffff")
  for y = top, top + CELL - 1 do
    for x = left, left + CELL - 1 do
      if scene:is_solid(x + 0.5, y + 0.5, 0, 0) then ink:rectangle(x, y, 1, 1, "#9cc3e6") end
    end
  end
  ink:rectangle(left, top, CELL + 1, CELL + 1, { color = "#7a7a86", thickness = 1 })
  ink:text(id, left + CELL // 2, top + 7, { color = "#101018", align = "center" })
end

-- For each kind, the first ids of the ramps that are 1, 2 and 3 cells wide, and 2 and 3 tall.
local kinds = {
  { "Floors that rise to the right", 2, 3, 5, 10, 32 },
  { "Floors that fall to the right", 24, 25, 27, 11, 33 },
  { "Ceilings, solid at the top right", 13, 14, 16, 8, 30 },
  { "Ceilings, solid at the top left", 35, 36, 38, 9, 31 },
}
for index, kind in ipairs(kinds) do
  local column, row = 1 + (index - 1) % 2 * 14, 2 + (index - 1) // 2 * 5
  ink:text(kind[1], column * CELL, row * CELL - 18, "#101018")
  show(column, row, kind[2])
  for i = 0, 1 do show(column + 2 + i, row, kind[3] + i) end
  for i = 0, 2 do show(column + 5 + i, row, kind[4] + i) end
  for i = 0, 1 do show(column + 9, row + i, kind[5] + 11 * i) end
  for i = 0, 2 do show(column + 11, row + i, kind[6] + 11 * i) end
end
