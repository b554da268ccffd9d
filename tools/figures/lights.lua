-- 680x308: one room under each kind of light.

local WIDTH, HEIGHT, GAP = 160, 128, 8
local labels = kawara.scene{ background = "#f4f1ea", z = -1 }:batch_layer{}

local art = kawara.canvas(32, 16)
art:clear("#b9a888")
art:rectangle(0, 0, 8, 8, "#c9b898")
art:rectangle(8, 8, 8, 8, "#c9b898")
art:rectangle(16, 0, 16, 16, "#6d7890")
for row = 0, 3 do
  art:rectangle(16, row * 4 + 3, 16, 1, "#454c60")
  art:rectangle(19 + row % 2 * 8, row * 4, 1, 4, "#454c60")
end
local tiles = kawara.tileset{ image = art, tile_width = 16, tile_height = 16 }
local WALLS = { { 2, 2 }, { 7, 1 }, { 7, 2 }, { 7, 3 }, { 3, 5 }, { 4, 5 }, { 6, 6 } }

local WARM = "#ffd9a0"
local views = {
  { "ambient alone" },
  { "a light", { radius = 72, color = WARM } },
  { "falloff = 0.2", { radius = 56, color = WARM, falloff = 0.2 } },
  { "colours add up", { x = 62, radius = 60, color = "#f44" },
    { x = 98, radius = 60, color = "#4f8" } },
  { "shadows = true", { radius = 110, color = WARM, shadows = true } },
  { "spread = 1", { x = 20, radius = 170, color = WARM, shadows = true, spread = 1, angle = 0.1 } },
  { "steps = 4", { radius = 72, color = WARM, steps = 4 } },
  { "steps = 4, dither = false", { radius = 72, color = WARM, steps = 4, dither = false } },
}

for index, view in ipairs(views) do
  local x = GAP + (index - 1) % 4 * (WIDTH + GAP)
  local y = GAP + (index - 1) // 4 * (HEIGHT + 22)
  local scene = kawara.scene{ ambient = "#303860", camera = { viewport = { x, y, WIDTH, HEIGHT } } }
  scene:tile_layer{ tileset = tiles, columns = 10, rows = 8 }:fill(1)
  local walls = scene:tile_layer{ tileset = tiles, columns = 10, rows = 8 }
  for _, cell in ipairs(WALLS) do walls:put(cell[1], cell[2], 2) end
  scene.collision = walls

  for _, light in ipairs{ table.unpack(view, 2) } do
    light.x, light.y = light.x or 80, 60
    scene:light(light)
  end
  labels:text(view[1], x, y + HEIGHT + 3, "#101018")
end
